/** Asks the core for batches, and keeps the textures that they name. */

import { BlendMode, CapabilitiesAt, DrawDataAt, DroppedAt } from "../generated/abi.js";
import { LayersAt, TextureAt } from "../generated/abi.js";
import type { Platform } from "../platform.js";
import type { Player, Pointer } from "../wasm/exports.js";
import { freeUnusedImages } from "../wasm/images.js";
import type { Instance } from "../wasm/instance.js";
import { readBlitList, type BlitList } from "./blit-list.js";

/** Which layers to draw, by name. `from` and `to` are included. */
export interface LayerRange {
  /** Default: the backmost layer, with the scene's `background`. */
  from?: string;
  /** Default: the frontmost layer. */
  to?: string;
  /** The first layer that is left out, in place of `to`. */
  before?: string;
}

/** No batch crosses a multiple of this many quads, whose vertices 16 bits can count. */
export const MAX_BATCH_QUADS = 16_384;

/** What draws the batches: what it can do, and how it makes and frees a texture. */
export interface Backend<Texture> {
  maxTextureSize: number;
  /** Whether it draws rectangles with straight alpha. */
  isCanvas?: boolean;
  /** Whether it turns blending off for opaque batches. */
  splitsSolid?: boolean;
  make(lists: BlitList[], keep: (list: BlitList, texture: Texture) => void): void;
  free(texture: Texture): void;
  beginFrame?(): void;
}

/** One `CrankieTessellator`, with its textures and its last `CrankieDrawData`. */
export class Tessellator<Texture> {
  /** By their ids. */
  readonly textures: (Texture | undefined)[] = [];
  /** How many the last list has made. */
  textureCount = 0;
  batches: Pointer = 0;
  batchCount = 0;
  vertices: Pointer = 0;
  rectangles: Pointer = 0;
  quadCount = 0;
  indices: Pointer = 0;
  scratchWidth = 0;
  scratchHeight = 0;
  /** Whether the next list is the first of a frame. */
  frameEnded = true;

  private handle: Pointer = 0;

  constructor(
    readonly wasm: Instance<Player>,
    private readonly platform: Platform,
    private readonly backend: Backend<Texture>,
  ) {}

  /** Sets the opacity of later lists, and whether what their solid parts hide is left out. */
  setOpacity(alpha: number, occludes: boolean): void {
    const { call } = this.wasm;
    call.crankie_tessellator_set_color(this.open(), 255, 255, 255, Math.round(255 * alpha));
    call.crankie_tessellator_set_occlusion(this.handle, +occludes);
  }

  /** Lists a range of layers. */
  listLayers(backdrop: Pointer, range: LayerRange): void {
    const { wasm } = this;
    const { call, answer } = wasm;
    const handle = this.begin();
    wasm.check(
      call.crankie_layers(backdrop, wasm.string(range.from), wasm.string(range.to, 1), answer),
    );
    const start = wasm.word(LayersAt.start);
    let end = wasm.word(LayersAt.end);
    if (range.before !== undefined) {
      wasm.check(call.crankie_layers(backdrop, wasm.string(range.before), 0, answer));
      end = wasm.word(LayersAt.start);
    }
    this.take(call.crankie_tessellator_list(handle, backdrop, start, end, answer));
  }

  /** Lists one frame of a sprite. */
  listSprite(backdrop: Pointer, name: string, x: number, y: number, frame: number): void {
    const { wasm } = this;
    const handle = this.begin();
    const sprite = wasm.string(name);
    this.take(
      wasm.call.crankie_tessellator_sprite(handle, backdrop, sprite, x, y, frame, wasm.answer),
    );
  }

