/** A parsed scene as a flat list of numbers, so that the player needs no JSON parser. */

import { hexadecimal } from "../color.js";
import { ValueTag as Tag } from "../generated/abi.js";
import { MAX_FRAMES } from "../limits.js";
import type { Platform } from "../platform.js";
import { toBytes } from "../wasm/utf8.js";

/** No scene is nested deeper, and the player reads by recursion. */
const MAX_DEPTH = 10;

/** The keys under which colours stand, alone or among the `keys` of a track. */
const COLOR_KEYS = /^(background|color|gradient|haze|params|tint)$/;

/** Each value as a tag and a number or a length, and the UTF-8 of all strings end to end. */
export function flatten(platform: Platform, scene: unknown): [Float64Array, Uint8Array] {
  const values: number[] = [];
  const words: number[] = [];
  const add = (value: unknown, key: string, depth: number, mayBeColor = false): void => {
    if (depth > MAX_DEPTH) throw new Error("the scene is nested too deeply");
    if (typeof value === "string") {
      const word = toBytes(mayBeColor ? hexadecimal(platform, value) : value);
      values.push(Tag.Word, word.length);
      for (const byte of word) words.push(byte);
    } else if (Array.isArray(value)) {
      // Reading a colour is slow, so this cannot wait for the player.
      if (value.length > MAX_FRAMES) throw new Error(`\`${key}\` may list ${MAX_FRAMES} items`);
      values.push(Tag.List, value.length);
      for (const item of value) add(item, key, depth + 1, mayBeColor);
    } else if (value && typeof value === "object") {
      const entries = Object.entries(value);
      values.push(Tag.Table, entries.length);
      for (const [name, item] of entries) {
        add(name, "", depth);
        const isColorKey = mayBeColor
          ? key === "params" || name === "keys"
          : key !== "sprites" && COLOR_KEYS.test(name);
        add(item, name, depth + 1, isColorKey);
      }
    } else {
      // JavaScript has rounded it, so it would pick another arrangement than on other hosts.
      if (/^(seed|shuffle)$/.test(key) && Math.abs(Number(value)) >= 2 ** 53) {
        throw new Error(`in JavaScript, \`${key}\` must lie between -2^53 and 2^53`);
      }
      const tag = value === null ? Tag.Null : typeof value === "boolean" ? Tag.Flag : Tag.Number;
      values.push(tag, Number(value));
    }
  };
  add(scene, "", 0);
  return [Float64Array.from(values), Uint8Array.from(words)];
}
