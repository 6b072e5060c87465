/** A parsed scene as a flat list of numbers, so that the player needs no JSON parser. */

import { hexadecimal } from "../color.js";
import { FRAMES } from "../limits.js";
import type { Platform } from "../platform.js";
import { toBytes } from "../wasm/utf8.js";

/** The first of each value's two numbers, as in crates/ffi/src/web/values.rs. */
const enum Tag {
  Null,
  Flag,
  Number,
  Word,
  List,
  Table,
}

/** No scene is nested deeper, and the player reads by recursion. */
const DEEPEST = 8;

/** Each value as a tag and a number or a length, and the UTF-8 of all strings end to end. */
export function flatten(platform: Platform, scene: unknown): [Float64Array, Uint8Array] {
  const values: number[] = [];
  const words: number[] = [];
  const add = (value: unknown, key: string, depth: number): void => {
    if (depth > DEEPEST) throw new Error("the scene is nested too deeply");
    if (typeof value === "string") {
      const isColor = /^(background|color|gradient|tint)$/.test(key);
      const word = toBytes(isColor ? hexadecimal(platform, value) : value);
      values.push(Tag.Word, word.length);
      for (const byte of word) words.push(byte);
    } else if (Array.isArray(value)) {
      // Reading a colour is slow, so this cannot wait for the player.
      if (value.length > FRAMES) throw new Error(`\`${key}\` may list ${FRAMES} items`);
      values.push(Tag.List, value.length);
      for (const item of value) add(item, key, depth + 1);
    } else if (value && typeof value === "object") {
      const entries = Object.entries(value);
      values.push(Tag.Table, entries.length);
      for (const [name, item] of entries) {
        add(name, "", depth);
        add(item, name, depth + 1);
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
