/** Plays a backdrop on a canvas in a page, and follows its size, its visibility, and the page's scroll. */

import type { Backdrop } from "../backdrop.js";
import { checkSize } from "../limits.js";
import { Autoplay, type PlayOptions } from "../mounting/autoplay.js";

/** What a caller can say about a backdrop that plays by itself. */
export interface MountOptions extends PlayOptions {
  /** Whether the camera follows the page's scroll, or that of an `element`. */
  scroll?: boolean | ScrollOptions;
  /** Whether motion stops. Default: as `prefers-reduced-motion` says. */
  reducedMotion?: boolean;
}

/** How the camera follows a scroll. A layer with a `parallax` of 1 moves with the text. */
export interface ScrollOptions {
  /** What scrolls. Default: the page. */
  element?: Element;
  /** Whether scrolling down moves the camera to the right. */
  sideways?: boolean;
}

type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The 2D context of `canvas`. It throws if there is none to be had. */
export function contextOf(canvas: Canvas) {
  const context = (canvas as HTMLCanvasElement | null)?.getContext?.("2d");
  if (!context) throw new TypeError("`mount` takes a canvas that is free to be drawn on in 2D");
  return context;
}

/** Plays `backdrop` on `canvas` until it is disposed. */
export function play(backdrop: Backdrop, canvas: Canvas, options: MountOptions): void {
  const autoplay = new Autoplay(backdrop, contextOf(canvas), (stamp) => stamp);
  const stopping = new AbortController();
  const { signal } = stopping;
  backdrop.onDispose = () => {
    stopping.abort();
    autoplay.stop();
  };
  autoplay.pixelRatio = options.pixelRatio ?? 1;
  autoplay.still = options.reducedMotion ?? false;
  if ("style" in canvas) {
    followMotionPreference(autoplay, options, signal);
    followScroll(autoplay, backdrop, canvas, options, signal);
    followVisibility(autoplay, canvas, signal);
    followSize(autoplay, canvas, options, signal);
  } else {
    autoplay.restless = true;
    autoplay.draw();
  }
  autoplay.wake();
}

function followMotionPreference(
  autoplay: Autoplay,
  options: MountOptions,
  signal: AbortSignal,
): void {
  const preference = matchMedia("(prefers-reduced-motion: reduce)");
  const update = () => {
    autoplay.still = options.reducedMotion ?? preference.matches;
    autoplay.wake();
  };
  preference.addEventListener("change", update, { signal });
  update();
}

function followVisibility(
  autoplay: Autoplay,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): void {
  let onScreen = true;
  const update = () => {
    autoplay.hidden = document.hidden || !onScreen;
    autoplay.wake();
  };
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.pop()!.isIntersecting;
    update();
  });
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  document.addEventListener("visibilitychange", update, { signal });
  update();
}

function followScroll(
  autoplay: Autoplay,
  backdrop: Backdrop,
  canvas: HTMLCanvasElement,
  { scroll }: MountOptions,
  signal: AbortSignal,
): void {
  if (!scroll) return;
  const { element, sideways } = scroll === true ? ({} as ScrollOptions) : scroll;
  const visible: [number, number, number, number] = [0, 0, 0, 0];
  autoplay.beforeDraw = () => {
    // Parallax under a scroll is the very motion that the preference is about.
    if (autoplay.still) return;
    const units =
      backdrop.visibleRect(undefined, visible)[2] / (canvas.clientWidth || canvas.width);
    const x = (element?.scrollLeft ?? scrollX) * units;
    const y = (element?.scrollTop ?? scrollY) * units;
    backdrop.setCamera(sideways ? x + y : x, sideways ? 0 : y);
  };
  (element ?? window).addEventListener("scroll", autoplay.wake, { signal, passive: true });
}

function followSize(
  autoplay: Autoplay,
  canvas: HTMLCanvasElement,
  options: MountOptions,
  signal: AbortSignal,
): void {
  const style = getComputedStyle(canvas);
  let content: { width: number; height: number } | undefined;
  let ratio = NaN;
  const resize = (exact?: ResizeObserverSize) => {
    ratio = options.pixelRatio ?? devicePixelRatio;
    // Only the browser knows how it rounds, but it does not reckon with an emulated ratio.
    const pixels = (logical: number, known = NaN) =>
      Math.abs(known - logical * ratio) < 1 ? known : Math.round(logical * ratio);
    const padding = (a: string, b: string) => parseFloat(a) + parseFloat(b);
    const box = content ?? {
      width: canvas.clientWidth - padding(style.paddingLeft, style.paddingRight),
      height: canvas.clientHeight - padding(style.paddingTop, style.paddingBottom),
    };
    const width = pixels(box.width, exact?.inlineSize);
    const height = pixels(box.height, exact?.blockSize);
    // A canvas that is not laid out keeps the size that it was given.
    if (width > 0 && height > 0) {
      checkSize("the canvas", width, height);
      autoplay.pixelRatio = ratio;
      if (width !== canvas.width || height !== canvas.height) {
        keepLayout(canvas, style);
        Object.assign(canvas, { width, height });
      }
    }
  };
  const observer = new ResizeObserver(([entry]) => {
    content = entry!.contentRect;
    resize((entry!.devicePixelContentBoxSize as ResizeObserverSize[] | undefined)?.[0]);
    autoplay.draw();
    autoplay.wake();
  });
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());

  autoplay.beforeFrame = () => {
    if (ratio !== (options.pixelRatio ?? devicePixelRatio)) resize();
  };
  // A backdrop at rest must be woken to notice a new ratio.
  const followRatio = () => {
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", followRatio, { signal, once: true });
    autoplay.wake();
  };
  followRatio();
  resize();
  autoplay.draw();
}

/** A canvas that CSS gives no size is laid out by its pixels, and would grow with them for ever. */
function keepLayout({ style, width, height }: HTMLCanvasElement, computed: CSSStyleDeclaration) {
  if (style.contain === "size") return;
  if (computed.aspectRatio.startsWith("auto")) style.aspectRatio = `${width} / ${height}`;
  if (!CSS.supports("contain-intrinsic-size", "1px")) {
    style.maxWidth ||= computed.width;
    return;
  }
  style.contain = "size";
  style.containIntrinsicSize = `${width}px ${height}px`;
}
