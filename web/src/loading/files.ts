/** The files of one load. Each is fetched once, however often it is asked for. */

import { MAX_DESCRIPTION_BYTES, MAX_PIXEL_BYTES } from "../limits.js";
import { shown, type Drawable, type OpenedImage, type Platform } from "../platform.js";
import type { Player } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import type { Attempt } from "./attempt.js";
import type { Budget } from "./budget.js";
import { ALL_SOLID, copyCoverage } from "./coverage.js";
import type { LoadOptions } from "./options.js";
import { prepare, type Picture } from "./picture.js";

/** Files that are read at once. A browser fails requests when thousands are open. */
const LANES = 64;
/** Up to this many bytes are decoded before it is known that the whole scene is within limits. */
const EAGER_BYTES = MAX_PIXEL_BYTES / 16;
/** Any format but GIF says within its first bytes whether it is animated. */
const HEADER_BYTES = 1 << 20;

const plain = (path: string) => path.replace(/\\/g, "/").replace(/^(\.\/)+/, "");

/** Reads what a scene names, by the paths that it writes. */
export class Files {
  /** The decoded images that are still this load's to free. */
  readonly decoded = new Set<Drawable>();
  /** Whether an image comes from a site that sends no CORS headers. */
  hasTaintedArt = false;
  private readonly images = new Map<string, Promise<Picture[]>>();
  private readonly families = new Map<string, Promise<string>>();
  private readonly given = new Map<string, string | object>();
  private readonly givenFiles = new Map<string, Uint8Array>();
  private readonly lanes: Promise<unknown>[] = [];
  private reads = 0;

  /** `base` is the address that paths are relative to. */
  constructor(
    readonly platform: Platform,
    readonly player: Promise<Instance<Player>>,
    readonly attempt: Attempt,
    readonly budget: Budget,
    private readonly base: string,
    { images, files }: LoadOptions,
  ) {
    for (const [name, image] of Object.entries(images ?? {})) this.given.set(plain(name), image);
    for (const [name, file] of Object.entries(files ?? {})) this.givenFiles.set(plain(name), file);
  }

  /** The bytes of an atlas or a map. */
  description(path: string): Promise<Uint8Array> {
    const address = this.platform.locate(path, this.base);
    const transfer = this.budget.transfer(shown(address), MAX_DESCRIPTION_BYTES);
    const given = this.givenFiles.get(plain(path));
    const read = async () =>
      given ? (transfer.meter(given.length), given) : this.platform.read(address, transfer);
    return this.attempt.count(this.inTurn(read));
  }

  /** The family of a font file. */
  family(path: string): Promise<string> {
    const address = this.platform.locate(path, this.base);
    const load = () => this.platform.loadFont(address, this.budget.transfer(shown(address)));
    if (!this.families.has(address)) {
      this.families.set(address, this.attempt.count(this.inTurn(load)));
    }
    return this.families.get(address)!;
  }

  /** The frames of an image file, or of what the caller has given in its place. */
  frames(path: string): Promise<Picture[]> {
    const name = plain(path);
    if (!this.images.has(name)) this.images.set(name, this.attempt.count(this.decode(name)));
    return this.images.get(name)!;
  }

  /** Frees what no scene has taken, once nothing is on its way any more. */
  async close(): Promise<void> {
    for (const frames of this.images.values()) await frames.catch(() => undefined);
    this.decoded.forEach((image) => this.platform.release(image));
  }

  private async decode(name: string): Promise<Picture[]> {
    const { platform, attempt, budget } = this;
    const given = this.given.get(name);
    const source =
      typeof given === "string"
        ? platform.locate(given)
        : (given ?? platform.locate(name, this.base));
    const what = shown(typeof source === "string" ? source : name);
    const [opened, animation] = await this.inTurn(async () => {
      const opened = await platform.open(source, budget.transfer(what));
      if (opened.size) budget.admit(name, what, opened.size);
      const animation = await this.animationOf(opened, what);
      if (animation) budget.admit(name, what, opened.size!, animation.frameCount);
      return [opened, animation] as const;
    });
    // An atlas that arrives meanwhile asks for its pages.
    for (let known; budget.pixelBytes > EAGER_BYTES && known !== this.reads; attempt.check()) {
      known = this.reads;
      await Promise.all(this.lanes);
    }
    const isSolid = opened.size?.type === "jpeg";
    const count = animation?.frameCount ?? 1;
    const pictures: Picture[] = [];
    while (pictures.length < count) {
      const frame = (await animation?.next()) ?? { image: await opened.decode(), seconds: 1 };
      this.decoded.add(frame.image);
      budget.admit(name, what, frame.image, count);
      const coverage = isSolid ? ALL_SOLID : await copyCoverage(platform, frame.image);
      pictures.push(prepare(platform, this.decoded, { ...frame, coverage }));
    }
    this.hasTaintedArt ||= pictures[0]!.isTainted === true;
    return pictures;
  }

  private async animationOf({ bytes, size }: OpenedImage, what: string) {
    if (!bytes || !size) return undefined;
    const wasm = await this.player;
    const start = size.type === "gif" ? bytes : bytes.subarray(0, HEADER_BYTES);
    if (!wasm.lend(start, (at) => wasm.call.crankie_is_animated(at, start.length)))
      return undefined;
    const animation = await this.platform.openAnimation?.(bytes, `image/${size.type}`, what);
    if (animation) return animation;
    const advice = "run `crankie pack`, which saves its frames as PNG";
    console.warn(`crankie: ${what}: only its first frame can be decoded here; ${advice}`);
    return undefined;
  }

  private inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
    const lane = this.reads++ % LANES;
    const result = Promise.resolve(this.lanes[lane]).then(() => (this.attempt.check(), read()));
    this.lanes[lane] = result.catch(() => undefined);
    return result;
  }
}
