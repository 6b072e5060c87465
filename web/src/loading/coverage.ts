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
  const block = width * height > 512 * 512 ? 8 : 4;
  const columns = Math.ceil(width / block);
  const cells = new Uint8Array(columns * Math.ceil(height / block));
  const context = (reusable ??= platform.canvas(ACROSS, DOWN));
  try {
    for (let top = 0; top < height; top += DOWN) {
      for (let left = 0; left < width; left += ACROSS) {
        const [w, h] = [Math.min(ACROSS, width - left), Math.min(DOWN, height - top)];
        context.clearRect(0, 0, w, h);
        context.drawImage(image, left, top, w, h, 0, 0, w, h);
        const texels = new Int32Array(context.getImageData(0, 0, w, h).data.buffer);
        if (!readsTruly(platform)) return undefined;
        for (let y = 0; y < h; y += block) {
          const row = cells.subarray(((top + y) / block) * columns + left / block);
          classify(texels.subarray(y * w, Math.min(y + block, h) * w), w, block, row);
        }
      }
    }
    return { block, cells };
  } catch (error) {
    // A canvas that has shown such an image can never be read again.
    reusable = undefined;
    throw error;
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
