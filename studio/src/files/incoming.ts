/** Reads what was dropped, picked or pasted: files, folders and zips. */

import { t } from "../words";
import {
  stem,
  stored,
  unused,
  type Entry,
  type Files,
  type StoredFile,
  type Unopened,
} from "./files";

const MAX_FILES = 20_000;
/** The engine's limit for the files of a scene. */
const MAX_BYTES = 2 ** 30;
/** Browsers show these, and crankie does not read them. */
const UNREAD_PICTURE = /\.(avif|heic|heif|jxl|tiff?)$/i;
const CLUTTER = /(^|\/)(\.|__MACOSX\/)|\.(mp[34]|m4a|wav|ogg|flac|mov|webm|pdf|exe)$/i;

/** It has to be called during the event. */
export async function entriesOfDrop(transfer: DataTransfer): Promise<Entry[]> {
  const roots = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!roots.some((root) => root.isDirectory)) return entriesOfList(transfer.files);
  const entries: Entry[] = [];
  for (const root of roots) await walk(root, entries);
  return entries;
}

export function entriesOfList(files: FileList): Entry[] {
  return Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
}

async function walk(entry: FileSystemEntry, entries: Entry[]): Promise<void> {
  if (entries.length > MAX_FILES || entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return void entries.push([entry.fullPath.slice(1), await file]);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const child of batch) await walk(child, entries);
  }
}

/** The files that may be of use, and the names of the pictures that are not. */
export async function takeIn(entries: Entry[]): Promise<{ files: Files; unread: string[] }> {
  const all: Entry<Unopened>[] = [];
  for (const [path, blob] of entries) {
    if (!/^[^/]*\.zip$/i.test(path)) all.push([path, blob]);
    else all.push(...(await entriesOfZip(path, blob)));
  }
  const kept = all.filter(([path]) => !CLUTTER.test(path));
  const bytes = kept.reduce((sum, [, blob]) => sum + blob.size, 0);
  if (kept.length > MAX_FILES || bytes > MAX_BYTES) throw new Error(t().tooMuch);

  const files = new Map<string, StoredFile>();
  for (const [path, file] of kept.filter(([path]) => !UNREAD_PICTURE.test(path))) {
    // A browser's `File` stops being readable once the artist saves over it.
    const blob = new Blob([await file.arrayBuffer()]);
    const folder = files.has(path) ? `${unused("more", (it) => files.has(`${it}/${path}`))}/` : "";
    files.set(folder + path, stored(blob));
  }
  return { files, unread: kept.flatMap(([path]) => (UNREAD_PICTURE.test(path) ? path : [])) };
}

/** They go into a folder named after the zip, unless they share one already. */
async function entriesOfZip(name: string, zip: Blob): Promise<Entry<Unopened>[]> {
  const kept: Entry<Unopened>[] = [];
  for await (const entry of (await import("./zip")).listZip(name, zip)) {
    if (!CLUTTER.test(entry[0]) && kept.push(entry) > MAX_FILES) break;
  }
  const [first, ...others] = new Set(kept.map(([path]) => /^[^/]*\//.exec(path)?.[0]));
  if (first && !others.length) return kept;
  return kept.map(([path, file]) => [`${stem(name)}/${path}`, file]);
}
