/** Plays a backdrop on a mini game's screen: at the window's size, and only while it shows. */

import type { Backdrop } from "../backdrop.js";
import { Autoplay, type PlayOptions } from "../mounting/autoplay.js";
import type { Context } from "../platform.js";
import { wechat } from "./platform.js";

/** What `wx.createCanvas()` gives. */
export interface Canvas {
  /** In device pixels. */
  width: number;
  /** In device pixels. */
  height: number;
  /** Its 2D context. */
  getContext(kind: "2d"): unknown;
}

/** Plays `backdrop` on `canvas` until it is disposed. */
export function play(backdrop: Backdrop, canvas: Canvas, options: PlayOptions): void {
  const context = canvas.getContext("2d") as Context;
  // WeChat does not say what an animation frame is given, so the time comes from `Date`.
  const autoplay = new Autoplay(backdrop, context, Date.now);
  const resize = (size: { windowWidth: number; windowHeight: number }) => {
    const { windowWidth, windowHeight } = size;
    const wanted = options.pixelRatio ?? wx.getWindowInfo().pixelRatio;
    const ratio = Math.min(wanted, wechat.textureLimit / Math.max(windowWidth, windowHeight));
    canvas.width = Math.round(windowWidth * ratio);
    canvas.height = Math.round(windowHeight * ratio);
    autoplay.pixelRatio = ratio;
    autoplay.draw();
  };
  const setHidden = (hidden: boolean) => () => {
    autoplay.hidden = hidden;
    autoplay.wake();
  };
  const [hide, show] = [setHidden(true), setHidden(false)];
  wx.onHide(hide);
  wx.onShow(show);
  wx.onWindowResize(resize);
  backdrop.onDispose = () => {
    wx.offHide(hide);
    wx.offShow(show);
    wx.offWindowResize(resize);
    autoplay.stop();
  };
  resize(wx.getWindowInfo());
  autoplay.wake();
}
