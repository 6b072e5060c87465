/** The scene itself, from a URL or an object. */

import type { Scene } from "../generated/scene.js";
import { MAX_SCENE_BYTES, tooLong } from "../limits.js";
import { shown, type Platform } from "../platform.js";
import { decode, fromUtf16, toBytes } from "../wasm/utf8.js";
import type { Budget } from "./budget.js";

/** A scene file, or an object written as one. */
export interface SceneFile {
  /** What messages call it. The reader seeks files beside this name, and `Files` knows the folder. */
  name: string;
  /** As UTF-8. */
  bytes: Uint8Array;
  /** What it holds, if JavaScript can parse it. */
  parsed?: Scene;
  /** Whether it names atlases or maps, which the player cannot read. */
  needsReader?: boolean;
}

/** Reads the scene file at `address`. */
export async function readScene(platform: Platform, budget: Budget, address: string) {
  const name = /^data:/.test(address) ? "scene" : address.replace(/[?#].*/, "").replace(/.*\//, "");
  const bytes = await platform.read(address, budget.transfer(shown(address), MAX_SCENE_BYTES));
  return examine(name, fromUtf16(bytes), platform.parseToml);
}

/** Writes an object as a file, which later changes to it do not reach. */
export function writeScene(scene: unknown): SceneFile {
  if (!scene || typeof scene !== "object") {
    throw new TypeError(`a scene is a URL or an object, not ${String(scene)}`);
  }
  // A small object can be endless as text, so its least length is counted on the way.
  let length = 0;
  const check = (key: string, value: unknown) => {
    length += 4 + (typeof value === "string" || Array.isArray(value) ? value.length : 0);
    if (length > MAX_SCENE_BYTES) throw tooLong("the scene as JSON", MAX_SCENE_BYTES);
    // JSON would write it as null, which means the default.
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new Error(`the scene has ${value} at \`${key}\`, which takes a finite number`);
  };
  return examine("scene", toBytes(JSON.stringify(scene, check, 1)));
}

function examine(name: string, bytes: Uint8Array, parseToml?: Platform["parseToml"]): SceneFile {
  if (bytes.length > MAX_SCENE_BYTES) throw tooLong(name, MAX_SCENE_BYTES);
  try {
    const text = decode(bytes).replace(/^\ufeff/, "");
    const isJson = /^\s*(\{|$)/.test(text) || /\.json$/i.test(name);
    const parsed = (isJson ? JSON.parse(text) : parseToml!(text)) as Scene;
    const needsReader = !!parsed.atlases?.length || parsed.layer?.some((layer) => layer.map);
    return { name, bytes, parsed, needsReader };
  } catch {
    // The reader says what is wrong, and where.
    return { name, bytes };
  }
}
