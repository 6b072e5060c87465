/** Setting, moving and removing the keys of tracks that run by the time. */

import { isTable, rounded, type Json, type KeyPath, type Table } from "./json";
import type { Shape } from "./shape";

/** The time, the value, and maybe the ease. */
export type TrackKey = [number, Json, ...Json[]];
export type TimeTrack = Table & { keys: TrackKey[]; period?: number };

/** Times that differ by less than this are one key's. */
const SAME_TIME = 0.0051;

export const isTimeTrack = (value: Json | undefined): value is TimeTrack =>
  isTable(value) && Array.isArray(value.keys) && value.by === undefined;

/** Where the scene's `time` lies on the track. */
function within({ period, keys }: TimeTrack, time: number): number {
  const isPast = period !== undefined && time >= period && time > (keys.at(-1)?.[0] ?? 0);
  return rounded(isPast ? time % period : time);
}

export function keyIndexAt(track: TimeTrack, time: number): number {
  return track.keys.findIndex(([at]) => Math.abs(at - within(track, time)) < SAME_TIME);
}

export function withKey(track: TimeTrack, time: number, value: Json): TimeTrack {
  const index = keyIndexAt(track, time);
  const [at = within(track, time), , ...ease] = track.keys[index] ?? [];
  const others = track.keys.filter((_, other) => other !== index);
  const keys: TrackKey[] = [...others, [at, value, ...ease]];
  return { ...track, keys: keys.sort(([a], [b]) => a - b) };
}

/** A track's last key leaves its value behind. */
export function withoutKey(track: TimeTrack, index: number): Json {
  const keys = track.keys.toSpliced(index, 1);
  return keys.length ? { ...track, keys } : track.keys[0]![1];
}

/** The key stays between its neighbours, and within the period. */
export function withKeyMoved(track: TimeTrack, index: number, time: number): TimeTrack {
  const { keys, period = Infinity } = track;
  const [earliest, latest] = [(keys[index - 1]?.[0] ?? -0.01) + 0.01, keys[index + 1]?.[0]];
  const at = Math.max(earliest, Math.min(time, latest === undefined ? period : latest - 0.01));
  const [, ...rest] = keys[index]!;
  return { ...track, keys: keys.with(index, [rounded(at), ...rest]) };
}

/** Every such track in `value`, which lies at `path`. */
export function timeTracks(
  shape: Shape,
  value: Json | undefined,
  path: KeyPath,
): [KeyPath, TimeTrack][] {
  if (shape.kind === "animated") return isTimeTrack(value) ? [[path, value]] : [];
  if (!isTable(value)) return [];
  return Object.entries(value).flatMap(([name, part]) => {
    const inTable = shape.kind === "table" ? shape.keys.get(name)?.shape : undefined;
    const inner = shape.kind === "dictionary" ? shape.item : inTable;
    return inner ? timeTracks(inner, part, [...path, name]) : [];
  });
}
