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
  return decodeURIComponent(inRuns(bytes, escape));
}

/** A text file as UTF-8, if Windows has saved it as UTF-16. Any other file stays as it is. */
export function fromUtf16(bytes: Uint8Array): Uint8Array {
  const [first = 0, second = 0] = bytes;
  if (first + second !== 0xff + 0xfe) return bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset + 2);
  const units = new Uint16Array((bytes.length - 2) >> 1);
  for (let at = 0; at < units.length; at++) units[at] = view.getUint16(2 * at, first === 0xff);
  return toBytes(inRuns(units, String));
}

/** The text of `units`, through `convert`. A call takes only so many arguments. */
function inRuns(units: Uint8Array | Uint16Array, convert: (run: string) => string): string {
  let text = "";
  for (let at = 0; at < units.length; at += 8192) {
    text += convert(String.fromCharCode.apply(null, units.subarray(at, at + 8192) as never));
  }
  return text;
}
