/** The limits that must hold before a module sees the data. A test keeps them equal to Rust's. */

/** Pixels on a side of an image, a text or the view. */
export const SIDE = 16_384;
/** Frames in an animation. No list in a scene may be longer. */
export const FRAMES = 4_096;
/** Bytes in a scene file. */
export const SCENE_BYTES = 4 << 20;
/** Bytes in an atlas description. */
export const DESCRIPTION_BYTES = 64 << 20;
/** Bytes of decoded pixels in all of a scene's images and texts. */
export const PIXEL_BYTES = 1 << 30;

/** Bytes in a font file, or in an image file beyond what its pixels can take uncompressed. */
export const SPARE_BYTES = 128 << 20;
/** Bytes in all the files of one load. */
export const LOAD_BYTES = PIXEL_BYTES + (1 << 20);

/** Refuses a size that is empty, too large or no number. */
export function checkSize(what: string, width: number, height: number): void {
  if (width >= 1 && height >= 1 && width <= SIDE && height <= SIDE) return;
  throw new Error(`${what}: each side must be 1 to ${SIDE} pixels, not ${width}×${height}`);
}

/** Refuses a ratio that would only show as a senseless size. */
export function checkPixelRatio(ratio = 1): void {
  if (ratio > 0 && ratio < Infinity) return;
  throw new Error(`\`pixelRatio\` must be a finite number above 0, not ${ratio}`);
}

/** The error for a file of more than `most` bytes. */
export const tooLong = (what: string, most: number) =>
  new Error(`${what}: it may be ${Math.floor(most / 2 ** 20)} MB at most`);
