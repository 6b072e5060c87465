/** Frames as lists of textured rectangles, for an engine that draws them itself. */

import { BLENDS, QuadAt } from "../wasm/abi.js";
import type { Lister } from "./lister.js";
import type { Texture } from "./textures.js";

/** One rectangle of a texture, drawn to one rectangle of the view. */
export interface Quad {
  /** What it is cut from. */
  texture: Texture;
  /** Its left edge in the view. This and the next three are in whole device pixels. */
  x: number;
  /** Its top edge. */
  y: number;
  /** Its width. */
  width: number;
  /** Its height. */
  height: number;
  /** The texture coordinate of its left edge, from 0 to 1. */
  u0: number;
  /** That of its top edge. */
  v0: number;
  /** That of its right edge. */
  u1: number;
  /** That of its bottom edge. */
  v1: number;
  /** A colour to multiply by, as 0xRRGGBB. */
  tint: number;
  /** From 0 to 1. */
  alpha: number;
  /** How it goes over what is there. */
  blend: (typeof BLENDS)[number];
}

/** Quads from back to front. They last until the backdrop's next list. */
export interface QuadList {
  /** How many there are. */
  readonly length: number;
  /** One quad. Each call fills the same object, so that a frame makes no garbage. */
  at(index: number): Readonly<Quad>;
  /** Called before a texture is freed, for the engine to free its own copy. */
  onDrop: ((texture: Texture) => void) | undefined;
}

/** The last list of `lister`, whichever that is at the time. */
export function quadListOf(lister: Lister): QuadList {
  const quad = {} as Quad;
  return {
    get length() {
      return lister.count;
    },
    get onDrop() {
      return lister.onDrop;
    },
    set onDrop(listener) {
      lister.onDrop = listener;
    },
    at(index) {
      if (!(index >>> 0 === index && index < lister.count)) {
        throw new RangeError(`there is no quad ${index}`);
      }
      lister.wasm.refresh();
      const { bytes, words, floats } = lister.wasm;
      const at = lister.first + index * QuadAt.Size;
      const color = (at + QuadAt.Color) * 4;
      quad.texture = lister.textures[words[at + QuadAt.Texture]!]!;
      quad.x = words[at + QuadAt.Dest]!;
      quad.y = words[at + QuadAt.Dest + 1]!;
      quad.width = words[at + QuadAt.Dest + 2]!;
      quad.height = words[at + QuadAt.Dest + 3]!;
      quad.u0 = floats[at + QuadAt.Uv]!;
      quad.v0 = floats[at + QuadAt.Uv + 1]!;
      quad.u1 = floats[at + QuadAt.Uv + 2]!;
      quad.v1 = floats[at + QuadAt.Uv + 3]!;
      quad.tint = (bytes[color]! << 16) | (bytes[color + 1]! << 8) | bytes[color + 2]!;
      quad.alpha = bytes[color + 3]! / 255;
      quad.blend = BLENDS[words[at + QuadAt.Blend]!]!;
      return quad;
    },
  };
}
