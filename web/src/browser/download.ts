/** Fetches a file, and stops as soon as it is too long or no longer wanted. */

import { MissingFile, shown, STALL_TIME, type Transfer } from "../platform.js";

/** A request that got no answer that may be read: the network failed, or CORS forbade it. */
export class Unanswered extends Error {}

/** When each URL that is being fetched was last heard from. */
const lastHeard = new Map<string, number>();

/** The bytes at `url`. */
export async function download(url: string, transfer: Transfer): Promise<Uint8Array<ArrayBuffer>> {
  const stopping = new AbortController();
  const { signal } = stopping;
  transfer.cancelled.catch(() => stopping.abort());
  const unanswered = (cause: unknown): never => {
    throw new (signal.aborted ? Error : Unanswered)(`${shown(url)}: ${String(cause)}`);
  };
  // Chromium's cache holds a request back behind an earlier one for the same URL.
  const isStalled = performance.now() - (lastHeard.get(url) ?? Infinity) > STALL_TIME;
  const chunks: Uint8Array[] = [];
  let length = 0;
  let type: string;
  try {
    lastHeard.set(url, performance.now());
    const request = fetch(url, { signal, cache: isStalled ? "no-store" : "default" });
    const { ok, status, headers, body } = await request.catch(unanswered);
    if (!ok) throw new (status === 404 ? MissingFile : Error)(`${url}: HTTP ${status}`);
    type = headers.get("content-type") ?? "";
    const reader = body?.getReader();
    for (let chunk; (chunk = (await reader?.read().catch(unanswered))?.value);) {
      lastHeard.set(url, performance.now());
      chunks.push(chunk);
      length += chunk.length;
      transfer.meter(Math.max(length, Number(headers.get("content-length")) || 0), chunks[0]);
    }
  } catch (error) {
    stopping.abort();
    throw error;
  } finally {
    lastHeard.delete(url);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);

  // Development servers answer any path with the site's page.
  if (/^text\/html/i.test(type) && /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new MissingFile(`${url}: the server sent a web page in its place`);
  }
  return bytes;
}
