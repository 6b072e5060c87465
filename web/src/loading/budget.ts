/** What one load has taken of the limits. */

import { claimedSize } from "../header.js";
import { checkSize, LOAD_BYTES, PIXEL_BYTES, SPARE_BYTES, tooLong } from "../limits.js";
import type { Meter, Size } from "../platform.js";

/** The first limit that is passed ends the whole load. */
export class Budget {
  /** Rejects when a limit is passed. */
  readonly passed: Promise<never>;
  /** The memory that the images and texts so far take once they are decoded or drawn. */
  pixelBytes = 0;

  private fileBytes = 0;
  private readonly admitted = new Map<string | number, number>();
  private refusal: Error | undefined;
  private reject!: (refusal: Error) => void;

  constructor() {
    this.passed = new Promise((_, reject) => (this.reject = reject));
    this.passed.catch(() => undefined);
  }

  /** Throws if a limit has been passed, or if `test` finds that one is now. */
  check(test?: () => void): void {
    try {
      if (!this.refusal) test?.();
    } catch (error) {
      this.reject((this.refusal = error as Error));
    }
    if (this.refusal) throw this.refusal;
  }

  /** Counts the pixels of an image or a text, in place of any that had the same `key`. */
  admit(key: string | number, what: string, { width, height }: Size): void {
    this.check(() => {
      checkSize(what, width, height);
      this.pixelBytes += 4 * width * height - (this.admitted.get(key) ?? 0);
      this.admitted.set(key, 4 * width * height);
      if (this.pixelBytes > PIXEL_BYTES) {
        throw new Error(`${what}: it takes the scene past 1 GB of decoded pixels`);
      }
    });
  }

  /** Counts the bytes of a file that may have `most`, or by default of an image or a font. */
  meter(what: string, most?: number): Meter {
    let counted = 0;
    return (length, start) =>
      this.check(() => {
        if (start && most === undefined) {
          const { width, height } = claimedSize(start) ?? { width: 1, height: 1 };
          checkSize(what, width, height);
          most = SPARE_BYTES + 8 * width * height;
        }
        this.fileBytes += length - counted;
        counted = length;
        if (length > (most ?? LOAD_BYTES)) throw tooLong(what, most ?? LOAD_BYTES);
        if (this.fileBytes > LOAD_BYTES) throw tooLong(`${what}, with the other files`, LOAD_BYTES);
      });
  }
}
