/** What one load has taken of the limits. */

import { claimedSize } from "../header.js";
import { checkSize, MAX_FILE_BYTES, MAX_FRAMES, MAX_PIXEL_BYTES } from "../limits.js";
import { MAX_SPARE_BYTES, tooLong } from "../limits.js";
import type { Size, Transfer } from "../platform.js";
import type { Attempt } from "./attempt.js";

/** The first limit that is passed fails the attempt. */
export class Budget {
  /** The memory that the images and texts so far take once they are decoded or drawn. */
  pixelBytes = 0;

  private fileBytes = 0;
  private readonly admitted = new Map<string | number, number>();

  constructor(private readonly attempt: Attempt) {}

  /** Counts the pixels of an image or a text, in place of any that had the same `key`. */
  admit(key: string | number, what: string, { width, height }: Size, frames = 1): void {
    this.attempt.check(() => {
      checkSize(what, width, height);
      if (frames > MAX_FRAMES) {
        throw new Error(`${what}: an animation may have ${MAX_FRAMES} frames, not ${frames}`);
      }
      const bytes = 4 * width * height * frames;
      this.pixelBytes += bytes - (this.admitted.get(key) ?? 0);
      this.admitted.set(key, bytes);
      if (this.pixelBytes > MAX_PIXEL_BYTES) {
        throw new Error(`${what}: it takes the scene past 1 GB of decoded pixels`);
      }
    });
  }

  /** Counts the bytes of a file that may have `max`, or by default of an image or a font. */
  transfer(what: string, max?: number): Transfer {
    let counted = 0;
    const meter = (length: number, start?: Uint8Array) => {
      if (start && max === undefined) {
        const { width, height } = claimedSize(start) ?? { width: 1, height: 1 };
        checkSize(what, width, height);
        max = MAX_SPARE_BYTES + 8 * width * height;
      }
      this.fileBytes += length - counted;
      counted = length;
      if (length > (max ?? MAX_FILE_BYTES)) throw tooLong(what, max ?? MAX_FILE_BYTES);
      if (this.fileBytes > MAX_FILE_BYTES) {
        throw tooLong(`${what}, with the other files`, MAX_FILE_BYTES);
      }
    };
    return {
      meter: (length, start) => this.attempt.check(() => meter(length, start)),
      cancelled: this.attempt.failed,
    };
  }
}
