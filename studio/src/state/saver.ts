/** Saves a project after every change. */

import { signal } from "@preact/signals";
import { t } from "../words";
import { notify } from "./notices";
import type { Project } from "./project";
import { writeProject } from "./storage";

export type SaveState = "saved" | "saving" | "full" | "failed";

export class Saver {
  readonly state = signal<SaveState>("saved");
  readonly id = signal("");
  /** Whether this tab has saved the project, or only looked at it. */
  hasWritten = false;

  #stamp: string | undefined;
  #waiting: Pick<Project, "scene" | "details" | "version"> | undefined;
  #writing: Promise<void> | undefined;

  constructor({ id, stamp }: Project) {
    [this.id.value, this.#stamp] = [id, stamp];
  }

  save(work: Pick<Project, "scene" | "details" | "version">): void {
    [this.#waiting, this.hasWritten] = [work, true];
    if (this.state.peek() === "saved") this.state.value = "saving";
    this.#writing ??= this.#write().finally(() => (this.#writing = undefined));
  }

  /** Waits for the storage, and says whether it has everything. */
  async settled(): Promise<boolean> {
    await this.#writing;
    return this.state.peek() === "saved";
  }

  async #write(): Promise<void> {
    for (let work; (work = this.#waiting);) {
      this.#waiting = undefined;
      try {
        const { id, stamp } = await writeProject({
          ...work,
          id: this.id.peek(),
          stamp: this.#stamp,
        });
        if (id !== this.id.peek()) notify(t().savedAsCopy);
        [this.id.value, this.#stamp] = [id, stamp];
        this.state.value = this.#waiting ? "saving" : "saved";
      } catch (error) {
        this.state.value =
          (error as Error | null)?.name === "QuotaExceededError" ? "full" : "failed";
      }
    }
  }
}
