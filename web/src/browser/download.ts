/** Fetches a file, and stops as soon as it is too long. */

import { MissingFile, shown, type Meter } from "../platform.js";

/** A request that got no answer that may be read: the network failed, or CORS forbade it. */
export class Unanswered extends Error {}

/** The bytes at `url`. */
export async function download(url: string, meter?: Meter): Promise<Uint8Array<ArrayBuffer>> {
  const unanswered = (cause: unknown): never => {
    throw new Unanswered(`${shown(url)}: ${String(cause)}`);
  };
  const { ok, status, headers, body } = await fetch(url).catch(unanswered);
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    if (!ok) throw new (status === 404 ? MissingFile : Error)(`${url}: HTTP ${status}`);
    for (let chunk; (chunk = (await reader?.read().catch(unanswered))?.value);) {
      chunks.push(chunk);
      length += chunk.length;
      meter?.(Math.max(length, Number(headers.get("content-length")) || 0), chunks[0]);
    }
  } finally {
    reader?.cancel().catch(() => undefined);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);

  const type = headers.get("content-type") ?? "";
  // Development servers answer any path with the site's page.
  if (/^text\/html/i.test(type) && /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new MissingFile(`${url}: the server sent a web page in its place`);
  }
  return bytes;
}
