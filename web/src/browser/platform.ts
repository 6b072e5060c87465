/** Files, images and canvases in a page or a Worker. */

import { checkSize } from "../loading/files.js";
import { MissingFile, type Drawable, type ModuleName, type Platform } from "../platform.js";

// Bundlers find assets only in this literal form.
const MODULES: Record<ModuleName, () => URL> = {
  crankie: () => new URL("./crankie.wasm", import.meta.url),
  toml: () => new URL("./toml.wasm", import.meta.url),
  atlas: () => new URL("./atlas.wasm", import.meta.url),
  "toml-atlas": () => new URL("./toml-atlas.wasm", import.meta.url),
};

/** A request that got no answer that may be read: the network failed, or CORS forbade it. */
class Unanswered extends Error {}

const PNG_SIGNATURE = 0x89504e47;

const shown = (url: string) => (url.startsWith("data:") ? "data:…" : url);

async function download(url: string): Promise<Blob> {
  const unanswered = (cause: unknown): never => {
    throw new Unanswered(`${shown(url)}: ${String(cause)}`);
  };
  const response = await fetch(url).catch(unanswered);
  if (!response.ok) {
    const Failure = response.status === 404 ? MissingFile : Error;
    throw new Failure(`${url}: HTTP ${response.status}`);
  }
  const blob = await response.blob().catch(unanswered);
  // Development servers answer any path with the site's page.
  if (blob.type.startsWith("text/html") && /^\s*</.test(await blob.slice(0, 64).text())) {
    throw new MissingFile(`${url}: the server sent a web page in its place`);
  }
  return blob;
}

async function read(url: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await download(url)).arrayBuffer());
}

async function decodeElement(url: string): Promise<ImageBitmap> {
  const image = new Image();
  image.src = url;
  await image.decode();
  return createImageBitmap(image);
}

/** Colour profiles are ignored, as on every other host. */
const decodeBlob = (blob: ImageBitmapSource) =>
  createImageBitmap(blob, { colorSpaceConversion: "none", premultiplyAlpha: "premultiply" });

async function decodeUrl(url: string): Promise<ImageBitmap> {
  let blob;
  try {
    blob = await download(url);
  } catch (error) {
    // Only an element shows the images of another site that sends no CORS headers.
    if (!(error instanceof Unanswered)) throw error;
    return decodeElement(url).catch(() => Promise.reject(error));
  }
  // A short PNG file can hold gigabytes of pixels, so its header is checked first.
  const header = new DataView(await blob.slice(0, 24).arrayBuffer());
  if (header.byteLength === 24 && header.getUint32(0) === PNG_SIGNATURE) {
    checkSize(shown(url), header.getUint32(16), header.getUint32(20));
  }
  return (blob.type.includes("svg") ? decodeElement(url) : decodeBlob(blob)).catch(() =>
    Promise.reject(new Error(`${shown(url)}: not an image that this browser reads`)),
  );
}

let fonts = 0;
const families = new Map<string, string>();

/** A page or a Worker. */
export const browser: Platform = {
  textureLimit: 4096,
  adds: true,
  mayMakeCanvas: true,
  read,

  async instantiate(module, imports) {
    const bytes = await read(MODULES[module]().href);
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

  async decode(source) {
    if (typeof source === "string" || source instanceof URL) return decodeUrl(String(source));
    if ("decode" in source) await (source as HTMLImageElement).decode();
    // A copy, so that the caller may change or close its own.
    return decodeBlob(source as ImageBitmapSource);
  },

  async loadFont(url) {
    let family = families.get(url);
    if (family === undefined) {
      const face = new FontFace((family = `crankie-${fonts++}`), await read(url));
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
