/** Textures, made on 2D canvases. */

import { toFillStyle } from "../color.js";
import type { Blit, Pixels, BlitList } from "../drawing/blit-list.js";
import type { Drawable, Platform, Scratch } from "../platform.js";
import { straighten } from "../readback.js";

/** A picture that quads are cut from. It never changes, and needs no mipmaps or wrapping. */
export interface Texture {
  /** An `ImageBitmap`, or in WeChat a canvas. */
  readonly image: Drawable;
  /** Whether it is sampled bilinearly, and not by the nearest texel. */
  readonly smooth: boolean;
}

/** Carries out a blit list. */
export function makeTexture(platform: Platform, { passes, smooth }: BlitList): Texture {
  const made = new Map<number | Pixels, Scratch>();
  const sourceOf = ({ image, pixels, pass }: Blit) => {
    if (pixels && !made.has(pixels)) made.set(pixels, canvasOf(platform, pixels));
    return image ?? made.get(pixels ?? pass!)!.canvas;
  };
  let last!: Scratch;
  passes.forEach(({ width, height, blits }, index) => {
    made.set(index, (last = platform.canvas(width, height)));
    for (const blit of blits) carryOut(last, blit, blit.color ? undefined : sourceOf(blit));
    last.setTransform(1, 0, 0, 1, 0, 0);
  });
  made.forEach((context) => context !== last && platform.release(context.canvas));
  return { image: platform.freeze(last.canvas), smooth };
}

function carryOut(context: Scratch, blit: Blit, source: Drawable | undefined): void {
  const [x, y, width, height] = blit.to;
  if (!source) {
    context.setTransform(1, 0, 0, 1, 0, 0);
    context.fillStyle = toFillStyle(blit.color!, 0);
    return context.fillRect(x, y, width, height);
  }
  const [flipX, flipY] = [+blit.flip[0], +blit.flip[1]];
  const [across, down] = [1 - 2 * flipX, 1 - 2 * flipY];
  const [left, top] = [x + flipX * width, y + flipY * height];
  if (blit.transposed) context.setTransform(0, down, across, 0, left, top);
  else context.setTransform(across, 0, 0, down, left, top);
  context.imageSmoothingEnabled = blit.smooth;
  const [w, h] = blit.transposed ? [height, width] : [width, height];
  context.drawImage(source, ...blit.from, 0, 0, w, h);
}

function canvasOf(platform: Platform, { width, height, rgba }: Pixels): Scratch {
  const context = platform.canvas(width, height);
  const pixels = context.createImageData(width, height);
  pixels.data.set(rgba);
  straighten(pixels.data);
  context.putImageData(pixels, 0, 0);
  return context;
}
