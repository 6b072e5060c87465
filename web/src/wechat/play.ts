/** Plays a backdrop on a mini game's screen: at the window's size, and only while it shows. */

import type { Backdrop } from "../backdrop.js";
import { Autoplay, type PlayOptions } from "../mounting/autoplay.js";
import { canvasSurface, GL_ATTRIBUTES, glSurface } from "../mounting/surface.js";
import type { Canvas, Surface } from "../mounting/surface.js";
import type { Gl } from "../webgl/gl.js";
import { wechat } from "./platform.js";

/** Every phone has WebGL 1, but a canvas that the game has taken a 2D context of does not. */
function surfaceFor(canvas: Canvas, renderer: PlayOptions["renderer"]): Surface {
  const gl = renderer !== "2d" && canvas.getContext("webgl", GL_ATTRIBUTES);
  if (gl) return glSurface(canvas, gl as Gl);
  if (renderer === "webgl") throw new Error("this canvas gives no WebGL context");
  return canvasSurface(canvas);
}

/** Plays `backdrop` on `canvas`, and gives the function that stops it. */
export function play(backdrop: Backdrop, canvas: Canvas, options: PlayOptions): () => void {
  // WeChat does not say what an animation frame is given, so the time comes from `Date`.
  const autoplay = new Autoplay(backdrop, surfaceFor(canvas, options.renderer), Date.now);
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
  resize(wx.getWindowInfo());
  autoplay.wake();
  wx.onHide(hide);
  wx.onShow(show);
  wx.onWindowResize(resize);
  return () => {
    wx.offHide(hide);
    wx.offShow(show);
    wx.offWindowResize(resize);
    autoplay.stop();
  };
}
