/** The reader module: atlases, maps, and messages that point into a scene file. */

import { FileKind, ProgressAt, RequestAt, ResolvedAt } from "../generated/abi.js";
import type { Scene } from "../generated/scene.js";
import { MissingFile } from "../platform.js";
import type { Pointer, Reader } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import { fromUtf16 } from "../wasm/utf8.js";
import type { Files } from "./files.js";
import type { Picture } from "./picture.js";
import type { SceneFile } from "./scene-file.js";

/** A scene whose pictures have all been found. */
export interface Resolved {
  scene: Scene;
  pages: Picture[];
  /** The numbers of the pages whose pixels the core needs. */
  blurredPages: number[];
  /** How the sprites and maps are cut from the pages. Only Rust knows the form. */
  art?: Uint8Array;
  /** The sprites that are whole pages, by name. */
  whole?: Map<string, number[]>;
}

/** Reads a scene and all that it names, or reports everything that is wrong with them. */
export async function resolve(wasm: Instance<Reader>, file: SceneFile, files: Files) {
  const { call } = wasm;
  const open = (at: Pointer) =>
    call.crankie_loader_new(wasm.string(file.name), at, file.bytes.length);
  const loader = wasm.check(wasm.lend(file.bytes, open));
  const pages: Picture[] = [];
  const absences: string[] = [];
  let hasAtlases = false;

  async function provideImage(path: string, premultiplied: boolean): Promise<void> {
    const frames = await files.frames(path);
    const first = pages.length;
    for (const frame of frames) pages.push(premultiplied ? { ...frame, premultiplied } : frame);
    const { width, height } = frames[0]!.image;
    const seconds = Float64Array.from(frames, (frame) => frame.seconds);
    wasm.lend(new Uint8Array(seconds.buffer), (at) =>
      call.crankie_loader_provide_pages(
        loader,
        wasm.string(path),
        first,
        width,
        height,
        at,
        frames.length,
      ),
    );
  }

  async function answer(path: string, kind: FileKind, premultiplied: boolean): Promise<void> {
    try {
      if (kind === FileKind.Image) return await provideImage(path, premultiplied);
      hasAtlases ||= kind === FileKind.Atlas;
      const bytes = fromUtf16(await files.description(path));
      wasm.lend(bytes, (at) =>
        call.crankie_loader_provide(loader, wasm.string(path), at, bytes.length),
      );
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof MissingFile) {
        absences.push(message);
        call.crankie_loader_missing(loader, wasm.string(path));
      } else call.crankie_loader_fail(loader, wasm.string(path), wasm.string(message, 1));
      // With atlases, a missing image may yet be found under another name, or among their frames.
      const mayBeFound = kind === FileKind.Image && error instanceof MissingFile && hasAtlases;
      if (!mayBeFound) files.attempt.noteFault(error as Error);
    }
  }

  /** Answers what is asked for now, and then what that leads to. */
  async function answerAll(): Promise<void> {
    const answers: Promise<void>[] = [];
    while (call.crankie_loader_next_request(loader, wasm.answer)) {
      wasm.refresh();
      const path = wasm.readString(wasm.word(RequestAt.path));
      const kind: FileKind = wasm.word(RequestAt.kind);
      answers.push(answer(path, kind, wasm.flag(RequestAt.premultiplied)).then(answerAll));
    }
    wasm.check(call.crankie_loader_progress(loader, wasm.answer));
    // The loader counts nothing as done until the atlases have named their pages.
    if (wasm.word(ProgressAt.done)) files.attempt.markTotalKnown();
    await Promise.all(answers);
  }

  try {
    await answerAll();
    if (!call.crankie_loader_resolve(loader, wasm.answer)) {
      throw new Error([wasm.lastError(), ...absences].join("\n"));
    }
    const json = wasm.readString((wasm.refresh(), wasm.word(ResolvedAt.json)));
    const [first, length] = [wasm.word(ResolvedAt.art), 8 * wasm.word(ResolvedAt.art_count)];
    const art = wasm.bytes.slice(first, first + length);
    call.crankie_dealloc(first, length);
    const resolved = JSON.parse(json) as Resolved & { warnings: string[] };
    for (const warning of resolved.warnings) console.warn(`crankie: ${warning}`);
    return { ...resolved, art, pages };
  } finally {
    call.crankie_loader_free(loader);
  }
}
