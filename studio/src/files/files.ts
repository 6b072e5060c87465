/** The files of a project, and their paths. */

import type { Bytes } from "../engine/protocol";

/** Its contents never change, so the `id` stands for them in the storage. */
export interface StoredFile {
  id: string;
  blob: Blob;
}

/** By their paths from the project's root, with `/`. */
export type Files = ReadonlyMap<string, StoredFile>;

/** A path, and what is there. */
export type Entry<Contents = Blob> = [string, Contents];

/** A file whose size is known before it is read or unpacked. */
export type Unopened = Pick<Blob, "size" | "arrayBuffer">;

/** `crypto.randomUUID` is missing on a site without HTTPS. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

export const stored = (blob: Blob): StoredFile => ({ id: newId(), blob });

/** `files`, and what a call to the engine has written. */
export function withOutputs(files: Files, outputs: Map<string, Bytes[]>): Files {
  const made = [...outputs].map(([path, pieces]) => [path, stored(new Blob(pieces))] as const);
  return made.length ? new Map([...files, ...made]) : files;
}

export const fileName = (path: string): string => path.replace(/^.*\//s, "");

export const stem = (path: string): string => fileName(path).replace(/(.)\.\w+$/, "$1");

/** The first of `name`, `name-2`, `name-3` and so on that is not taken. */
export function unused(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

/** Has the browser save a file. */
export function download(file: File): void {
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(file), file.name];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
