/** Files, images and canvases in a page or a Worker. */

import { parse } from "smol-toml";
import type { Drawable, ModuleName, Platform } from "../platform.js";
import { download } from "./download.js";
import { awaitFamily, findFace, loadFont } from "./fonts.js";
import { copyRows, openAnimation, openImage } from "./images.js";
import { moduleUrl } from "./module-url.js";

/** Gives the bytes of a WebAssembly module. */
export type Modules = (name: ModuleName) => Promise<BufferSource>;

/** A page or a Worker. */
export const browser: Platform & { modules?: Modules } = {
  textureLimit: 4096,
  adds: true,
  mayMakeCanvas: true,
  read: download,
  open: openImage,
  openAnimation,
  copyRows,
  loadFont,
  awaitFamily,
  findFace,
  parseToml: parse,

  async instantiate(module, imports, transfer) {
    const bytes = await (this.modules?.(module) ?? download(await moduleUrl(module), transfer));
    return (await WebAssembly.instantiate(bytes, imports)).instance.exports;
  },

  locate(path, base) {
    const here = typeof document === "undefined" ? location.href : document.baseURI;
    // Beside a scene, a relative path is a file's name, in which # and % stand for themselves.
    const isName = base !== undefined && !/^(\/|[a-z][a-z\d+.-]+:)/i.test(path);
    const url = isName ? path.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent) : path;
    // Nothing is relative to a data: or blob: URL, such as that of an inlined scene or Worker.
    const root = [base, here].find((root) => root && !/^(data|blob|about):/.test(root));
    return new URL(url, root ?? (location.origin === "null" ? undefined : location.origin)).href;
  },

  canvas(width, height, live) {
    // In main memory, a picture is quick to read and outlives a lost GPU context.
    const options = { willReadFrequently: !live };
    const context = new OffscreenCanvas(width, height).getContext("2d", options);
    if (!context) throw new Error(`the browser has no memory for a ${width}×${height} canvas`);
    return context;
  },

  freeze(canvas) {
    const bitmap = (canvas as OffscreenCanvas).transferToImageBitmap();
    canvas.width = 0;
    return bitmap;
  },

  release(image: Drawable) {
    if (image instanceof ImageBitmap) image.close();
    else image.width = 0;
  },
};
