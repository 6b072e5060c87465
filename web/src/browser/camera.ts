/** Moves a mounted backdrop's camera with the scroll, the pointer and the phone. */

import type { Autoplay } from "../mounting/autoplay.js";
import { checkOptions } from "../options.js";
import { Lean } from "./lean.js";
import { ScrollTracker, type ScrollOptions } from "./scroll.js";

export type { ScrollOptions };

/** What moves the camera. All of it adds to `setCamera`, and rests under reduced motion. */
export interface CameraOptions {
  /** Whether the camera follows the page's scroll, or that of an `element`. */
  scroll?: boolean | ScrollOptions;
  /** The camera leans toward the pointer by up to this many scene units. */
  pointer?: number;
  /** The camera leans with the phone by up to this many scene units. */
  tilt?: number;
}

/** A lean enlarges the view by up to this factor, to keep the edges of layers out of sight. */
const MAX_OVERSCAN = 2;

/** @internal Refuses what makes no sense, before anything is loaded. */
export function checkCameraOptions(options: CameraOptions): void {
  if (typeof options.scroll === "object") checkOptions(options.scroll, ["element", "sideways"]);
  for (const name of ["pointer", "tilt"] as const) {
    if (Number.isFinite(options[name] ?? 0)) continue;
    throw new TypeError(`\`${name}\` takes a number of scene units, not ${options[name]}`);
  }
}

/** @internal */
export function followCamera(
  autoplay: Autoplay,
  canvas: HTMLCanvasElement,
  { scroll, pointer, tilt }: CameraOptions,
  signal: AbortSignal,
): void {
  const { backdrop, surface, wake } = autoplay;
  backdrop.setCameraOffset(0, 0);
  if (!scroll && !pointer && !tilt) return;
  const lean = new Lean(canvas, pointer ?? 0, tilt ?? 0, wake, signal);
  const tracker = scroll && new ScrollTracker(canvas, scroll === true ? {} : scroll);
  if (tracker) addEventListener("scroll", wake, { signal, passive: true, capture: true });
  // A scroll inside a shadow root does not reach the window.
  (scroll as ScrollOptions)?.element?.addEventListener("scroll", wake, { signal, passive: true });
  const transform = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
  const area = { width: 0, height: 0, transform };

  /** Sets a view that is `factor` times the canvas, about its middle. */
  function enlarge(ratio: number, factor: number): void {
    const [width, height] = [canvas.width, canvas.height];
    const margin = (side: number) => Math.ceil((side * (factor - 1)) / 2);
    [transform.e, transform.f] = [-margin(width), -margin(height)];
    transform.a = transform.d = ratio * factor;
    area.width = (width - 2 * transform.e) / transform.a;
    area.height = (height - 2 * transform.f) / transform.a;
    backdrop.setView(area.width, area.height, transform.a);
  }

  /** Sets the camera for text that has moved by `x` and `y` CSS pixels. */
  function aim(x: number, y: number): void {
    const toView = canvas.width / (canvas.clientWidth || canvas.width) / transform.a;
    const [from, to] = [backdrop.fromScreen(0, 0), backdrop.fromScreen(x * toView, y * toView)];
    backdrop.setCameraOffset(to[0] - from[0] + lean.offset[0], to[1] - from[1] + lean.offset[1]);
  }

  autoplay.compose = (ratio, seconds) => {
    backdrop.setCameraOffset(0, 0);
    enlarge(ratio, 1);
    // Parallax under a scroll is the very motion that the preference is about.
    if (autoplay.still) return surface.draw(backdrop, area);
    if (lean.reach) {
      lean.update(backdrop.paused ? Infinity : seconds);
      const [, , across, down] = backdrop.visibleRect();
      const share = (2 * lean.reach * backdrop.maxParallax) / Math.min(across, down);
      enlarge(ratio, 1 / Math.max(1 - share, 1 / MAX_OVERSCAN));
    }
    if (!tracker) return (aim(0, 0), surface.draw(backdrop, area));
    tracker.update();
    const [x, y] = tracker.passed;
    const pixels = canvas.height / (canvas.clientHeight || canvas.height);
    const hidden = Math.min(Math.round(tracker.hidden * pixels), canvas.height);
    aim(x, y);
    if (!hidden) return surface.draw(backdrop, area);
    // What shows of the canvas is a window on a view that stays on the screen, as a fixed one does.
    // The rest is drawn too, since a phone scrolls it back into sight ahead of the next frame.
    surface.draw(backdrop, area, [0, hidden]);
    aim(x, y + hidden / pixels);
    transform.f += hidden;
    surface.draw(backdrop, area, [hidden, canvas.height]);
  };
}
