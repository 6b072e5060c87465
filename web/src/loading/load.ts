/**
 * From a URL or an object to a backdrop.
 *
 * A sound scene of images goes straight to the player. Anything else, and anything that the player
 * refuses, goes through the reader, which is downloaded only then.
 */

import { Backdrop } from "../backdrop.js";
import type { Scene } from "../generated/scene.js";
import type { Platform } from "../platform.js";
import type { Player, Reader } from "../wasm/exports.js";
import { instanceOf } from "../wasm/modules.js";
import { Attempt } from "./attempt.js";
import { Budget } from "./budget.js";
import { draftPlain, draftResolved, type Build } from "./draft.js";
import { Files } from "./files.js";
import type { LoadOptions } from "./options.js";
import { resolve } from "./reader.js";
import { readScene, writeScene, type SceneFile } from "./scene-file.js";

/** The `load` of either entry point. */
export async function loadOn(platform: Platform, scene: string | Scene, options: LoadOptions) {
  const attempt = new Attempt(options);
  const loading = loadFiles(platform, attempt, scene, options);
  try {
    const backdrop = await Promise.race([attempt.failed, loading]);
    attempt.report(true);
    return backdrop;
  } catch (error) {
    attempt.fail(error as Error);
    loading.then((late) => late.dispose()).catch(() => undefined);
    throw error;
  } finally {
    attempt.close();
  }
}

async function loadFiles(
  platform: Platform,
  attempt: Attempt,
  scene: string | Scene,
  options: LoadOptions,
): Promise<Backdrop> {
  attempt.check();
  const player = attempt.count(instanceOf<Player>(platform, "crankie"));
  attempt.report();
  const budget = new Budget(attempt);
  const address = typeof scene === "string" ? platform.locate(scene) : undefined;
  const file =
    address === undefined ? writeScene(scene) : await readScene(platform, budget, address);
  const folder = options.base === undefined ? address : platform.locate(options.base || ".") + "/";
  const base = folder?.replace(/\/\/$/, "/") ?? "";
  const files = new Files(platform, player, attempt, budget, base, options);
  try {
    return await assemble(file, files);
  } finally {
    void files.close();
  }
}

async function assemble(file: SceneFile, files: Files): Promise<Backdrop> {
  const { platform, attempt, player } = files;
  const start = async (build: Build) => {
    const wasm = await player;
    attempt.check();
    // Until the game has a canvas, the scene is built without reading pixels or drawing text.
    const backdrop = new Backdrop(
      wasm,
      platform,
      build(),
      platform.mayMakeCanvas ? undefined : build,
    );
    backdrop.hasTaintedArt = files.hasTaintedArt;
    return backdrop;
  };
  let failure: Error | undefined;
  if (file.parsed && !file.needsReader) {
    const wasm = await player;
    try {
      return await start(await draftPlain(wasm, files, file.parsed));
    } catch (error) {
      attempt.check();
      failure = error as Error;
    }
  }
  const starting = instanceOf<Reader>(platform, "reader");
  const reader = await (failure ? starting : attempt.count(starting)).catch((error: Error) =>
    Promise.reject(failure ?? error),
  );
  const resolved = await resolve(reader, file, files);
  return start(await draftResolved(await player, files, resolved));
}
