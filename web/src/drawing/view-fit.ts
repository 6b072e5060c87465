/** Where on a canvas a draw goes. The core fits the view, and this passes its numbers in and out. */

import { FitAt } from "../generated/abi.js";
import type { Size, Transform } from "../platform.js";
import type { Player, Pointer } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";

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

/** The transform that changes nothing. */
export const IDENTITY: Transform = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

/** An engine's camera. */
export interface Camera {
  /** From the scene to the engine's pixels. */
  world: Transform;
  /** The part of that scale which is zoom. */
  zoom: number;
}

/** A view, and the transform from its pixels to the canvas's. It is reused from draw to draw. */
export class ViewFit implements Transform {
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
  isAligned = true;

  constructor(private readonly wasm: Instance<Player>) {}

  /** Takes the view of a draw on `canvas`. It gives false if there is nothing to see. */
  fitCanvas(canvas: Size, { a, b, c, d, e, f }: Transform, area: Area): boolean {
    const { call, answer } = this.wasm;
    const { x = 0, y = 0, width = canvas.width / Math.sqrt(a * a + b * b) } = area;
    const { height = canvas.height / Math.sqrt(c * c + d * d) } = area;
    return this.take(call.crankie_fit_canvas(a, b, c, d, e, f, x, y, width, height, answer));
  }

  /** Like `fitCanvas`, with an `area` in pixels, and also gives `backdrop` the view and the camera. */
  followCamera(backdrop: Pointer, canvas: Size, { world, zoom }: Camera, area: Area): boolean {
    const { call, answer } = this.wasm;
    const { a, b, c, d, e, f } = world;
    const { x = 0, y = 0, width = canvas.width, height = canvas.height } = area;
    if (a * d === b * c) return false;
    return this.take(
      call.crankie_follow_camera(backdrop, a, b, c, d, e, f, x, y, width, height, zoom, answer),
    );
  }

  private take(succeeded: number): boolean {
    const { wasm } = this;
    wasm.check(succeeded);
    this.a = wasm.double(FitAt.transform);
    this.b = wasm.double(FitAt.transform + 8);
    this.c = wasm.double(FitAt.transform + 16);
    this.d = wasm.double(FitAt.transform + 24);
    this.e = wasm.double(FitAt.transform + 32);
    this.f = wasm.double(FitAt.transform + 40);
    this.width = wasm.word(FitAt.width);
    this.height = wasm.word(FitAt.height);
    this.ratio = wasm.double(FitAt.scale);
    this.isAligned = wasm.flag(FitAt.aligned);
    return this.width > 0 && this.height > 0;
  }
}
