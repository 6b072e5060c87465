/** A scene that is got ready before it shows. */

import type { AssetManager } from "cc";
import { loadScene } from "./load-scene";
import type { Backdrop } from "./player.mjs";

type Bundle = string | AssetManager.Bundle;

const nameOf = (bundle: Bundle) => (typeof bundle === "string" ? bundle : bundle.name);

/** Starts to load at once. The backdrop is freed by `cancel`, or by whoever shows it. */
export class Preload {
  readonly loading: Promise<Backdrop>;
  /** Null until it has loaded. */
  backdrop: Backdrop | null = null;
  /** Resolves `finished`. */
  finish!: () => void;
  readonly finished = new Promise<void>((resolve) => (this.finish = resolve));

  constructor(
    private readonly folder: string,
    private readonly bundle: Bundle,
  ) {
    this.loading = loadScene(folder, bundle).then((loaded) => (this.backdrop = loaded));
  }

  isOf(folder: string, bundle: Bundle): boolean {
    return folder === this.folder && nameOf(bundle) === nameOf(this.bundle);
  }

  cancel(): void {
    this.finish();
    // A failure has gone to the caller of `preload`.
    this.loading.then((loaded) => loaded.dispose()).catch(() => {});
  }
}
