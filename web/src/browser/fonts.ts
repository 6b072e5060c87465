/** Font files, the page's web fonts and installed faces, in a page or a Worker. */

import type { Transfer } from "../platform.js";
import { download } from "./download.js";

const fontSet = () =>
  (typeof document === "undefined" ? (self as unknown as Document) : document).fonts;

/** The families that crankie has made, by the URL or the full name that each stands for. */
const families = new Map<string, string>();
let made = 0;

async function addFace(key: string, source: string | BufferSource): Promise<string> {
  const family = `crankie-${made++}`;
  fontSet().add(await new FontFace(family, source).load());
  families.set(key, family);
  return family;
}

/** Loads a font file, and gives the name of its family. */
export async function loadFont(url: string, transfer: Transfer): Promise<string> {
  if (families.has(url)) return families.get(url)!;
  const loading = addFace(url, await download(url, transfer));
  return loading.catch(() => Promise.reject(new Error(`${url}: not a font`)));
}

/** A canvas does not wait for a web font, and would draw in another one. */
export async function awaitFamily(family: string, style: string, text: string): Promise<boolean> {
  try {
    return (await fontSet().load(`${style} 16px ${JSON.stringify(family)}`, text)).length > 0;
  } catch {
    console.warn(`crankie: the page's font \`${family}\` did not load, so another replaces it`);
    return false;
  }
}

/** CSS finds a face by its full name only through `local()`. */
export async function findFace(fullName: string): Promise<string | undefined> {
  const source = `local(${JSON.stringify(fullName)})`;
  return families.get(fullName) ?? addFace(fullName, source).catch(() => undefined);
}
