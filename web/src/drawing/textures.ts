/** Textures, made from the copies that the core describes. */

import { toFillStyle } from "../color.js";
import type { Drawable, Platform, Scratch } from "../platform.js";
import { CopyAt, SheetAt, Source, TextureAt, type Player } from "../wasm/abi.js";
import { sharedImage } from "../wasm/images.js";
import type { Instance } from "../wasm/instance.js";

/** A picture that quads are cut from. It never changes, and needs no mipmaps or wrapping. */
export interface Texture {
  /** An `ImageBitmap`, or in WeChat a canvas. */
  readonly image: Drawable;
  /** Whether it is sampled bilinearly, and not by the nearest texel. */
  readonly smooth: boolean;
}

/** Makes the `CrankieTexture` that starts at word `at`. */
export function makeTexture(wasm: Instance<Player>, platform: Platform, at: number): Texture {
  const { bytes, words } = wasm;
  const sheets: Scratch[] = [];
  let sheet = words[at + TextureAt.Sheets]! >>> 2;
  for (let left = words[at + TextureAt.SheetCount]!; left--; sheet += SheetAt.Size) {
    const context = platform.canvas(words[sheet + SheetAt.Width]!, words[sheet + SheetAt.Height]!);
    let copy = words[sheet + SheetAt.Copies]! >>> 2;
    for (let left = words[sheet + SheetAt.CopyCount]!; left--; copy += CopyAt.Size) {
      carryOut(wasm, copy, context, sheets);
    }
    context.setTransform(1, 0, 0, 1, 0, 0);
    sheets.push(context);
  }
  const last = sheets.pop()!;
  for (const scratch of sheets) platform.release(scratch.canvas);
  const flags = (at + TextureAt.Flags) * 4;
  const tint = bytes.subarray(flags + 1, flags + 4);
  if (tint.some((level) => level < 255)) multiply(platform, last, tint);
  return { image: platform.freeze(last.canvas), smooth: bytes[flags] === 1 };
}

function carryOut(wasm: Instance<Player>, at: number, context: Scratch, sheets: Scratch[]): void {
  const { bytes, words, floats } = wasm;
  const four = (numbers: Uint8Array | Uint32Array | Float32Array, start: number) =>
    numbers.subarray(start, start + 4) as unknown as [number, number, number, number];
  const [x, y, width, height] = four(words, at + CopyAt.To);
  const source: Source = words[at + CopyAt.Source]!;
  if (source === Source.Color) {
    context.setTransform(1, 0, 0, 1, 0, 0);
    context.fillStyle = toFillStyle(bytes, (at + CopyAt.Color) * 4);
    return context.fillRect(x, y, width, height);
  }
  const index = words[at + CopyAt.Index]!;
  const image = source === Source.Image ? sharedImage(index) : sheets[index]!.canvas;
  const [flipX, flipY, transposed, smooth] = four(bytes, (at + CopyAt.Flags) * 4);
  const [across, down] = [1 - 2 * flipX, 1 - 2 * flipY];
  const [left, top] = [x + flipX * width, y + flipY * height];
  if (transposed) context.setTransform(0, down, across, 0, left, top);
  else context.setTransform(across, 0, 0, down, left, top);
  context.imageSmoothingEnabled = smooth === 1;
  const [w, h] = transposed ? [height, width] : [width, height];
  context.drawImage(image, ...four(floats, at + CopyAt.From), 0, 0, w, h);
}

/** Multiplies a canvas's colours by `tint`, and keeps its alpha. */
function multiply(platform: Platform, context: Scratch, tint: Uint8Array): void {
  const { width, height } = context.canvas;
  try {
    const pixels = context.getImageData(0, 0, width, height);
    const { data } = pixels;
    tint.forEach((level, channel) => {
      for (let at = channel; at < data.length; at += 4) data[at]! *= level / 255;
    });
    context.putImageData(pixels, 0, 0);
  } catch {
    // Another site's image cannot be read. `multiply` is right only where a picture is solid, so
    // it is drawn over itself until it is, and gets its alpha back afterwards.
    const paste = (onto: Scratch, { canvas }: Scratch) =>
      onto.drawImage(canvas, 0, 0, width, height, 0, 0, width, height);
    const original = platform.canvas(width, height);
    paste(original, context);
    for (let doubling = 0; doubling < 10; doubling++) paste(context, context);
    context.globalCompositeOperation = "multiply";
    context.fillStyle = `rgb(${tint.join()})`;
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-in";
    paste(context, original);
    platform.release(original.canvas);
  }
}
