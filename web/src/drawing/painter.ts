/** Draws a list of quads on a Canvas 2D context. */

import type { Context, Platform, Scratch, Transform } from "../platform.js";
import { QuadAt } from "../wasm/abi.js";
import type { Lister } from "./lister.js";
import type { Placing } from "./placing.js";

/** By `CrankieBlend`. */
const OPERATIONS = ["source-over", "lighter", "screen", "multiply"];

/** The transform that changes nothing. */
export const IDENTITY: Transform = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

/** Draws the lister's last list, and leaves the context's state as it was. */
export function paint(context: Context, lister: Lister, view: Transform): void {
  const { words, floats } = lister.wasm;
  const opacity = context.globalAlpha;
  // Each setting costs a call into the platform, so only changes are made.
  let blend = -1;
  let flip = -1;
  let alpha = 255;
  let smooth: boolean | undefined;
  enter(context);
  try {
    for (let at = lister.first, left = lister.count; left--; at += QuadAt.Size) {
      const texture = lister.textures[words[at + QuadAt.Texture]!]!;
      if (smooth !== texture.smooth) context.imageSmoothingEnabled = smooth = texture.smooth;
      if (blend !== words[at + QuadAt.Blend]) {
        context.globalCompositeOperation = OPERATIONS[(blend = words[at + QuadAt.Blend]!)]!;
      }
      if (alpha !== words[at + QuadAt.Color]! >>> 24) {
        context.globalAlpha = (opacity * (alpha = words[at + QuadAt.Color]! >>> 24)) / 255;
      }
      if (flip !== (words[at + QuadAt.Flags]! & 0x101)) {
        flip = words[at + QuadAt.Flags]! & 0x101;
        const x = flip & 1 ? -1 : 1;
        const y = flip >> 8 ? -1 : 1;
        context.setTransform(view.a * x, view.b * x, view.c * y, view.d * y, view.e, view.f);
      }
      const x = words[at + QuadAt.Dest]!;
      const y = words[at + QuadAt.Dest + 1]!;
      const width = words[at + QuadAt.Dest + 2]!;
      const height = words[at + QuadAt.Dest + 3]!;
      context.drawImage(
        texture.image,
        floats[at + QuadAt.Source]!,
        floats[at + QuadAt.Source + 1]!,
        floats[at + QuadAt.Source + 2]!,
        floats[at + QuadAt.Source + 3]!,
        flip & 1 ? -x - width : x,
        flip >> 8 ? -y - height : y,
        width,
        height,
      );
    }
  } finally {
    context.restore();
  }
}

/** Saves the caller's state, and turns off what would show the edges of quads. */
function enter(context: Context): void {
  context.save();
  context.shadowColor = "transparent";
  context.imageSmoothingQuality = "low";
}

/** A turned or stretched canvas smooths each quad's edges into seams, so the frame goes on whole. */
export class Interposer {
  private buffer: Scratch | undefined;

  constructor(private readonly platform: Platform) {}

  /** Like the function `paint`, by way of a spare canvas. */
  paint(context: Context, lister: Lister, view: Placing): void {
    const { width, height } = view;
    if (this.buffer?.canvas.width !== width || this.buffer.canvas.height !== height) {
      this.close();
      this.buffer = this.platform.canvas(width, height, true);
    }
    const { buffer } = this;
    buffer.clearRect(0, 0, width, height);
    buffer.globalAlpha = context.globalAlpha;
    paint(buffer, lister, IDENTITY);

    enter(context);
    context.globalAlpha = 1;
    context.globalCompositeOperation = "source-over";
    context.imageSmoothingEnabled = true;
    context.setTransform(view.a, view.b, view.c, view.d, view.e, view.f);
    context.drawImage(buffer.canvas, 0, 0, width, height, 0, 0, width, height);
    context.restore();
  }

  /** Frees the spare canvas. */
  close(): void {
    if (this.buffer) this.platform.release(this.buffer.canvas);
    this.buffer = undefined;
  }
}
