/** Frames as batches of triangles, for an engine that draws them itself. */

import { makeTexture, type Texture } from "../canvas/textures.js";
import { BatchAt, BlendMode, VertexAt } from "../generated/abi.js";
import type { Platform } from "../platform.js";
import type { Player } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import { Tessellator } from "./tessellator.js";

const BLENDS = {
  [BlendMode.Normal]: "normal",
  [BlendMode.Add]: "add",
  [BlendMode.Screen]: "screen",
  [BlendMode.Multiply]: "multiply",
  [BlendMode.Opaque]: "normal",
} as const;

/** One draw call. A pixel is `texel * color + added * texel.alpha`, all premultiplied. */
export interface Batch {
  /** What its quads are cut from. */
  texture: Texture;
  /**
   * 24 bytes for each vertex: x and y in device pixels and then u and v, as 32-bit floats; `color`
   * and then `added`, as four bytes each.
   */
  vertices: Uint8Array;
  /** Its triangles. */
  indices: Uint16Array;
  /** How it goes over what is there. */
  blend: "normal" | "add" | "screen" | "multiply";
  /** The same, as the arguments of WebGL's `blendFunc`. */
  factors: [source: number, destination: number];
  /** Whether it covers what is there, so that blending may be off. */
  opaque: boolean;
  /** Whether every `color` is white and nothing is added, so that a shorter shader will do. */
  plain: boolean;
}

/** One draw. */
export interface DrawList {
  /** From back to front. Their arrays lie in crankie's memory, and last until its next call. */
  readonly batches: readonly Batch[];
  /** Those that are new, also for later frames or a `preload`. Uploaded now, they stall none. */
  readonly textures: readonly Texture[];
  /** Called before a texture is freed, for the engine to free its own copy. */
  onDrop: ((texture: Texture) => void) | undefined;
}

/** Lists one backdrop for an engine. */
export class EngineList {
  readonly tessellator: Tessellator<Texture>;
  private readonly list = {
    batches: [] as Batch[],
    textures: [] as Texture[],
    onDrop: undefined as DrawList["onDrop"],
  };
  /** The textures that no list has had yet. */
  private readonly made = new Set<Texture>();

  constructor(wasm: Instance<Player>, platform: Platform) {
    this.tessellator = new Tessellator(wasm, platform, {
      maxTextureSize: platform.textureLimit,
      splitsSolid: true,
      make: (lists, keep) => {
        for (const one of lists) {
          const texture = makeTexture(platform, one);
          this.made.add(texture);
          keep(one, texture);
        }
      },
      free: (texture) => {
        this.made.delete(texture);
        this.list.onDrop?.(texture);
        platform.release(texture.image);
      },
    });
  }

  /** What the tessellator has last listed. */
  read(): DrawList {
    const { tessellator, list } = this;
    const { bytes, words } = tessellator.wasm;
    list.textures = [...this.made];
    this.made.clear();
    list.batches = Array.from({ length: tessellator.batchCount }, (_, index): Batch => {
      const at = tessellator.batches + index * BatchAt.SIZE;
      const field = (offset: number) => words[(at + offset) >>> 2]!;
      const first = tessellator.vertices + 4 * VertexAt.SIZE * field(BatchAt.first);
      const blend: BlendMode = field(BatchAt.blend);
      return {
        texture: tessellator.textures[field(BatchAt.texture)]!,
        vertices: bytes.subarray(first, first + 4 * VertexAt.SIZE * field(BatchAt.count)),
        indices: new Uint16Array(bytes.buffer, tessellator.indices, 6 * field(BatchAt.count)),
        blend: BLENDS[blend],
        factors: [field(BatchAt.factors), field(BatchAt.factors + 4)],
        opaque: blend === BlendMode.Opaque,
        plain: !!bytes[at + BatchAt.plain],
      };
    });
    return list;
  }
}