  /** Makes some of the textures that `backdrop` will need after a cut to `next`. */
  preload(backdrop: Pointer, next: Pointer): void {
    const { wasm } = this;
    const handle = this.begin();
    // A cut keeps the view and the camera.
    const afterCut = wasm.check(wasm.call.crankie_clone(backdrop));
    try {
      wasm.check(wasm.call.crankie_fade_to(afterCut, next, 0));
      this.take(wasm.call.crankie_tessellator_preload(handle, afterCut, wasm.answer));
    } finally {
      wasm.call.crankie_free(afterCut);
    }
  }

  /** Frees every texture. The next list starts afresh. */
  close(): void {
    this.textures.forEach((_, id) => this.drop(id));
    this.wasm.call.crankie_tessellator_free(this.handle);
    this.handle = this.batchCount = this.quadCount = 0;
  }

  private open(): Pointer {
    if (this.handle) return this.handle;
    const { wasm, platform } = this;
    const { maxTextureSize, isCanvas = false, splitsSolid = false } = this.backend;
    wasm.refresh();
    const { bytes, words, answer } = wasm;
    bytes.fill(0, answer, answer + CapabilitiesAt.SIZE);
    words[(answer + CapabilitiesAt.max_texture_size) >>> 2] = maxTextureSize;
    words[(answer + CapabilitiesAt.max_batch_quads) >>> 2] = MAX_BATCH_QUADS;
    words[(answer + CapabilitiesAt.missing_blends) >>> 2] =
      +(isCanvas && !platform.adds) << BlendMode.Add;
    bytes[answer + CapabilitiesAt.rectangles] = +isCanvas;
    bytes[answer + CapabilitiesAt.straight_alpha] = +isCanvas;
    bytes[answer + CapabilitiesAt.splits_solid] = +splitsSolid;
    bytes[answer + CapabilitiesAt.makes_textures] = 1;
    return (this.handle = wasm.check(wasm.call.crankie_tessellator_new(answer)));
  }

  private begin(): Pointer {
    const { wasm } = this;
    const handle = this.open();
    this.batchCount = this.quadCount = 0;
    if (!this.frameEnded) return handle;
    this.frameEnded = false;
    this.backend.beginFrame?.();
    wasm.check(wasm.call.crankie_tessellator_begin_frame(handle, wasm.answer));
    const count = wasm.word(DroppedAt.count);
    if (count === 0) return handle;
    const ids = wasm.word(DroppedAt.ids) >>> 2;
    for (const id of wasm.words.slice(ids, ids + count)) this.drop(id);
    freeUnusedImages(wasm, this.platform);
    return handle;
  }

  /** Reads the `CrankieDrawData` that a call has answered with. */
  private take(succeeded: number): void {
    const { wasm } = this;
    wasm.check(succeeded);
    this.textureCount = wasm.word(DrawDataAt.texture_count);
    if (this.textureCount) this.makeTextures(wasm.word(DrawDataAt.textures), this.textureCount);
    this.batches = wasm.word(DrawDataAt.batches);
    this.batchCount = wasm.word(DrawDataAt.batch_count);
    this.vertices = wasm.word(DrawDataAt.vertices);
    this.rectangles = wasm.word(DrawDataAt.rectangles);
    this.quadCount = wasm.word(DrawDataAt.quad_count);
    this.indices = wasm.word(DrawDataAt.indices);
    this.scratchWidth = wasm.word(DrawDataAt.scratch_size);
    this.scratchHeight = wasm.word(DrawDataAt.scratch_size + 4);
  }

  private makeTextures(first: Pointer, count: number): void {
    const read = (_: unknown, index: number) =>
      readBlitList(this.wasm, first + index * TextureAt.SIZE);
    const lists = Array.from({ length: count }, read);
    try {
      this.backend.make(lists, ({ id }, texture) => (this.textures[id] = texture));
    } catch (error) {
      for (const { id } of lists) this.drop(id);
      this.wasm.call.crankie_tessellator_cancel(this.handle);
      throw error;
    }
  }

  private drop(id: number): void {
    const texture = this.textures[id];
    this.textures[id] = undefined;
    if (texture) this.backend.free(texture);
  }
}
