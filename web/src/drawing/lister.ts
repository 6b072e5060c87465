/** Asks the core for quads, and keeps the textures that they name. */

import type { Platform } from "../platform.js";
import { BLENDS, TextureAt, type Player, type Pointer } from "../wasm/abi.js";
import { freeUnusedImages } from "../wasm/images.js";
import type { Instance } from "../wasm/instance.js";
import { makeTexture, type Texture } from "./textures.js";

/** Which layers to draw, by name. Both ends are included. */
export interface LayerRange {
  /** Default: the backmost layer, with the scene's `background`. */
  from?: string;
  /** Default: the frontmost layer. */
  to?: string;
}

/** One `CrankieQuads`, with its textures. */
export class Lister {
  /** By their ids. */
  readonly textures: (Texture | undefined)[] = [];
  /** The word at which the last list's quads start. They last until the next list. */
  first = 0;
  /** How many quads it has. */
  count = 0;
  /** Told of each texture before it is freed. */
  onDrop: ((texture: Texture) => void) | undefined;
  /** Whether the next list is the first of a frame. */
  frameEnded = true;

  private handle: Pointer = 0;

  /** A canvas cannot tint, so its textures are tinted instead. Other hosts can. */
  constructor(
    readonly wasm: Instance<Player>,
    private readonly platform: Platform,
    private readonly forCanvas: boolean,
  ) {}

  /** Throws if the scene needs what the host lacks. */
  check(backdrop: Pointer): void {
    this.wasm.check(this.wasm.call.crankie_quads_check(this.open(), backdrop));
  }

  /** Lists a range of layers. With `hiding`, what they cover of each other is left out. */
  listLayers(backdrop: Pointer, range: LayerRange, hiding: boolean): void {
    const { wasm } = this;
    const { call, answer } = wasm;
    const quads = this.begin();
    wasm.check(
      call.crankie_layers(backdrop, wasm.string(range.from), wasm.string(range.to, 1), answer),
    );
    const start = wasm.word(0);
    const end = wasm.word(4);
    call.crankie_quads_set_hiding(quads, +hiding);
    this.take(call.crankie_quads_list(quads, backdrop, start, end, answer));
  }

  /** Lists one frame of a sprite. */
  listSprite(backdrop: Pointer, name: string, x: number, y: number, frame: number): void {
    const { wasm } = this;
    const quads = this.begin();
    this.take(
      wasm.call.crankie_quads_sprite(quads, backdrop, wasm.string(name), x, y, frame, wasm.answer),
    );
  }

  /** Frees every texture. The next list starts afresh. */
  close(): void {
    this.textures.forEach((_, id) => this.drop(id));
    this.wasm.call.crankie_quads_free(this.handle);
    this.handle = this.count = 0;
  }

  private open(): Pointer {
    if (this.handle) return this.handle;
    const { wasm, platform, forCanvas } = this;
    const missingBlends = forCanvas && !platform.adds ? 1 << BLENDS.indexOf("add") : 0;
    wasm.refresh();
    // A `CrankieHost`. Its flags: straight alpha, cannot tint, splits solid parts, makes textures.
    wasm.words.set([platform.textureLimit, missingBlends], wasm.answer >>> 2);
    wasm.bytes.set([1, +forCanvas, 0, 1], wasm.answer + 8);
    return (this.handle = wasm.check(wasm.call.crankie_quads_new(wasm.answer)));
  }

  private begin(): Pointer {
    const { wasm } = this;
    const quads = this.open();
    if (!this.frameEnded) return quads;
    this.frameEnded = false;
    wasm.check(wasm.call.crankie_quads_begin_frame(quads, wasm.answer));
    const count = wasm.word(4);
    if (count === 0) return quads;
    const ids = wasm.word(0) >>> 2;
    for (const id of wasm.words.slice(ids, ids + count)) this.drop(id);
    freeUnusedImages(wasm, this.platform);
    return quads;
  }

  /** Reads the `CrankieDrawList` that a call has answered with. */
  private take(succeeded: number): void {
    const { wasm } = this;
    wasm.check(succeeded);
    this.first = wasm.word(8) >>> 2;
    this.count = wasm.word(12);
    try {
      for (let at = wasm.word(0) >>> 2, left = wasm.word(4); left--; at += TextureAt.Size) {
        this.textures[wasm.words[at + TextureAt.Id]!] = makeTexture(wasm, this.platform, at);
      }
    } catch (error) {
      // The core would never list the missing textures again.
      this.close();
      throw error;
    }
  }

  private drop(id: number): void {
    const texture = this.textures[id];
    if (!texture) return;
    this.textures[id] = undefined;
    this.onDrop?.(texture);
    this.platform.release(texture.image);
  }
}
