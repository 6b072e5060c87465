/** Files, images and canvases in a WeChat mini game. */

import { claimedSize } from "../header.js";
import type { Drawable, Platform, Scratch } from "../platform.js";
import { checkUploaded, decodeImage, isAbsolute, isRemote, readFile, request } from "./files.js";

/** The canvases that are crankie's own to shrink. An image cannot be freed by hand. */
const made = new WeakSet<Drawable>();

/** A mini game. */
export const wechat: Platform & { folder: string } = {
  /** Where the package's WebAssembly files lie in the game. */
  folder: "crankie",
  textureLimit: 4096,
  // The 2D canvas of some phones lacks `lighter`, and a scene must not work on the developer's phone alone.
  adds: false,
  mayMakeCanvas: false,

  async instantiate(module, imports) {
    const path = this.locate(`${this.folder}/${module}.wasm`);
    try {
      const result: WXWebAssembly.Instance | { instance: WXWebAssembly.Instance } =
        await WXWebAssembly.instantiate(path, imports);
      return ("exports" in result ? result : (result as { instance: typeof result }).instance)
        .exports;
    } catch (cause) {
      const advice = "copy crankie's dist/wechat folder there, or name its place in `wasmFolder`";
      throw Object.assign(new Error(`${path}: ${String(cause)}; ${advice}`), { cause });
    }
  },

  locate(path, base = "") {
    if (isAbsolute(path)) return path;
    const [, root = "", folder = ""] = /^(\w+:\/\/[^/]*\/)?(.*\/)?/.exec(base) ?? [];
    const parts: string[] = [];
    for (const part of (path.startsWith("/") ? path : folder + path).split(/[/\\]/)) {
      if (part === "..") parts.pop();
      else if (part !== "." && part !== "") parts.push(part);
    }
    return root + parts.join("/");
  },

  async read(path, transfer) {
    checkUploaded(path);
    const bytes = await (isRemote(path) ? request(path, transfer) : readFile(path));
    transfer.meter(bytes.length, bytes);
    return bytes;
  },

  async open(source, transfer) {
    if (typeof source !== "string") {
      return { size: source as Drawable, decode: () => Promise.resolve(source as Drawable) };
    }
    checkUploaded(source);
    // Reading a remote image first would fetch it twice, and need the game to list its domain.
    const bytes = isRemote(source) ? undefined : await readFile(source).catch(() => undefined);
    if (bytes) transfer.meter(bytes.length, bytes);
    const damaged = () => {
      throw new Error(`${source}: it is cut off, or not an image that this phone reads`);
    };
    const decode = () => decodeImage(source).catch(bytes && damaged);
    return { size: bytes && claimedSize(bytes), bytes, decode };
  },

  loadFont(path) {
    checkUploaded(path);
    const family = wx.loadFont(path);
    return family ? Promise.resolve(family) : Promise.reject(new Error(`${path}: it did not load`));
  },

  canvas(width, height) {
    const canvas = wx.createCanvas();
    canvas.width = width;
    canvas.height = height;
    made.add(canvas);
    return canvas.getContext("2d") as Scratch;
  },

  freeze: (canvas) => canvas,

  release(image) {
    if (made.has(image)) image.width = image.height = 1;
  },

  assumedTransform(canvas) {
    // Games enlarge the screen's canvas by the pixel ratio, and scale the context to match.
    screenScale.a = screenScale.d = canvas.width / windowWidth(canvas.width);
    return screenScale;
  },
};

const screenScale = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
const lastAsked = { canvasWidth: NaN, windowWidth: NaN };

/** Asking WeChat is slow, so it is asked again only when the canvas has changed. */
function windowWidth(canvasWidth: number): number {
  if (lastAsked.canvasWidth !== canvasWidth) {
    lastAsked.canvasWidth = canvasWidth;
    lastAsked.windowWidth = wx.getWindowInfo().windowWidth;
  }
  return lastAsked.windowWidth;
}
