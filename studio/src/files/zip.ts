/** Zip files, in and out. */

import { BlobReader, BlobWriter, configure, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { language, t } from "../words";
import { MAX_BYTES, type Entry } from "./files";

configure({ useWebWorkers: false });

export async function unzip(zip: Blob): Promise<Entry[]> {
  const reader = new ZipReader(new BlobReader(zip));
  const files = (await reader.getEntries({ decodeText })).filter((entry) => !entry.directory);
  const bytes = files.reduce((sum, file) => sum + file.uncompressedSize, 0);
  if (bytes > MAX_BYTES) throw new Error(t().tooMuch);
  const entries: Entry[] = [];
  for (const file of files) {
    const parts = file.filename.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
    entries.push([parts.join("/"), await file.getData(new BlobWriter())]);
  }
  return entries;
}

/** Neither macOS nor a Chinese Windows says how its names are encoded. */
function decodeText(name: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(name);
  } catch {
    return language.value === "zh" ? new TextDecoder("gbk").decode(name) : undefined;
  }
}

/** Paths may start with `../`; the rest then lie that many folders deep. */
export async function zip(entries: Entry[]): Promise<Blob> {
  const climb = (path: string) => /^(\.\.\/)*/.exec(path)![0].length / 3;
  const depth = Math.max(...entries.map(([path]) => climb(path)));
  const writer = new ZipWriter(new BlobWriter("application/zip"), { level: 0 });
  for (const [path, blob] of entries) {
    const name = "scene/".repeat(depth - climb(path)) + path.slice(3 * climb(path));
    await writer.add(name, new BlobReader(blob));
  }
  return writer.close();
}
