/** The reader modules: TOML, atlases, and messages that point into a scene file. */

import { MissingFile, type Platform } from "../platform.js";
import type { Pointer, Reader } from "../wasm/abi.js";
import { instanceOf, type Instance } from "../wasm/instance.js";
import { fromUtf16 } from "../wasm/utf8.js";
import type { Files } from "./files.js";
import type { Picture } from "./picture.js";
import type { SceneFile } from "./scene-file.js";

/** A scene whose pictures are all found. `crankie_loader_resolve` describes the form. */
export interface Resolved {
  scene: unknown;
  cuts: [page: number, ...cut: number[]][];
  sprites: [name: string, density: number, frames: [cut: number, seconds: number][]][];
  pages: Picture[];
}

/** `CrankieFileKind`. */
const ATLAS = 0;

/** The smallest reader that can take `file`. */
export function readerFor(platform: Platform, file: SceneFile): Promise<Instance<Reader>> {
  const withAtlases = file.isToml ? "toml-atlas" : "atlas";
  return instanceOf(platform, file.mayHaveAtlases ? withAtlases : "toml");
}

/** Reads a scene and all that it names, or reports everything that is wrong with them. */
export async function resolve(wasm: Instance<Reader>, file: SceneFile, files: Files) {
  const { call } = wasm;
  const open = (at: Pointer) =>
    call.crankie_loader_new(wasm.string(file.name), at, file.bytes.length);
  const loader = wasm.check(wasm.lend(file.bytes, open));
  const pages: Picture[] = [];
  const absences: string[] = [];

  async function answer(path: string, kind: number, premultiplied: boolean): Promise<void> {
    try {
      if (kind === ATLAS) {
        const bytes = fromUtf16(await files.description(path));
        wasm.lend(bytes, (at) =>
          call.crankie_loader_provide(loader, wasm.string(path), at, bytes.length),
        );
      } else {
        const page = await files.picture(path);
        const id = pages.push(premultiplied ? { ...page, premultiplied } : page) - 1;
        const image = call.crankie_image_external(id, page.image.width, page.image.height, 0, 0);
        call.crankie_loader_provide_image(loader, wasm.string(path), image);
      }
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof MissingFile) {
        absences.push(message);
        call.crankie_loader_missing(loader, wasm.string(path));
      } else call.crankie_loader_fail(loader, wasm.string(path), wasm.string(message, 1));
    }
  }

  /** Answers what is asked for now, and then what that leads to. */
  async function answerAll(): Promise<void> {
    const answers: Promise<void>[] = [];
    while (call.crankie_loader_next_request(loader, wasm.answer)) {
      wasm.refresh();
      const path = wasm.readString(wasm.word(0));
      answers.push(answer(path, wasm.word(4), (wasm.word(8) & 1) === 1).then(answerAll));
    }
    wasm.check(call.crankie_loader_progress(loader, wasm.answer));
    files.report(wasm.word(0), wasm.word(4));
    await Promise.all(answers);
  }

  try {
    await answerAll();
    const json = call.crankie_loader_resolve(loader);
    if (!json) throw new Error([wasm.lastError(), ...absences].join("\n"));
    return { ...(JSON.parse(wasm.readString(json)) as Resolved), pages };
  } finally {
    call.crankie_loader_free(loader);
  }
}
