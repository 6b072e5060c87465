/** Zip files, in and out. */

import { BlobReader, BlobWriter, configure, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { language, t } from "../words";
import type { Entry, Unopened } from "./files";

configure({ useWebWorkers: false });

/** Lists its files, each of which is unpacked only when it is read. */
export async function* listZip(name: string, zip: Blob): AsyncGenerator<Entry<Unopened>> {
  const refuse = (cause: unknown) => {
    throw new Error(t().unreadZip(name), { cause });
  };
  const reader = new ZipReader(new BlobReader(zip), { checkCrc32: true });
  try {
    for await (const file of reader.getEntriesGenerator({ decodeText })) {
      if (file.directory) continue;
      const parts = file.filename.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
      const arrayBuffer = () => file.arrayBuffer().catch(refuse);
      yield [parts.join("/"), { size: file.uncompressedSize, arrayBuffer }];
    }
  } catch (cause) {
    refuse(cause);
  }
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
