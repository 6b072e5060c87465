/** Plays a backdrop by itself on a canvas, and rests whenever there is nothing new to show. */

import type { Backdrop } from "../backdrop.js";
import { checkSize } from "../limits.js";
import type { LoadOptions } from "../loading/options.js";
import type { Context } from "../platform.js";

/** A longer gap between frames is a stall, after which the scene goes on from where it was. */
const LONGEST_STEP = 0.25;

/** What a caller can say about a backdrop that plays by itself, on any platform. */
export interface PlayOptions extends LoadOptions {
  /** Device pixels to a logical pixel. Default: the screen's. */
  pixelRatio?: number;
}

/** The loop of a mounted backdrop. Each platform tells it of its canvas and of being hidden. */
export class Autoplay {
  /** Whether nobody can see the canvas. */
  hidden = false;
  /** Whether time stands still, for a reader who prefers reduced motion. */
  still = false;
  /** Whether it draws even when paused, as nothing tells it of a resize. */
  restless = false;
  /** Called first in each frame, to bring the canvas's size up to date. */
  beforeFrame: (() => void) | undefined;
  /** Called in each frame, with the view set and before anything is drawn. */
  beforeDraw: (() => void) | undefined;

  private readonly options = { transform: { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 } };
  private request: number | undefined;
  private drawing = false;
  /** The time of the last frame in milliseconds, or NaN after a rest. */
  private last = NaN;

  /** `clock` turns the argument of an animation frame into milliseconds. */
  constructor(
    private readonly backdrop: Backdrop,
    private readonly context: Context,
    private readonly clock: (stamp: number) => number,
  ) {
    backdrop.onChange = this.wake;
  }

  /** Device pixels to a logical pixel. */
  set pixelRatio(ratio: number) {
    this.options.transform.a = this.options.transform.d = ratio;
  }

  /** Asks for a frame, if anyone would see it. */
  readonly wake = (): void => {
    if (this.hidden) this.stop();
    else if (!this.drawing) this.request ??= requestAnimationFrame(this.frame);
  };

  /** Takes back the request for a frame. */
  stop(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
    this.last = NaN;
  }

  /** Draws now, after letting `seconds` pass. */
  draw(seconds = 0): void {
    const { backdrop, context, options } = this;
    const { width, height } = context.canvas;
    if (width === 0 || height === 0) return;
    checkSize("the canvas", width, height);
    this.drawing = true;
    try {
      // With time standing still, a cross-fade would never end.
      if (this.still && backdrop.fading) backdrop.seek(backdrop.time);
      backdrop.step(seconds);
      if (this.beforeDraw) {
        const ratio = options.transform.a;
        backdrop.setView(width / ratio, height / ratio, ratio);
        this.beforeDraw();
      }
      context.save();
      context.setTransform(1, 0, 0, 1, 0, 0);
      context.clearRect(0, 0, width, height);
      context.restore();
      backdrop.draw(context, options);
    } finally {
      this.drawing = false;
    }
  }

  private readonly frame = (stamp: number): void => {
    this.request = undefined;
    this.beforeFrame?.();
    const now = this.clock(stamp);
    const moving = !this.still && !this.backdrop.paused;
    const seconds = moving ? Math.min(Math.max((now - this.last) / 1000, 0), LONGEST_STEP) : 0;
    this.last = moving ? now : NaN;
    this.draw(seconds || 0);
    if (moving || this.restless) this.wake();
  };
}
