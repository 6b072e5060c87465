/** Endless scrolling and parallax backgrounds in a WeChat mini game. */

import type { Backdrop } from "./backdrop.js";
import type { Scene } from "./generated/scene.js";
import { loadOn } from "./loading/load.js";
import type { LoadOptions as CommonLoadOptions } from "./loading/options.js";
import { PLAY_OPTIONS, type PlayOptions } from "./mounting/autoplay.js";
import { mountOn } from "./mounting/mount.js";
import type { Canvas } from "./mounting/surface.js";
import { checkOptions } from "./options.js";
import { wechat } from "./wechat/platform.js";
import { play } from "./wechat/play.js";

export type * from "./types.js";
export type { Canvas };

/** What a caller can say about a load. */
export interface LoadOptions extends CommonLoadOptions {
  /** The folder of the game that holds `crankie.wasm`. Default: `crankie`. */
  wasmFolder?: string;
}

/** What a caller can say about a backdrop that plays by itself. */
export interface MountOptions extends LoadOptions, PlayOptions {}

const OPTIONS = [...PLAY_OPTIONS, "wasmFolder"];

/** Loads a scene and its art, for drawing inside your own loop. A failure names every bad path. */
export async function load(scene: string | Scene, options: LoadOptions = {}): Promise<Backdrop> {
  checkOptions(options, OPTIONS);
  wechat.folder = options.wasmFolder ?? wechat.folder;
  return loadOn(wechat, scene, options);
}

/** Loads a scene and plays it on the screen's canvas, at the window's size, until it is disposed. */
export function mount(
  canvas: Canvas,
  scene: string | Scene,
  options: MountOptions = {},
): Promise<Backdrop> {
  wechat.mayMakeCanvas = true;
  return mountOn(
    canvas,
    options,
    () => load(scene, options),
    (backdrop) => play(backdrop, canvas, options),
  );
}
