/** Where an image is clear and where solid, which is all that the core knows of its pixels. */

import { MAX_SIDE } from "../limits.js";
import type { Drawable, Platform, Scratch } from "../platform.js";
import type { Coverage } from "../wasm/images.js";
import { readsTruly } from "../readback.js";

const [CLEAR, MIXED, SOLID] = [0, 128, 255];

/** The coverage of any image that has no alpha. */
export const ALL_SOLID: Coverage = { block: MAX_SIDE, cells: Uint8Array.of(SOLID) };

/** Images are read through a window that fits the processor's cache, and a phone's largest canvas. */
const [ACROSS, DOWN] = [1024, 128];

/** One serves every image, as making a canvas takes longer than reading a small one. */
let reusable: Scratch | undefined;

/** Reads the coverage of `image`, unless the browser hides it. It throws if its site forbids that. */
export function readCoverage(platform: Platform, image: Drawable): Coverage | undefined {
  const { width, height } = image;
  const coverage = blankCoverage(image);
  const context = (reusable ??= platform.canvas(ACROSS, DOWN));
  try {
    for (let top = 0; top < height; top += DOWN) {
      for (let left = 0; left < width; left += ACROSS) {
        const [w, h] = [Math.min(ACROSS, width - left), Math.min(DOWN, height - top)];
        context.clearRect(0, 0, w, h);
        context.drawImage(image, left, top, w, h, 0, 0, w, h);
        const texels = new Int32Array(context.getImageData(0, 0, w, h).data.buffer);
        if (!readsTruly(platform)) return undefined;
        note(coverage, image, texels, left, top, w);
      }
    }
    return coverage;
  } catch (error) {
    // A canvas that has shown such an image can never be read again.
    reusable = undefined;
    throw error;
  }
}

/** The same with no canvas, which is several times as quick, if the platform can do that. */
export async function copyCoverage(platform: Platform, image: Drawable) {
  const coverage = blankCoverage(image);
  const outcome = await platform.copyRows?.(image, DOWN, (texels, top) =>
    note(coverage, image, texels, 0, top, image.width),
  );
  return outcome === "opaque" ? ALL_SOLID : outcome === "copied" ? coverage : undefined;
}

function blankCoverage({ width, height }: Drawable): Coverage {
  const block = width * height > 512 * 512 ? 8 : 4;
  return { block, cells: new Uint8Array(Math.ceil(width / block) * Math.ceil(height / block)) };
}

/** Fills the cells over rows of `width` texels, which start at `left` and `top` of the image. */
// prettier-ignore
function note(
  { block, cells }: Coverage, image: Drawable,
  texels: Int32Array, left: number, top: number, width: number,
): void {
  const columns = Math.ceil(image.width / block);
  for (let y = 0; y * width < texels.length; y += block) {
    const row = cells.subarray(((top + y) / block) * columns + left / block);
    classify(texels.subarray(y * width, (y + block) * width), width, block, row);
  }
}

/** Fills one row of cells from the rows of texels under it. Alpha is a texel's top byte. */
function classify(texels: Int32Array, width: number, block: number, cells: Uint8Array): void {
  for (let left = 0, cell = 0; left < width; left += block, cell++) {
    const count = Math.min(block, width - left);
    let all = -1;
    let any = 0;
    for (let start = left; start < texels.length; start += width) {
      for (let at = start, end = start + count; at < end; at++) {
        const texel = texels[at]!;
        all &= texel;
        any |= texel;
      }
    }
    cells[cell] = all >> 24 === -1 ? SOLID : any >> 24 === 0 ? CLEAR : MIXED;
  }
}
