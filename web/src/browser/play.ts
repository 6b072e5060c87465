/** Plays a backdrop on a canvas in a page, and follows its size, its visibility and its reader. */

import type { Backdrop } from "../backdrop.js";
import { Autoplay, PLAY_OPTIONS, type PlayOptions } from "../mounting/autoplay.js";
import { followCamera, type CameraOptions } from "./camera.js";
import { followSize } from "./sizing.js";
import { surfaceFor } from "./surfaces.js";

/** What a caller can say about a backdrop that plays by itself. */
export interface MountOptions extends PlayOptions, CameraOptions {
  /** Whether motion stops. Default: as `prefers-reduced-motion` says. */
  reducedMotion?: boolean;
}

/** @internal */
export const MOUNT_OPTIONS = [...PLAY_OPTIONS, "scroll", "pointer", "tilt", "reducedMotion"];

/** Plays `backdrop` on `canvas`, and gives the function that stops it. */
export function play(
  backdrop: Backdrop,
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options: MountOptions,
): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  const surface = surfaceFor(canvas, backdrop, options.renderer, signal);
  const autoplay = new Autoplay(backdrop, surface, (stamp) => stamp);
  signal.addEventListener("abort", () => autoplay.stop());
  canvas.addEventListener("webglcontextrestored", autoplay.wake, { signal });
  autoplay.pixelRatio = options.pixelRatio ?? 1;
  autoplay.still = options.reducedMotion ?? false;
  try {
    if ("style" in canvas) {
      followMotionPreference(autoplay, options, signal);
      followCamera(autoplay, canvas, options, signal);
      followVisibility(autoplay, canvas, signal);
      followSize(autoplay, canvas, options.pixelRatio, signal);
    } else {
      autoplay.restless = true;
      autoplay.draw();
    }
  } catch (error) {
    stopping.abort();
    throw error;
  }
  autoplay.wake();
  return () => stopping.abort();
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
