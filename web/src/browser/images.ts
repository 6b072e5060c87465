/** Images in a page or a Worker: first their size, and only then their pixels. */

import { claimedSize } from "../header.js";
import {
  shown,
  type Animation,
  type Copying,
  type Header,
  type OpenedImage,
  type RowVisitor,
  type Size,
  type Transfer,
} from "../platform.js";
import { download, Unanswered } from "./download.js";

/** Opens the image at a URL, or one that the caller has handed over. */
export async function openImage(source: string | object, transfer: Transfer): Promise<OpenedImage> {
  if (typeof source === "string" || source instanceof URL) return openUrl(String(source), transfer);
  if (source instanceof Blob) {
    transfer.meter(source.size);
    const bytes = new Uint8Array(await source.arrayBuffer());
    return { ...opened(source, claimedSize(bytes)), bytes };
  }
  if ("naturalWidth" in source) return openElement(source as HTMLImageElement);
  return opened(source as ImageBitmap, (source as Size).width ? (source as Size) : undefined);
}

async function openUrl(url: string, transfer: Transfer): Promise<OpenedImage> {
  const asElement = async (crossOrigin: string | null) =>
    openElement(Object.assign(new Image(), { crossOrigin, src: url }));
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = await download(url, transfer);
  } catch (error) {
    // Only an element shows the images of another site that sends no CORS headers.
    if (!(error instanceof Unanswered)) throw error;
    return asElement(null).catch(() => Promise.reject(error));
  }
  const claimed = claimedSize(bytes);
  const asFile = () => opened(new Blob([bytes]), claimed);
  // An element knows the size of any other format, and alone reads SVG. A Worker has none.
  const { size, decode } = claimed ? asFile() : await asElement("anonymous").catch(asFile);
  return { size, bytes, decode: () => decode().catch(unreadable(shown(url))) };
}

/** An element that has loaded knows its size, and has decoded nothing yet. */
async function openElement(image: HTMLImageElement): Promise<OpenedImage> {
  if (!image.complete) {
    await new Promise((settle) => {
      image.addEventListener("load", settle);
      image.addEventListener("error", settle);
    });
  }
  if (!image.naturalWidth) throw new Error(`${shown(image.src)}: it did not load`);
  return opened(image, { width: image.naturalWidth, height: image.naturalHeight });
}

const unreadable = (what: string) => (): never => {
  throw new Error(`${what}: it is cut off, or not an image that this browser reads`);
};

/** It is a copy, so that a caller may close its own. Its colours are those that `<img>` shows. */
const toBitmap = (source: ImageBitmapSource) =>
  createImageBitmap(source, { premultiplyAlpha: "premultiply" });

const opened = (source: ImageBitmapSource, size?: Header): OpenedImage => ({
  size,
  decode: () => toBitmap(source),
});

/** Only a `VideoFrame` gives texels as they lie. Not every browser has one, or allows it every image. */
export async function copyRows(image: Size, rows: number, visit: RowVisitor): Promise<Copying> {
  const { width, height } = image;
  let frame: (VideoFrame & { rotation?: number; flip?: boolean }) | undefined;
  try {
    frame = new VideoFrame(image as ImageBitmap, { timestamp: 0 });
    if (/X$/.test(frame.format!)) return "opaque";
    if (!/^(RGB|BGR)A$/.test(frame.format!) || frame.rotation || frame.flip) return "refused";
    const texels = new Int32Array(width * Math.min(rows, height));
    for (let y = 0; y < height; y += rows) {
      const rect = { x: 0, y, width, height: Math.min(rows, height - y) };
      await frame.copyTo(texels, { rect });
      visit(texels.subarray(0, width * rect.height), y);
    }
    return "copied";
  } catch {
    return "refused";
  } finally {
    frame?.close();
  }
}

/** Only a secure page has an `ImageDecoder`, and not in every browser. */
export async function openAnimation(data: Uint8Array, type: string, what: string) {
  if (typeof ImageDecoder === "undefined" || !(await ImageDecoder.isTypeSupported(type))) return;
  const decoder = new ImageDecoder({ data, type, preferAnimation: true });
  await Promise.all([decoder.tracks.ready, decoder.completed]).catch(unreadable(what));
  const { frameCount } = decoder.tracks.selectedTrack ?? unreadable(what)();
  let frameIndex = 0;
  const next = async () => {
    const { image } = await decoder.decode({ frameIndex }).catch(unreadable(what));
    try {
      const seconds = (image.duration ?? 0) / 1e6;
      // So `<img>` plays it.
      return { image: await toBitmap(image), seconds: seconds > 0.01 ? seconds : 0.1 };
    } finally {
      image.close();
      if (++frameIndex === frameCount) decoder.close();
    }
  };
  return { frameCount, next } satisfies Animation;
}
