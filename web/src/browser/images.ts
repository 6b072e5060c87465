/** Images in a page or a Worker: first their size, and only then their pixels. */

import { claimedSize } from "../header.js";
import { shown, type Header, type Meter, type OpenedImage, type Size } from "../platform.js";
import { download, Unanswered } from "./download.js";

/** Opens the image at a URL, or one that the caller has handed over. */
export async function openImage(source: string | object, meter: Meter): Promise<OpenedImage> {
  if (typeof source === "string" || source instanceof URL) return openUrl(String(source), meter);
  if (source instanceof Blob) {
    meter(source.size);
    return opened(source, claimedSize(new Uint8Array(await source.arrayBuffer())));
  }
  if ("naturalWidth" in source) return openElement(source as HTMLImageElement);
  return opened(source as ImageBitmap, (source as Size).width ? (source as Size) : undefined);
}

async function openUrl(url: string, meter: Meter): Promise<OpenedImage> {
  const asElement = async (crossOrigin: string | null) =>
    openElement(Object.assign(new Image(), { crossOrigin, src: url }));
  const unreadable = () => {
    throw new Error(`${shown(url)}: it is cut off, or not an image that this browser reads`);
  };
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = await download(url, meter);
  } catch (error) {
    // Only an element shows the images of another site that sends no CORS headers.
    if (!(error instanceof Unanswered)) throw error;
    return asElement(null).catch(() => Promise.reject(error));
  }
  const claimed = claimedSize(bytes);
  const asFile = () => opened(new Blob([bytes]), claimed);
  // An element knows the size of any other format, and alone reads SVG. A Worker has none.
  const { size, decode } = claimed ? asFile() : await asElement("anonymous").catch(asFile);
  return { size, decode: () => decode().catch(unreadable) };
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

/** It decodes a copy, so that a caller may close its own. Every host ignores colour profiles. */
const opened = (source: ImageBitmapSource, size?: Header): OpenedImage => ({
  size,
  decode: () =>
    createImageBitmap(source, { colorSpaceConversion: "none", premultiplyAlpha: "premultiply" }),
});
