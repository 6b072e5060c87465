/**
 * From a URL or an object to a backdrop.
 *
 * A sound JSON scene of images goes straight to the player. Anything else, and anything that the
 * player refuses, goes through a reader, which is downloaded only then.
 */

import { Backdrop } from "../backdrop.js";
import type { Platform } from "../platform.js";
import type { Scene } from "../scene.js";
import type { Player } from "../wasm/abi.js";
import { instanceOf, type Instance } from "../wasm/instance.js";
import { Budget } from "./budget.js";
import { draftPlain, draftResolved, type Build } from "./draft.js";
import { Files } from "./files.js";
import type { LoadOptions } from "./options.js";
import { readerFor, resolve } from "./reader.js";
import { readScene, writeScene, type SceneFile } from "./scene-file.js";

/** The `load` of either entry point. */
export async function loadOn(platform: Platform, scene: string | Scene, options: LoadOptions) {
  const player = instanceOf<Player>(platform, "crankie");
  const budget = new Budget();
  const address = typeof scene === "string" ? platform.locate(scene) : undefined;
  const file =
    address === undefined ? writeScene(scene) : await readScene(platform, budget, address);
  const base = options.base === undefined ? address : platform.locate(options.base || ".") + "/";
  const files = new Files(platform, budget, base?.replace(/\/\/$/, "/") ?? "", options);
  // A refusal does not wait for the files that are still on their way.
  return Promise.race([budget.passed, assemble(player, file, files)]);
}

async function assemble(player: Promise<Instance<Player>>, file: SceneFile, files: Files) {
  const { platform, budget } = files;
  const start = (wasm: Instance<Player>, build: Build) => {
    budget.check();
    // Until the game has a canvas, the scene is built without reading pixels or drawing text.
    return Backdrop.adopt(wasm, platform, build(), platform.mayMakeCanvas ? undefined : build);
  };
  try {
    let failure: Error | undefined;
    if (file.parsed && !file.mayHaveAtlases) {
      const wasm = await player;
      try {
        return start(wasm, await draftPlain(wasm, files, file.parsed));
      } catch (error) {
        budget.check();
        failure = error as Error;
      }
    }
    const reader = await readerFor(platform, file).catch((error: Error) =>
      Promise.reject(failure ?? error),
    );
    const resolved = await resolve(reader, file, files);
    const wasm = await player;
    return start(wasm, await draftResolved(wasm, files, resolved));
  } finally {
    void files.close();
  }
}
