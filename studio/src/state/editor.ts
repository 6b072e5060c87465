/** An open project: its versions, and what the engine makes of the current one. */

import { batch, computed, signal, type Signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import type { Loaded, Pair } from "../engine/protocol";
import type { Change } from "../scene/changes";
import type { SceneSpec } from "../scene/json";
import { complain, notice } from "./notices";
import type { Details, Output, Project, Version } from "./project";
import { Saver } from "./saver";

export interface EditOptions {
  /** Edits of one gesture overtake each other, and are undone together. */
  gesture?: string;
  /** The layer to select afterwards, or null for the scene. */
  select?: (spec: SceneSpec) => number | null;
}

interface Step {
  version: Version;
  output: Output;
  selected: number | null;
}

/** A gesture is over after this many milliseconds without an edit. */
const GESTURE_PAUSE = 1000;
const MAX_UNDO_STEPS = 500;
const TYPING = "typing";

export class Editor {
  readonly scene: string;
  readonly saver: Saver;
  readonly details: Signal<Details>;
  readonly version: Signal<Version>;
  readonly loaded: Signal<Loaded>;
  /** A layer's index, or null for the scene itself. */
  readonly selected = signal<number | null>(null);
  /** How many edits are under way. */
  readonly pending = signal(0);
  /** Counts the versions that did not come from typing in the scene's text. */
  readonly rewrites = signal(0);
  readonly past = signal<Step[]>([]);
  readonly future = signal<Step[]>([]);

  readonly layers = computed(() => this.loaded.value.spec?.layer ?? []);
  readonly isBroken = computed(() => this.loaded.value.problems.length > 0);
  /** The scene's own size, which outlasts a mistake in the text. */
  readonly size = signal<Pair>([1280, 720]);
  /** The size of exports. */
  readonly frame = computed(() => this.details.value.frame ?? this.size.value);

  #queue: Promise<unknown> = Promise.resolve();
  #newest: object | undefined;
  #newestGesture: string | undefined;
  #last: { gesture: string | undefined; time: number } | undefined;

  /** `engine` is the editor's from now on. */
  static async open(project: Project, engine: Engine): Promise<Editor> {
    await engine.setFiles(project.scene, project.version.files);
    return new Editor(project, engine, await engine.ask("load", { text: project.version.text }));
  }

  private constructor(
    project: Project,
    readonly engine: Engine,
    loaded: Loaded,
  ) {
    [this.scene, this.saver] = [project.scene, new Saver(project)];
    this.details = signal(project.details);
    this.version = signal(project.version);
    this.loaded = signal(loaded);
    if (loaded.size) this.size.value = loaded.size;
    if (!project.stamp) this.save();
  }

  describe(details: Partial<Details>): void {
    this.details.value = { ...this.details.value, ...details };
    this.save();
  }

  /** Unlike the other details, it can be undone. */
  setOutput(output: Partial<Output>): void {
    this.#remember(this.#step(), undefined);
    this.describe(output);
  }

  save(): void {
    const [details, version] = [this.details.peek(), this.version.peek()];
    this.saver.save({ scene: this.scene, details, version });
  }

  /** Changes keys. It rejects, and changes nothing, if that would break the scene. */
  edit(changes: (spec: SceneSpec) => Change[], options?: EditOptions): Promise<void> {
    return this.revise(async (version) => {
      const { spec } = this.loaded.value;
      const list = spec ? changes(spec) : [];
      if (!list.length) return version;
      const text = await this.engine.ask("edit", { text: version.text, changes: list });
      return { ...version, text, guessedFrom: undefined };
    }, options);
  }

  /** Takes the text as it is typed, right or wrong. */
  type(text: string): void {
    const typed = (version: Version) => ({ ...version, text, guessedFrom: undefined });
    this.revise(typed, { gesture: TYPING }).catch(complain);
  }

  /** Goes on to the version that `next` makes of the current one. */
  revise(
    next: (version: Version) => Version | Promise<Version>,
    { gesture, select }: EditOptions = {},
  ): Promise<void> {
    const own = (this.#newest = {});
    this.#newestGesture = gesture;
    return this.#inTurn(async () => {
      if (gesture && gesture === this.#newestGesture && own !== this.#newest) return;
      const before = this.#step();
      try {
        const version = await next(before.version);
        if (version === before.version) return;
        const loaded = await this.#load(version);
        const [problem] = loaded.problems;
        if (problem && gesture !== TYPING && !this.isBroken.value) throw new Error(problem.message);
        const selected = select && loaded.spec ? select(loaded.spec) : this.selected.value;
        this.#remember(before, gesture);
        this.#show(version, loaded, selected, gesture);
      } catch (error) {
        await this.#load(before.version);
        throw error;
      }
    });
  }

  undo(): void {
    this.#travel(this.past, this.future);
  }

  redo(): void {
    this.#travel(this.future, this.past);
  }

  /** Waits for the edits that are under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  #travel(from: Signal<Step[]>, to: Signal<Step[]>): void {
    const travel = async () => {
      const step = from.value.at(-1);
      if (!step) return;
      const loaded = await this.#load(step.version);
      [from.value, to.value] = [from.value.slice(0, -1), [...to.value, this.#step()]];
      this.#last = undefined;
      this.details.value = { ...this.details.value, ...step.output };
      this.#show(step.version, loaded, step.selected);
    };
    this.#newestGesture = undefined;
    this.#inTurn(travel).catch(complain);
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    this.pending.value++;
    const done = this.#queue.then(task).finally(() => this.pending.value--);
    this.#queue = done.catch(() => {});
    return done;
  }

  #step(): Step {
    const { frame, seconds } = this.details.value;
    return {
      version: this.version.value,
      output: { frame, seconds },
      selected: this.selected.value,
    };
  }

  async #load({ text, files }: Version): Promise<Loaded> {
    await this.engine.setFiles(this.scene, files);
    return this.engine.ask("load", { text });
  }

  #remember(before: Step, gesture: string | undefined): void {
    const [last, time] = [this.#last, performance.now()];
    const goesOn = gesture && gesture === last?.gesture && time - last.time < GESTURE_PAUSE;
    if (!goesOn) this.past.value = [...this.past.value.slice(1 - MAX_UNDO_STEPS), before];
    this.future.value = [];
    this.#last = { gesture, time };
  }

  #show(version: Version, loaded: Loaded, selected: number | null, gesture?: string): void {
    batch(() => {
      [this.version.value, this.loaded.value] = [version, loaded];
      const isGone = selected !== null && loaded.spec && !loaded.spec.layer?.[selected];
      this.selected.value = isGone ? null : selected;
      if (loaded.size && String(loaded.size) !== String(this.size.value)) {
        this.size.value = loaded.size;
      }
      if (gesture !== TYPING) this.rewrites.value++;
      // A notice's "Undo" would now undo something else.
      if (notice.value?.action) notice.value = undefined;
    });
    this.save();
  }
}
