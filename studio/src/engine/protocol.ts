/** What crates/studio can be asked, and what it replies. Its request.rs explains each call. */

import type { Change } from "../scene/changes";
import type { Json, KeyPath, SceneSpec } from "../scene/json";

export type Pair = [number, number];

export interface Shot {
  time: number;
  size: Pair;
  pixelRatio: number;
}

export type Origin =
  { kind: "scene"; path: string } | { kind: "art"; paths: string[]; level?: string | null };

export interface LeftOut {
  reason: string;
  what: string;
  picture: string | null;
}

export interface Started {
  text: string;
  leftOut: LeftOut[];
  warnings: string[];
}

export interface Problem {
  message: string;
  /** The line and the column. */
  place: Pair | null;
}

export interface Loaded {
  spec: SceneSpec | null;
  problems: Problem[];
  missing: string[];
  size: Pair | null;
  params: Record<string, number[]>;
  pictures: string[];
  fonts: string[];
  maps: string[];
}

export interface Finding {
  kind: "seam" | "hairline" | "gap" | "cutOff" | "unseen" | "cost" | "warning" | "font";
  layer: number | null;
  message: string;
  advice: string;
  edits: { key: KeyPath; value: Json }[];
  seamless: "x" | "y" | null;
}

export interface Survey {
  loopSeconds: number;
  end: number | null;
}

export type VideoFormat = "mp4" | "webm";
export type MovingFormat = "gif" | "apng" | VideoFormat;

export interface Settings {
  format: MovingFormat;
  size: Pair;
  pixelRatio: number;
  enlarge: number;
  fps: number;
  seconds: number | null;
  isLoop: boolean;
  maxBytes: number | null;
}

export interface Outline {
  size: Pair;
  fps: number;
  frames: number;
  notes: { kind: string; seconds?: number | null }[];
}

interface Text {
  text: string;
}

/** Each call's arguments, and its reply. */
export interface Calls {
  project: [{ scene: string; paths: string[]; hasChanged: boolean }, null];
  starts: [object, Origin[]];
  start: [{ from: Origin }, Started];
  load: [Text, Loaded];
  edit: [Text & { changes: Change[] }, string];
  add: [Text & { paths: string[] }, Started];
  frame: [{ at: Shot }, null];
  pick: [
    { at: Shot; point: Pair; preferred: number | null },
    { layer: number | null; perPixel: [Pair, Pair] },
  ];
  tracks: [{ time: number }, [KeyPath, Json][]];
  survey: [Text & { size: Pair | null }, Survey];
  check: [object, Finding[]];
  seamless: [{ layer: number; axis: "x" | "y" }, string];
  plan: [{ settings: Settings }, Outline];
  export: [Text & { settings: Settings }, Outline];
  videoFrame: [{ number: number }, null];
  pack: [Text, null];
  save: [Text, null];
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Reply<Value> {
  value: Value;
  /** What the call wrote, by name, in pieces. */
  outputs: Map<string, Bytes[]>;
}

/** How far a pass through an export's frames has come, from 0 to 1. */
export type OnProgress = (isEncoding: boolean, share: number) => void;
