/** CSS colours. The platform reads them, which keeps a parser out of the download. */

import type { Platform, Scratch } from "./platform.js";
import { readsTruly } from "./readback.js";

let pixel: Scratch | undefined;

/** `color` as `#rrggbb` or `#rrggbbaa`, which the player reads, or as it is if it is no colour. */
export function hexadecimal(platform: Platform, color: string): string {
  if (/^#\w{3,4}$/.test(color)) return color.replace(/\w/g, "$&$&");
  if (typeof color !== "string" || color[0] === "#" || !platform.mayMakeCanvas) return color;
  const context = (pixel ??= platform.canvas(1, 1));
  // A context ignores what is no colour, and so keeps the one before.
  const [first, second] = ["#000", "#fff"].map((before) => {
    context.fillStyle = before;
    context.fillStyle = color;
    return readFill(platform, context);
  });
  return first === second ? first! : color;
}

/** A context tells sRGB colours as text, even where its pixels cannot be read. */
function readFill(platform: Platform, context: Scratch): string {
  const style = String(context.fillStyle);
  if (/^#\w{6}$/.test(style)) return style;
  const [, ...parts] = /^rgba\((\d+), (\d+), (\d+), ([\d.]+)\)$/.exec(style) ?? [];
  if (parts.length) return toCss(parts.map((part, at) => Math.round(+part * (at < 3 ? 1 : 255))));
  if (!readsTruly(platform)) return style;
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  return toCss(context.getImageData(0, 0, 1, 1).data);
}

/** `#rrggbbaa`. */
export const toCss = (channels: Iterable<number>) =>
  "#" + Array.from(channels, (level) => (256 + level).toString(16).slice(1)).join("");

/** `rgba(r, g, b, a)`, since not every WeChat canvas takes eight hexadecimal digits. */
export function toFillStyle(bytes: Uint8Array, at: number): string {
  return `rgba(${bytes.subarray(at, at + 3).join()},${bytes[at + 3]! / 255})`;
}
