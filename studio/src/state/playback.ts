/** The moment that the preview shows. */

import { computed, effect, signal } from "@preact/signals";
import type { Json, KeyPath } from "../scene/json";
import { rounded } from "../scene/json";
import type { Editor } from "./editor";
import type { Review } from "./review";

const MIN_SECONDS = 4;
/** The time line's length until the loop is known. */
const FIRST_SECONDS = 10;

export class Playback {
  readonly isPlaying = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  /** In play it runs on past the time line's end, so that a scene that needs fitting does not jump. */
  readonly time = signal(0);

  /** The time line's length: whole loops, or up to the end of the tracks. */
  readonly seconds = computed(() => {
    const { loopSeconds = FIRST_SECONDS, end } = this.review.survey.value ?? {};
    const loops = Math.ceil(MIN_SECONDS / loopSeconds) * loopSeconds;
    return this.editor.details.value.seconds ?? rounded(Math.max(loops, end ?? 0), 3);
  });

  /** Where the time stands on the time line. */
  readonly playhead = computed(() => {
    const [time, seconds] = [this.time.value, this.seconds.value];
    return this.isPlaying.value ? time % seconds : time;
  });

  readonly #tracked = signal(new Map<string, Json>());
  readonly #stop: () => void;

  constructor(
    readonly editor: Editor,
    readonly review: Review,
  ) {
    // In play, a few times a second is enough for the controls.
    const moment = computed(() => rounded(this.time.value, this.isPlaying.value ? 1 : 3));
    this.#stop = effect(() => {
      const time = moment.value;
      if (editor.loaded.value.problems.length) return;
      const keep = (values: [KeyPath, Json][]) => {
        this.#tracked.value = new Map(values.map(([key, value]) => [JSON.stringify(key), value]));
      };
      editor.engine.ask("tracks", { time }).then(keep, console.warn);
    });
  }

  /** The value now of the track at `path`. */
  tracked(path: KeyPath): Json | undefined {
    return this.#tracked.value.get(JSON.stringify(path));
  }

  advance(seconds: number): void {
    const time = this.time.value + seconds;
    this.time.value = this.review.survey.value?.end ? time % this.seconds.value : time;
  }

  seek(time: number): void {
    [this.isPlaying.value, this.time.value] = [false, rounded(time)];
  }

  /** Stops, and gives the time. */
  pause(): number {
    this.seek(this.playhead.value);
    return this.time.value;
  }

  toggle(): void {
    if (this.isPlaying.value) this.pause();
    else this.isPlaying.value = true;
  }

  close(): void {
    this.#stop();
  }
}
