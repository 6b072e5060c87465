/** UTF-8, written out because WeChat has neither `TextEncoder` nor `TextDecoder`. */

/** The most bytes that one UTF-16 unit takes. */
export const WIDEST = 3;

/** Writes `text` at `at`, allocating nothing, and gives the position after it. */
export function encode(text: string, bytes: Uint8Array, at: number): number {
  for (let index = 0; index < text.length; index++) {
    let point = text.codePointAt(index)!;
    if (point > 0xffff) index++;
    else if (point >> 11 === 0x1b) point = 0xfffd; // Half a pair is no character.
    let trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    bytes[at++] = trailing ? (0xff80 >> trailing) | (point >> (6 * trailing)) : point;
    while (trailing--) bytes[at++] = 0x80 | ((point >> (6 * trailing)) & 0x3f);
  }
  return at;
}

/** The bytes of `text`. */
export function toBytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length * WIDEST);
  return bytes.subarray(0, encode(text, bytes, 0));
}

/** The text of `bytes`. It throws if they are not UTF-8. */
export function decode(bytes: Uint8Array): string {
  let escaped = "";
  for (const byte of bytes) escaped += (byte < 16 ? "%0" : "%") + byte.toString(16);
  return decodeURIComponent(escaped);
}

/** A text file as UTF-8, if Windows has saved it as UTF-16. Any other file stays as it is. */
export function fromUtf16(bytes: Uint8Array): Uint8Array {
  const units = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const mark = bytes.length < 2 ? 0 : units.getUint16(0);
  if (mark !== 0xfeff && mark !== 0xfffe) return bytes;
  let text = "";
  for (let at = 2; at + 1 < bytes.length; at += 2) {
    text += String.fromCharCode(units.getUint16(at, mark === 0xfffe));
  }
  return toBytes(text);
}
