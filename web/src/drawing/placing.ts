/** Where on a canvas a draw goes, in whole device pixels where the caller's transform allows. */

import type { Context, Transform } from "../platform.js";

/** The view's rectangle, in the context's own units. Default: the size of the canvas, at 0, 0. */
export interface Area {
  /** Its left edge. */
  x?: number;
  /** Its top edge. */
  y?: number;
  /** Its width. */
  width?: number;
  /** Its height. */
  height?: number;
  /** The context's transform, if the caller knows it. Asking the context makes a `DOMMatrix`. */
  transform?: Transform;
}

/** To the nearest pixel. A half goes down, so that `translate(0.5, 0.5)` leaves no bare edge. */
const snap = (position: number) => Math.ceil(position - 0.5);

/** A view, and the transform from its pixels to the canvas's. It is reused from draw to draw. */
export class Placing implements Transform {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
  /** The view's size, in its own pixels. */
  width = 0;
  height = 0;
  /** Pixels to one of the context's units. */
  ratio = 1;
  /** Whether each of the view's pixels is one of the canvas's. */
  snapped = true;

  /** Takes the view of a draw on `canvas`. It gives false if there is nothing to see. */
  fit({ canvas }: Context, { a, b, c, d, e, f }: Transform, area: Area): boolean {
    const across = Math.sqrt(a * a + b * b);
    const down = Math.sqrt(c * c + d * d);
    if (across === 0 || down === 0) return false;
    const { x = 0, y = 0, width = canvas.width / across, height = canvas.height / down } = area;
    const left = a * x + c * y + e;
    const top = b * x + d * y + f;
    const ratio = (this.ratio = Math.max(across, down));
    if (!Number.isFinite(left + top + width + height)) {
      throw new Error("the view's `x`, `y`, `width` and `height` must be finite numbers");
    }

    const upright =
      Math.abs(a * b) + Math.abs(c * d) + Math.abs(a * c + b * d) < 1e-9 * ratio * ratio;
    // A canvas whose two sides were each rounded has slightly different scales.
    const even = Math.abs(across - down) * Math.min(width, height) <= 1;
    if ((this.snapped = upright && even)) {
      this.a = Math.round(a / across);
      this.b = Math.round(b / across);
      this.c = Math.round(c / down);
      this.d = Math.round(d / down);
      this.e = snap(left);
      this.f = snap(top);
      const right = snap(left + a * width + c * height) - this.e;
      const bottom = snap(top + b * width + d * height) - this.f;
      this.width = right * this.a + bottom * this.b;
      this.height = right * this.c + bottom * this.d;
    } else {
      this.width = Math.round(width * ratio);
      this.height = Math.round(height * ratio);
      this.a = (a * width) / this.width;
      this.b = (b * width) / this.width;
      this.c = (c * height) / this.height;
      this.d = (d * height) / this.height;
      this.e = left;
      this.f = top;
    }
    return this.width > 0 && this.height > 0;
  }
}
