/** Files, images and canvases in a page or a Worker. */

import type { Drawable, ModuleName, Platform } from "../platform.js";
import { download } from "./download.js";
import { openImage } from "./images.js";

// Bundlers find assets only in this literal form.
const MODULES: Record<ModuleName, () => URL> = {
  crankie: () => new URL("./crankie.wasm", import.meta.url),
  toml: () => new URL("./toml.wasm", import.meta.url),
  atlas: () => new URL("./atlas.wasm", import.meta.url),
  "toml-atlas": () => new URL("./toml-atlas.wasm", import.meta.url),
};

let fonts = 0;
const families = new Map<string, string>();

/** A page or a Worker. */
export const browser: Platform = {
  textureLimit: 4096,
  adds: true,
  mayMakeCanvas: true,
  read: download,
  open: openImage,

  async instantiate(module, imports) {
    const bytes = await download(MODULES[module]().href);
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

  async loadFont(url, meter) {
    let family = families.get(url);
    if (family === undefined) {
      const face = new FontFace((family = `crankie-${fonts++}`), await download(url, meter));
      await face.load().catch(() => Promise.reject(new Error(`${url}: not a font`)));
      const scope = typeof document === "undefined" ? (self as unknown as Document) : document;
      scope.fonts.add(face);
      families.set(url, family);
    }
    return family;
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
