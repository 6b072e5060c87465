/** The limits that must hold before a module sees the data. */

import { MAX_SIDE } from "./generated/limits.js";

export * from "./generated/limits.js";

/** Bytes in a font file, or in an image file beyond what its pixels can take uncompressed. */
export const MAX_SPARE_BYTES = 128 << 20;

/** Refuses a size that is empty, too large or no number. */
export function checkSize(what: string, width: number, height: number): void {
  if (width >= 1 && height >= 1 && width <= MAX_SIDE && height <= MAX_SIDE) return;
  throw new Error(`${what}: each side must be 1 to ${MAX_SIDE} pixels, not ${width}×${height}`);
}

/** Refuses a ratio that would only show as a senseless size. */
export function checkPixelRatio(ratio = 1): void {
  if (ratio > 0 && ratio < Infinity) return;
  throw new Error(`\`pixelRatio\` must be a finite number above 0, not ${ratio}`);
}

/** The error for a file of more than `max` bytes. */
export const tooLong = (what: string, max: number) =>
  new Error(`${what}: it may be ${Math.floor(max / 2 ** 20)} MB at most`);
