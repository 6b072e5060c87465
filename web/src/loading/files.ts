/** The files of one load. Each is fetched once, however often it is asked for. */

import type { Drawable, Platform } from "../platform.js";
import { readCoverage, type Coverage } from "./coverage.js";
import type { LoadOptions } from "./options.js";

/** The limits of crankie-core and crankie-assets, which must hold before pixels are read. */
const [LONGEST_SIDE, MOST_PIXELS] = [16_384, 2 ** 28];

export interface Picture {
  image: Drawable;
  coverage?: Coverage;
}

/** Refuses a size that the player would refuse. */
export function checkSize(what: string, width: number, height: number): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LONGEST_SIDE) return;
  throw new Error(`${what}: each side must be 1 to ${LONGEST_SIDE} pixels, not ${width}×${height}`);
}

const plain = (path: string) => path.replace(/\\/g, "/").replace(/^(\.\/)+/, "");

export class Files {
  /** The decoded images that are still this load's to free. */
  readonly decoded = new Set<Drawable>();
  private readonly pictures = new Map<string, Promise<Picture>>();
  private readonly given = new Map<string, string | object>();
  private pixels = 0;
  private reported = -1;

  constructor(
    readonly platform: Platform,
    private readonly base: string,
    private readonly options: LoadOptions,
  ) {
    for (const [name, image] of Object.entries(options.images ?? {})) {
      this.given.set(plain(name), image);
    }
  }

  locate(path: string): string {
    return this.platform.locate(path, this.base);
  }

  picture(path: string): Promise<Picture> {
    const name = plain(path);
    if (!this.pictures.has(name)) this.pictures.set(name, this.decode(name));
    return this.pictures.get(name)!;
  }

  /** Tells the caller how far the load has come, and never takes that back. */
  report(loaded: number, total: number): void {
    const fraction = total ? loaded / total : 1;
    if (fraction <= this.reported) return;
    this.reported = fraction;
    // Called on its own, so that a fault in it cannot leave the load half done.
    void Promise.resolve().then(() => this.options.onProgress?.(fraction, loaded, total));
  }

  /** Frees what no scene has taken, once nothing is on its way any more. */
  async close(): Promise<void> {
    for (const picture of this.pictures.values()) await picture.catch(() => undefined);
    this.decoded.forEach((image) => this.platform.release(image));
  }

  private async decode(name: string): Promise<Picture> {
    const { platform } = this;
    const given = this.given.get(name);
    const source =
      typeof given === "string" ? platform.locate(given) : (given ?? this.locate(name));
    const what = typeof source === "string" ? source.slice(0, 200) : name;
    const image = await platform.decode(source);
    this.decoded.add(image);
    checkSize(what, image.width, image.height);
    if ((this.pixels += image.width * image.height) > MOST_PIXELS) {
      throw new Error(`${what}: it takes the scene past 1 GB of decoded pixels`);
    }
    return { image, coverage: platform.mayMakeCanvas ? readCoverage(platform, image) : undefined };
  }
}
