/** Reading pixels back from a canvas, which not every browser and image allows. */

import type { Drawable, Platform } from "./platform.js";

let isTruthful: boolean | undefined;

/** False where canvases answer with noise, as in Firefox with `privacy.resistFingerprinting`. */
export function readsTruly(platform: Platform): boolean {
  if (isTruthful !== undefined) return isTruthful;
  const context = platform.canvas(8, 8);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, 8, 4);
  const { data } = context.getImageData(0, 0, 8, 8);
  platform.release(context.canvas);
  // Milder protections change the lowest bits, which does no harm.
  return (isTruthful = data.every((level, at) => Math.abs(level - (at < 128 ? 255 : 0)) < 4));
}

/** A new canvas that shows `image`, and its pixels. Messages say that they are needed for `what`. */
export function readPixels(platform: Platform, image: Drawable, what: string) {
  const { width, height } = image;
  const context = platform.canvas(width, height);
  context.drawImage(image, 0, 0, width, height, 0, 0, width, height);
  try {
    if (readsTruly(platform)) return [context, context.getImageData(0, 0, width, height)] as const;
  } catch (error) {
    if ((error as Error).name !== "SecurityError") throw error;
  }
  platform.release(context.canvas);
  throw new Error(
    `${what} must be read, which this browser's privacy settings or a lack of CORS headers ` +
      "forbid; run `crankie pack`, and serve the pack from the page's own site",
  );
}

/** Divides the colours of premultiplied RGBA by their alpha, as a canvas takes them. */
export function straighten(rgba: Uint8ClampedArray): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const gain = 255 / rgba[at + 3]!;
    if (gain !== 1) for (let channel = at; channel < at + 3; channel++) rgba[channel]! *= gain;
  }
}
