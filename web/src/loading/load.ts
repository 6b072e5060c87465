/**
 * From a URL or an object to a backdrop.
 *
 * A sound JSON scene of images goes straight to the player. Anything else, and anything that the
 * player refuses, goes through a reader, which is downloaded only then.
 */

import { Backdrop } from "../backdrop.js";
import type { Platform } from "../platform.js";
import type { Scene } from "../scene.js";
import type { Player, Reader } from "../wasm/abi.js";
import { instanceOf, type Instance } from "../wasm/instance.js";
import { decode, fromUtf16, toBytes } from "../wasm/utf8.js";
import { draftPlain, draftResolved, type Build } from "./draft.js";
import { Files } from "./files.js";
import type { LoadOptions } from "./options.js";
import { readerFor, resolve, type SceneFile } from "./reader.js";

/** The limit of crankie-core. A reader refuses a longer file in the usual words. */
const SCENE_BYTES = 4 << 20;

export async function loadOn(platform: Platform, scene: string | Scene, options: LoadOptions) {
  const player = instanceOf<Player>(platform, "crankie");
  const address = typeof scene === "string" ? platform.locate(scene) : undefined;
  const [file, parsed] =
    address === undefined ? fromObject(scene) : await fromFile(platform, address);
  const base = options.base === undefined ? address : platform.locate(options.base || ".") + "/";
  const files = new Files(platform, base?.replace(/\/\/$/, "/") ?? "", options);

  const start = async (build: Build) => {
    // Until the game has a canvas, the scene is built without reading pixels or drawing text.
    const rebuild = platform.mayMakeCanvas ? undefined : build;
    return Backdrop.adopt(await player, platform, build(), rebuild);
  };
  try {
    let refusal: Error | undefined;
    if (parsed && !file.mayHaveAtlases) {
      const wasm = await player;
      try {
        return await start(await draftPlain(wasm, files, parsed));
      } catch (error) {
        refusal = error as Error;
      }
    }
    const reader: Instance<Reader> = await readerFor(platform, file).catch((error: Error) =>
      Promise.reject(refusal ?? error),
    );
    const resolved = await resolve(reader, file, files);
    return await start(await draftResolved(await player, files, resolved));
  } finally {
    void files.close();
  }
}

function fromObject(scene: unknown): [SceneFile, Scene?] {
  const finite = (key: string, value: unknown) => {
    // JSON would write it as null, which means the default.
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new Error(`the scene has ${value} at \`${key}\`, which takes a finite number`);
  };
  if (!scene || typeof scene !== "object") {
    throw new TypeError(`a scene is a URL or an object, not ${String(scene)}`);
  }
  return examine("scene", toBytes(JSON.stringify(scene, finite, 1)));
}

async function fromFile(platform: Platform, address: string): Promise<[SceneFile, Scene?]> {
  // A reader seeks files beside this name, and `Files` knows the folder.
  const name = /^data:/.test(address) ? "scene" : address.replace(/[?#].*/, "").replace(/.*\//, "");
  return examine(name, fromUtf16(await platform.read(address)));
}

function examine(name: string, bytes: Uint8Array): [SceneFile, Scene?] {
  let text = "";
  try {
    if (bytes.length <= SCENE_BYTES) text = decode(bytes).trim();
    const parsed = JSON.parse(text) as Scene;
    return [{ name, bytes, isToml: false, mayHaveAtlases: !!parsed.atlases?.length }, parsed];
  } catch {
    return [{ name, bytes, isToml: text[0] !== "{", mayHaveAtlases: text.includes("atlases") }];
  }
}
