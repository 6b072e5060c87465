/** The core's description of a new texture, read out of its memory. */

import { BlitAt, BlitSource, PassAt, PixelsAt, TextureAt } from "../generated/abi.js";
import type { Drawable, Size } from "../platform.js";
import type { Player, Pointer } from "../wasm/exports.js";
import { sharedImage } from "../wasm/images.js";
import type { Instance } from "../wasm/instance.js";

/** x, y, width and height. */
export type Rect = [x: number, y: number, width: number, height: number];

/** Premultiplied RGBA that the core holds, such as a blurred picture. It lasts until the next call. */
export interface Pixels extends Size {
  rgba: Uint8Array;
}

/** One copy onto a pass. It reads exactly one of `image`, `pixels`, `pass` and `color`. */
export interface Blit {
  image?: Drawable;
  pixels?: Pixels;
  /** The index of an earlier pass. */
  pass?: number;
  /** RGBA with straight alpha. */
  color?: Uint8Array;
  from: Rect;
  to: Rect;
  /** Whether the x and the y of `to` each run backwards through the source. */
  flip: [boolean, boolean];
  /** Whether the x of `to` runs along the source's y. */
  transposed: boolean;
  smooth: boolean;
}

/** A clear canvas, and copies onto it that do not overlap. */
export interface Pass extends Size {
  blits: Blit[];
}

/** How to make a texture. It is the last pass. */
export interface BlitList {
  id: number;
  smooth: boolean;
  passes: Pass[];
}

/** Reads the `CrankieTexture` at an address. */
export function readBlitList({ bytes, words, floats }: Instance<Player>, at: Pointer): BlitList {
  const word = (at: Pointer) => words[at >>> 2]!;
  const rect = (numbers: Uint32Array | Float32Array, at: Pointer) =>
    Array.from(numbers.subarray(at >>> 2, (at >>> 2) + 4)) as Rect;
  const list = <Item>(first: Pointer, count: number, size: number, read: (at: Pointer) => Item) =>
    Array.from({ length: count }, (_, index) => read(first + index * size));

  const images: Pixels[] = [];
  const readPixels = (index: number): Pixels => {
    const image = word(at + TextureAt.images) + index * PixelsAt.SIZE;
    const [width, height] = [word(image + PixelsAt.width), word(image + PixelsAt.height)];
    const first = word(image + PixelsAt.rgba);
    return { width, height, rgba: bytes.subarray(first, first + 4 * width * height) };
  };

  const readBlit = (at: Pointer): Blit => {
    const source: BlitSource = word(at + BlitAt.source);
    const index = word(at + BlitAt.index);
    const color = at + BlitAt.color;
    return {
      image: source === BlitSource.HostedImage ? sharedImage(index) : undefined,
      pixels: source === BlitSource.Image ? (images[index] ??= readPixels(index)) : undefined,
      pass: source === BlitSource.Pass ? index : undefined,
      color: source === BlitSource.Color ? bytes.subarray(color, color + 4) : undefined,
      from: rect(floats, at + BlitAt.from),
      to: rect(words, at + BlitAt.to),
      flip: [!!bytes[at + BlitAt.flip], !!bytes[at + BlitAt.flip + 1]],
      transposed: !!bytes[at + BlitAt.transposed],
      smooth: !!bytes[at + BlitAt.smooth],
    };
  };
  const readPass = (pass: Pointer): Pass => {
    const first = word(at + TextureAt.blits) + word(pass + PassAt.first_blit) * BlitAt.SIZE;
    return {
      width: word(pass + PassAt.size),
      height: word(pass + PassAt.size + 4),
      blits: list(first, word(pass + PassAt.blit_count), BlitAt.SIZE, readBlit),
    };
  };
  return {
    id: word(at + TextureAt.id),
    smooth: !!bytes[at + TextureAt.smooth],
    passes: list(
      word(at + TextureAt.passes),
      word(at + TextureAt.pass_count),
      PassAt.SIZE,
      readPass,
    ),
  };
}
