/** Endless scrolling and parallax backgrounds in a WeChat mini game. */

import type { Backdrop } from "./backdrop.js";
import { loadOn } from "./loading/load.js";
import type { LoadOptions as CommonLoadOptions } from "./loading/options.js";
import { mountOn } from "./mounting.js";
import type { Context } from "./platform.js";
import { Player, type PlayOptions } from "./player.js";
import type { Scene } from "./scene.js";
import { wechat } from "./wechat/platform.js";

export type * from "./types.js";

/** What a caller can say about a load. */
export interface LoadOptions extends CommonLoadOptions {
  /** The folder of the game that holds `crankie.wasm`. Default: `crankie`. */
  wasmFolder?: string;
}

/** What a caller can say about a backdrop that plays by itself. */
export interface MountOptions extends LoadOptions, PlayOptions {}

/** What `wx.createCanvas()` gives. */
export interface Canvas {
  width: number;
  height: number;
  getContext(kind: "2d"): unknown;
}

/** Loads a scene and its art, for drawing inside your own loop. A failure names every bad path. */
export function load(scene: string | Scene, options: LoadOptions = {}): Promise<Backdrop> {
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
  return mountOn(canvas, load(scene, options), (backdrop) => play(backdrop, canvas, options));
}

function play(backdrop: Backdrop, canvas: Canvas, options: MountOptions): void {
  const context = canvas.getContext("2d") as Context;
  // WeChat does not say what an animation frame is given, so the time comes from `Date`.
  const player = new Player(backdrop, context, Date.now);
  const resize = (size: { windowWidth: number; windowHeight: number }) => {
    const { windowWidth, windowHeight } = size;
    const wanted = options.pixelRatio ?? wx.getWindowInfo().pixelRatio;
    const ratio = Math.min(wanted, wechat.textureLimit / Math.max(windowWidth, windowHeight));
    canvas.width = Math.round(windowWidth * ratio);
    canvas.height = Math.round(windowHeight * ratio);
    player.pixelRatio = ratio;
    player.draw();
  };
  const setHidden = (hidden: boolean) => () => {
    player.hidden = hidden;
    player.wake();
  };
  const [hide, show] = [setHidden(true), setHidden(false)];
  wx.onHide(hide);
  wx.onShow(show);
  wx.onWindowResize(resize);
  backdrop.onDispose = () => {
    wx.offHide(hide);
    wx.offShow(show);
    wx.offWindowResize(resize);
    player.stop();
  };
  resize(wx.getWindowInfo());
  player.wake();
}
