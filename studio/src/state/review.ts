/** Thumbnails, the loop's length and `check`'s findings, from a worker that works between edits. */

import { computed, effect, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Finding, Pair, Survey } from "../engine/protocol";
import { isSame } from "../scene/json";
import { layerIdentity } from "../scene/layers";
import type { Editor } from "./editor";
import { messageOf } from "./notices";

/** crates/studio/src/review.rs has the same. */
export const THUMBNAIL: Pair = [96, 60];
/** The milliseconds without an edit after which it starts. */
const DELAY = 500;

export class Review {
  readonly survey = signal<Survey | undefined>();
  /** By `layerIdentity`, for each layer that has it. */
  readonly thumbnails = signal(new Map<string, ImageData[]>());
  /** Whether the findings are those of the current version. */
  readonly isCurrent = signal(false);
  /** They outlast an edit, unless it moves their layers. */
  readonly findings = computed(() => {
    const { findings, layers } = this.#found.value;
    return isSame(layers, this.editor.layers.value.map(layerIdentity)) ? findings : [];
  });

  readonly #found = signal({ findings: [] as Finding[], layers: [] as string[] });
  readonly #engine = new Engine();
  readonly #stop: () => void;
  #turn = Promise.resolve();

  constructor(readonly editor: Editor) {
    this.#stop = effect(() => {
      const [{ text, files }, size] = [editor.version.value, editor.frame.value];
      this.isCurrent.value = false;
      if (editor.isBroken.value) return;
      const layers = editor.layers.value.map(layerIdentity);
      const outdated = new AbortController();
      const look = async () => {
        if (outdated.signal.aborted) return;
        await this.#engine.setFiles(editor.scene, files);
        await this.#survey(text, size, layers);
        return outdated.signal.aborted ? undefined : this.#engine.ask("check", {});
      };
      const show = (findings: Finding[] | undefined) => {
        if (outdated.signal.aborted || !findings) return;
        [this.#found.value, this.isCurrent.value] = [{ findings, layers }, true];
      };
      const start = () => (this.#turn = this.#turn.then(look).catch(asFindings).then(show));
      const timer = setTimeout(() => void start(), DELAY);
      return () => (clearTimeout(timer), outdated.abort());
    });
  }

  /** Takes a finding off the list, as it is being fixed. */
  dismiss(finding: Finding): void {
    const { findings, layers } = this.#found.value;
    this.#found.value = { findings: findings.filter((other) => other !== finding), layers };
  }

  close(): void {
    this.#stop();
    this.#engine.close();
  }

  async #survey(text: string, size: Pair, layers: string[]): Promise<void> {
    const { value, outputs } = await this.#engine.call("survey", { text, size });
    const thumbnails = new Map<string, ImageData[]>();
    for (const [index, identity] of layers.entries()) {
      const pixels = new Uint8ClampedArray(outputs.get(String(index))![0]!.buffer);
      const earlier = thumbnails.get(identity) ?? [];
      thumbnails.set(identity, [...earlier, new ImageData(pixels, ...THUMBNAIL)]);
    }
    [this.survey.value, this.thumbnails.value] = [value, thumbnails];
  }
}

function asFindings(error: unknown): Finding[] {
  const message = messageOf(error);
  return [{ kind: "warning", layer: null, message, advice: "", edits: [], seamless: null }];
}
