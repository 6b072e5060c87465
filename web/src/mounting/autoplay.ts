/** Plays a backdrop by itself on a canvas, and rests whenever there is nothing new to show. */

import type { Backdrop } from "../backdrop.js";
import { checkSize } from "../limits.js";
import { LOAD_OPTIONS, type LoadOptions } from "../loading/options.js";
import type { Surface } from "./surface.js";

/** A longer gap between frames is a stall, after which the scene goes on from where it was. */
const MAX_STEP = 0.25;

/** What a caller can say about a backdrop that plays by itself, on any platform. */
export interface PlayOptions extends LoadOptions {
  /** Device pixels to a logical pixel. Default: the screen's. */
  pixelRatio?: number;
  /** What draws. Default: WebGL, unless the canvas, the device or an unreadable image rules it out. */
  renderer?: "webgl" | "2d";
}

/** @internal */
export const PLAY_OPTIONS = [...LOAD_OPTIONS, "pixelRatio", "renderer"];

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
  /** Draws a frame on the cleared surface, in place of the plain draw. */
  compose: ((ratio: number, seconds: number) => void) | undefined;

  private readonly options = { transform: { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 } };
  private request: number | undefined;
  private drawing = false;
  /** The time of the last frame in milliseconds, or NaN after a rest. */
  private last = NaN;

  /** `clock` turns the argument of an animation frame into milliseconds. */
  constructor(
    readonly backdrop: Backdrop,
    readonly surface: Surface,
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
    if (this.hidden) this.rest();
    else if (!this.drawing) this.request ??= requestAnimationFrame(this.frame);
  };

  /** Stops for good. */
  stop(): void {
    this.backdrop.onChange = undefined;
    this.hidden = true;
    this.rest();
  }

  private rest(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
    this.last = NaN;
  }

  /** Draws now, after letting `seconds` pass. */
  draw(seconds = 0): void {
    const { backdrop, surface, options } = this;
    const { width, height } = surface.canvas;
    if (width === 0 || height === 0) return;
    checkSize("the canvas", width, height);
    this.drawing = true;
    try {
      // With time standing still, a cross-fade or a ramp would never end.
      if (this.still && (backdrop.fading || backdrop.hasRamped)) backdrop.seek(backdrop.time);
      backdrop.step(seconds);
      surface.clear();
      if (this.compose) this.compose(options.transform.a, seconds);
      else surface.draw(backdrop, options);
    } finally {
      this.drawing = false;
    }
    if (backdrop.isSettling) this.wake();
  }

  private readonly frame = (stamp: number): void => {
    this.request = undefined;
    this.beforeFrame?.();
    const now = this.clock(stamp);
    const moving = !this.still && !this.backdrop.paused;
    const seconds = moving ? Math.min(Math.max((now - this.last) / 1000, 0), MAX_STEP) : 0;
    this.last = moving ? now : NaN;
    this.draw(seconds || 0);
    if (moving || this.restless) this.wake();
  };
}
