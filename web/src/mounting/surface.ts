/** The canvas of a mounted backdrop, with either kind of context. */

import type { Backdrop, DrawOptions } from "../backdrop.js";
import type { Context, Size } from "../platform.js";
import type { Gl } from "../webgl/gl.js";

/** A canvas of a page, a Worker or WeChat. */
export interface Canvas extends Size {
  /** Its context of that kind, if it has none of another. */
  getContext(kind: string, attributes?: object): unknown;
}

/** Where a mounted backdrop draws. */
export interface Surface {
  readonly canvas: Canvas;
  clear(): void;
  /** Draws a backdrop, and with `rows` only from the first of them up to the second. */
  draw(backdrop: Backdrop, options: DrawOptions, rows?: readonly [number, number]): void;
}

/** Quads meet exactly, and are drawn from back to front. */
export const GL_ATTRIBUTES = { antialias: false, depth: false, stencil: false };

/** A surface on a WebGL context that nothing else draws in. */
export function glSurface(canvas: Canvas, gl: Gl): Surface {
  const target = { isExclusive: true };
  return {
    canvas,
    clear: () => gl.clear(gl.COLOR_BUFFER_BIT),
    draw(backdrop, options, rows) {
      if (rows) {
        gl.enable(gl.SCISSOR_TEST);
        const scale = gl.drawingBufferHeight / canvas.height;
        const [top, bottom] = rows.map((row) => Math.round((canvas.height - row) * scale));
        gl.scissor(0, bottom!, gl.drawingBufferWidth, top! - bottom!);
      }
      try {
        backdrop.drawInto(gl, options, target);
      } finally {
        if (rows) gl.disable(gl.SCISSOR_TEST);
      }
    },
  };
}

/** A surface on the canvas's 2D context. */
export function canvasSurface(canvas: Canvas): Surface {
  const context = canvas.getContext("2d") as Context | null;
  if (!context) throw new TypeError("`mount` takes a canvas that is free to be drawn on in 2D");
  const enter = () => {
    context.save();
    context.setTransform(1, 0, 0, 1, 0, 0);
  };
  return {
    canvas,
    clear() {
      enter();
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.restore();
    },
    draw(backdrop, options, rows) {
      if (!rows) return backdrop.draw(context, options);
      enter();
      try {
        context.beginPath();
        context.rect(0, rows[0], canvas.width, rows[1] - rows[0]);
        context.clip();
        backdrop.draw(context, options);
      } finally {
        context.restore();
      }
    },
  };
}
