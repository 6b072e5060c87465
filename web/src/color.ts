/** CSS colours. The platform reads them, which keeps a parser out of the download. */

import type { Platform, Scratch } from "./platform.js";

let pixel: Scratch | undefined;

/** `color` in hexadecimal, which is all that the player reads, or as it is if it is no colour. */
export function hexadecimal(platform: Platform, color: string): string {
  if (color[0] === "#" || !platform.mayMakeCanvas) return color;
  const context = (pixel ??= platform.canvas(1, 1));
  // A context ignores what is no colour, and so shows the one before.
  const [first, second] = ["#000", "#fff"].map((before) => {
    context.fillStyle = before;
    context.fillStyle = color;
    context.clearRect(0, 0, 1, 1);
    context.fillRect(0, 0, 1, 1);
    return toCss(context.getImageData(0, 0, 1, 1).data);
  });
  return first === second ? first! : color;
}

/** `#rrggbbaa`. */
export function toCss(channels: Iterable<number>): string {
  return "#" + Array.from(channels, (level) => (256 + level).toString(16).slice(1)).join("");
}

/** `rgba(r, g, b, a)`, since not every WeChat canvas takes eight hexadecimal digits. */
export function toFillStyle(bytes: Uint8Array, at: number): string {
  return `rgba(${bytes.subarray(at, at + 3).join()},${bytes[at + 3]! / 255})`;
}
