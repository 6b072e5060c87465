/** Changes to a scene's text, which the engine makes without touching the rest. */

import { entry, isSame, isTable, type Json, type KeyPath } from "./json";

export type Change =
  | { op: "set" | "insert"; key: KeyPath; value: Json }
  | { op: "remove"; key: KeyPath }
  | { op: "move"; key: KeyPath; to: number };

/** The smallest changes that make `after` of `before`, so that comments between them stay. */
export function changesBetween(
  key: KeyPath,
  before: Json | undefined,
  after: Json | undefined,
): Change[] {
  if (isSame(before, after)) return [];
  if (after === undefined) return [{ op: "remove", key }];
  if (isTable(before) && isTable(after)) {
    const names = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...names].flatMap((name) =>
      changesBetween([...key, name], entry(before, name), entry(after, name)),
    );
  }
  // Other lists may be written as one word or number, which has no items to change.
  const isList = ["keys", "images", "lead_in"].includes(String(key.at(-1)));
  if (isList && Array.isArray(before) && Array.isArray(after)) return spliced(key, before, after);
  return [{ op: "set", key, value: after }];
}

function spliced(key: KeyPath, before: Json[], after: Json[]): Change[] {
  let [start, oldEnd, newEnd] = [0, before.length, after.length];
  while (start < Math.min(oldEnd, newEnd) && isSame(before[start], after[start])) start++;
  while (start < Math.min(oldEnd, newEnd) && isSame(before[oldEnd - 1], after[newEnd - 1])) {
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
  }
  const written = after.slice(start, newEnd).map((value, offset): Change => {
    const index = start + offset;
    return { op: index < oldEnd ? "set" : "insert", key: [...key, index], value };
  });
  const removal: Change = { op: "remove", key: [...key, newEnd] };
  return [...written, ...before.slice(newEnd, oldEnd).map(() => removal)];
}
