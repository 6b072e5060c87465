/** The size that an image file claims. A short file can decode to gigabytes. */

import { imageDimensionsFromData } from "image-dimensions";
import type { Header } from "./platform.js";

const BMP_SIGNATURE = 0x424d;

/** The size of a PNG, JPEG, GIF, WebP or BMP file that starts with `bytes`. */
export function claimedSize(bytes: Uint8Array): Header | undefined {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  // The library lacks BMP. Only one from OS/2 has a header of 12 bytes, with other fields.
  if (bytes.length > 26 && header.getUint16(0) === BMP_SIGNATURE && bytes[14] !== 12) {
    return { width: header.getInt32(18, true), height: Math.abs(header.getInt32(22, true)) };
  }
  return imageDimensionsFromData(bytes);
}
