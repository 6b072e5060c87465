/** Endless scrolling and parallax backgrounds on a canvas, in a page or a Worker. */

import type { Backdrop } from "./backdrop.js";
import { contextOf, play, type MountOptions } from "./browser/play.js";
import { browser } from "./browser/platform.js";
import { loadOn } from "./loading/load.js";
import type { LoadOptions } from "./loading/options.js";
import { mountOn } from "./mounting/mount.js";
import type { Scene } from "./scene.js";

export type { MountOptions, ScrollOptions } from "./browser/play.js";
export type { LoadOptions } from "./loading/options.js";
export type * from "./types.js";

/** Loads a scene and its art, for drawing inside your own loop. A failure names every bad URL. */
export function load(scene: string | URL | Scene, options: LoadOptions = {}): Promise<Backdrop> {
  return loadOn(browser, scene instanceof URL ? scene.href : scene, options);
}

/** Loads a scene and plays it on `canvas`, at the canvas's size, until it is disposed. */
export async function mount(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  scene: string | URL | Scene,
  options: MountOptions = {},
): Promise<Backdrop> {
  contextOf(canvas);
  return mountOn(
    canvas,
    options,
    () => load(scene, options),
    (backdrop) => play(backdrop, canvas, options),
  );
}
