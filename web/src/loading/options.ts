/** The part of an `AbortSignal` that crankie uses. WeChat has none of its own. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** What a caller can say about a load. */
export interface LoadOptions {
  /** Called as files and modules arrive, with a share that rises from 0 to 1. */
  onProgress?: (share: number, loaded: number, total: number) => void;
  /**
   * Images to use in place of files, by the name that the scene writes: a URL, an image, a canvas,
   * an `ImageBitmap` or a `Blob`. They stay the caller's.
   */
  images?: Readonly<Record<string, string | object>>;
  /** The bytes to use in place of atlas and map files, by their paths from the scene's folder. */
  files?: Readonly<Record<string, Uint8Array>>;
  /** The folder that the scene's paths are relative to. Default: the scene file's, or the page's. */
  base?: string;
  /** Stops the load, which rejects with the signal's reason. It also disposes a mounted backdrop. */
  signal?: Signal;
}

/** @internal */
export const LOAD_OPTIONS = ["onProgress", "images", "files", "base", "signal"];
