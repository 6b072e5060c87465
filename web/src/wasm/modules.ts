/** The one instance of each WebAssembly module, which all loads share. */

import { STALL_TIME, type Imports, type ModuleName, type Platform } from "../platform.js";
import type { Common } from "./exports.js";
import { Instance } from "./instance.js";

/** What crates/ffi/src/web/math.rs calls. */
const IMPORTS: Imports = { math: {} };
for (const name of ["sin", "cos", "atan2", "exp", "log", "log2", "pow"] as const) {
  IMPORTS.math![`host_${name}`] = Math[name].bind(Math);
}

/** A module that is on its way, or has arrived. */
class Download {
  readonly instance: Promise<Instance<Common>>;
  private resolve!: (instance: Instance<Common>) => void;
  private reject!: (failure: unknown) => void;
  private cancel: (() => void) | undefined;
  private isSettled = false;
  private requests = 0;
  private chunks = 0;

  constructor(
    private readonly platform: Platform,
    private readonly module: ModuleName,
  ) {
    this.instance = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    this.request();
  }

  /** Asks for the module once more if the present request falls silent. A later load calls this. */
  retryIfStalled(request = this.requests): void {
    const { chunks } = this;
    if (this.isSettled || request !== this.requests) return;
    setTimeout(() => {
      if (this.chunks !== chunks) this.retryIfStalled(request);
      else if (!this.isSettled && request === this.requests) this.request();
    }, STALL_TIME);
  }

  private request(): void {
    const request = ++this.requests;
    this.cancel?.();
    const cancelled = new Promise<never>((_, reject) => (this.cancel = reject));
    cancelled.catch(() => undefined);
    this.platform
      .instantiate(this.module, IMPORTS, { meter: () => void this.chunks++, cancelled })
      .then((exports) => {
        if (!this.isSettled) this.resolve(new Instance(exports as Common));
        this.isSettled = true;
      })
      .catch((failure) => {
        if (this.isSettled || request !== this.requests) return;
        this.isSettled = true;
        downloads.delete(this.module);
        this.reject(failure);
      });
  }
}

const downloads = new Map<ModuleName, Download>();

/** The instance of a module. A download that has failed or stalled is tried again. */
export function instanceOf<Exports extends Common>(platform: Platform, module: ModuleName) {
  if (downloads.has(module)) downloads.get(module)!.retryIfStalled();
  else downloads.set(module, new Download(platform, module));
  return downloads.get(module)!.instance as Promise<Instance<Exports>>;
}
