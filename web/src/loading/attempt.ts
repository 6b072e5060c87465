/** One load: how far it has come, and what ends it early. */

import type { LoadOptions } from "./options.js";

/** Once a file has failed, the others get this many milliseconds, so that all faults are named. */
const GRACE = 1500;

/** The first failure ends the whole load, and its downloads. */
export class Attempt {
  /** Rejects when the load fails, whatever is still on its way. */
  readonly failed: Promise<never>;

  private failure: Error | undefined;
  private reject!: (failure: Error) => void;
  private readonly faults: string[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private loaded = 0;
  private total = 0;
  private isTotalKnown = false;
  private reported = -1;

  constructor(private readonly options: LoadOptions) {
    this.failed = new Promise((_, reject) => (this.reject = reject));
    this.failed.catch(() => undefined);
    if (options.signal?.aborted) this.abort();
    options.signal?.addEventListener("abort", this.abort);
  }

  /** Ends the load, unless something else has. */
  fail(failure: Error): void {
    this.reject((this.failure ??= failure));
  }

  /** Throws if the load has failed, or if `test` does, which then fails it. */
  check(test?: () => void): void {
    try {
      if (!this.failure) test?.();
    } catch (error) {
      this.fail(error as Error);
    }
    if (this.failure) throw this.failure;
  }

  /**
   * Notes a file that has failed. The load usually ends soon, with a fuller report. If a stalled
   * download holds that back, it fails with these notes.
   */
  noteFault({ message }: Error): void {
    if (this.failure || this.faults.includes(message)) return;
    this.faults.push(message);
    this.timer ??= setTimeout(() => this.fail(new Error(this.faults.join("\n"))), GRACE);
  }

  /** Counts a file or a module toward the progress, and as loaded only if it does load. */
  count<Result>(loading: Promise<Result>): Promise<Result> {
    this.total++;
    loading.then(
      () => (this.loaded++, this.report()),
      () => undefined,
    );
    return loading;
  }

  /** Says that the scene's files have all been counted. Until then the share stays at 0. */
  markTotalKnown(): void {
    this.isTotalKnown = true;
    this.report();
  }

  /** Tells the caller how far the load has come. Only one that `isDone` reaches 1. */
  report(isDone = false): void {
    const loaded = this.isTotalKnown ? this.loaded : 0;
    // A file that was sought under several names is one file.
    const total = isDone ? loaded : this.total;
    const share = loaded / total;
    if (this.failure || share <= this.reported || (share === 1 && !isDone)) return;
    this.reported = share;
    // Called on its own, so that a fault in it cannot leave the load half done.
    void Promise.resolve().then(() => this.options.onProgress?.(share, loaded, total));
  }

  /** Lets go of the signal and the timer. */
  close(): void {
    this.options.signal?.removeEventListener("abort", this.abort);
    if (this.timer) clearTimeout(this.timer);
  }

  private readonly abort = (): void => {
    this.fail((this.options.signal?.reason as Error) ?? new Error("the load was aborted"));
  };
}
