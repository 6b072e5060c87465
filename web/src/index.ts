/** Endless scrolling and parallax backgrounds on a canvas, in a page or a Worker. */

import type { Backdrop } from "./backdrop.js";
import { checkCameraOptions } from "./browser/camera.js";
import { browser, type Modules } from "./browser/platform.js";
import { MOUNT_OPTIONS, play, type MountOptions } from "./browser/play.js";
import type { Scene } from "./generated/scene.js";
import { loadOn } from "./loading/load.js";
import type { LoadOptions } from "./loading/options.js";
import { mountOn } from "./mounting/mount.js";
import { checkOptions } from "./options.js";

export type { ScrollOptions } from "./browser/camera.js";
export type { MountOptions } from "./browser/play.js";
export type { LoadOptions } from "./loading/options.js";
export type * from "./types.js";

/** Where the WebAssembly modules come from, for this load and all later ones. Default: downloads. */
export function setModules(modules: Modules): void {
  browser.modules = modules;
}

const loadHere = (scene: string | URL | Scene, options: LoadOptions) =>
  loadOn(browser, scene instanceof URL ? scene.href : scene, options);

/** Loads a scene and its art, for drawing inside your own loop. A failure names every bad URL. */
export async function load(
  scene: string | URL | Scene,
  options: LoadOptions = {},
): Promise<Backdrop> {
  // The options of a `mount` serve for the scenes that it fades to.
  checkOptions(options, MOUNT_OPTIONS);
  return loadHere(scene, options);
}

/** Loads a scene and plays it on `canvas`, at the canvas's size, until it is disposed. */
export async function mount(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  scene: string | URL | Scene,
  options: MountOptions = {},
): Promise<Backdrop> {
  if (typeof canvas?.getContext !== "function") throw new TypeError("`mount` takes a canvas");
  checkOptions(options, MOUNT_OPTIONS);
  checkCameraOptions(options);
  return mountOn(
    canvas,
    options,
    () => loadHere(scene, options),
    (backdrop) => play(backdrop, canvas, options),
  );
}
