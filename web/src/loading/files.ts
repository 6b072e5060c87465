/** The files of one load. Each is fetched once, however often it is asked for. */

import { DESCRIPTION_BYTES, PIXEL_BYTES } from "../limits.js";
import { shown, type Drawable, type Platform } from "../platform.js";
import type { Budget } from "./budget.js";
import { ALL_SOLID } from "./coverage.js";
import type { LoadOptions } from "./options.js";
import { prepare, type Picture } from "./picture.js";

/** Files that are read at once. A browser fails requests when thousands are open. */
const LANES = 64;
/** Up to this many bytes are decoded before it is known that the whole scene is within limits. */
const EAGER_BYTES = PIXEL_BYTES / 16;

const plain = (path: string) => path.replace(/\\/g, "/").replace(/^(\.\/)+/, "");

/** Reads what a scene names, by the paths that it writes. */
export class Files {
  /** The decoded images that are still this load's to free. */
  readonly decoded = new Set<Drawable>();
  private readonly pictures = new Map<string, Promise<Picture>>();
  private readonly families = new Map<string, Promise<string>>();
  private readonly given = new Map<string, string | object>();
  private readonly lanes: Promise<unknown>[] = [];
  private reads = 0;
  private reported = -1;

  /** `base` is the address that paths are relative to. */
  constructor(
    readonly platform: Platform,
    readonly budget: Budget,
    private readonly base: string,
    private readonly options: LoadOptions,
  ) {
    for (const [name, image] of Object.entries(options.images ?? {})) {
      this.given.set(plain(name), image);
    }
  }

  /** The bytes of an atlas description. */
  description(path: string): Promise<Uint8Array> {
    const address = this.platform.locate(path, this.base);
    const meter = this.budget.meter(shown(address), DESCRIPTION_BYTES);
    return this.inTurn(() => this.platform.read(address, meter));
  }

  /** The family of a font file. */
  family(path: string): Promise<string> {
    const address = this.platform.locate(path, this.base);
    const load = () => this.platform.loadFont(address, this.budget.meter(shown(address)));
    if (!this.families.has(address)) this.families.set(address, this.inTurn(load));
    return this.families.get(address)!;
  }

  /** An image file, or what the caller has given in its place. */
  picture(path: string): Promise<Picture> {
    const name = plain(path);
    if (!this.pictures.has(name)) this.pictures.set(name, this.decode(name));
    return this.pictures.get(name)!;
  }

  /** Tells the caller how far the load has come, and never takes that back. */
  report(loaded: number, total: number): void {
    const share = total ? loaded / total : 1;
    if (share <= this.reported) return;
    this.reported = share;
    // Called on its own, so that a fault in it cannot leave the load half done.
    void Promise.resolve().then(() => this.options.onProgress?.(share, loaded, total));
  }

  /** Frees what no scene has taken, once nothing is on its way any more. */
  async close(): Promise<void> {
    for (const picture of this.pictures.values()) await picture.catch(() => undefined);
    this.decoded.forEach((image) => this.platform.release(image));
  }

  private async decode(name: string): Promise<Picture> {
    const { platform, budget } = this;
    const given = this.given.get(name);
    const source =
      typeof given === "string"
        ? platform.locate(given)
        : (given ?? platform.locate(name, this.base));
    const what = shown(typeof source === "string" ? source : name);
    const opened = await this.inTurn(async () => {
      const opened = await platform.open(source, budget.meter(what));
      if (opened.size) budget.admit(name, what, opened.size);
      return opened;
    });
    // An atlas that arrives meanwhile asks for its pages.
    for (let known; budget.pixelBytes > EAGER_BYTES && known !== this.reads; budget.check()) {
      known = this.reads;
      await Promise.all(this.lanes);
    }
    const coverage = opened.size?.type === "jpeg" ? ALL_SOLID : undefined;
    const picture = { image: await opened.decode(), coverage };
    this.decoded.add(picture.image);
    budget.admit(name, what, picture.image);
    return prepare(platform, this.decoded, picture);
  }

  private inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
    const lane = this.reads++ % LANES;
    const result = Promise.resolve(this.lanes[lane]).then(() => (this.budget.check(), read()));
    this.lanes[lane] = result.catch(() => undefined);
    return result;
  }
}
