/** What layers show, what they are called, and which way they move. */

import type { Pair } from "../engine/protocol";
import { stem, unused } from "../files/files";
import { t } from "../words";
import { changesBetween, type Change } from "./changes";
import { rounded, valueAt, type SceneSpec, type Table } from "./json";

/** A layer shows one of these. Beside `text`, a `color` is that of the letters. */
export const CONTENT_KEYS = ["text", "image", "images", "scatter", "map", "gradient", "color"];

export const DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] } as const;
export type Direction = keyof typeof DIRECTIONS;

export const contentKey = (layer: Table): string | undefined =>
  CONTENT_KEYS.find((key) => layer[key] !== undefined);

export const isFill = (layer: Table): boolean =>
  ["color", "gradient"].includes(contentKey(layer) ?? "");

export function layerName(layer: Table): string {
  const words = layer.name ?? layer.text ?? valueAt(layer, ["map", "layer"]);
  if (typeof words === "string" && words.trim()) return words;
  const picture =
    layer.image ?? valueAt(layer, ["images", 0]) ?? valueAt(layer, ["scatter", "images", 0]);
  if (typeof picture === "string" && !picture.startsWith("data:")) return stem(picture);
  return t().keys[contentKey(layer) ?? ""] ?? t().layer;
}

/** The same for a layer before and after most edits. */
export const layerIdentity = (layer: Table): string =>
  JSON.stringify([layer.name, contentKey(layer), layer.image, layer.images, layer.map]);

/** Puts a layer at `index`, under a name that no other has. */
export function insertion(spec: SceneSpec, index: number, layer: Table): Change[] {
  const isTaken = (name: string) => !!spec.layer?.some((other) => other.name === name);
  const name = typeof layer.name === "string" ? unused(layer.name, isTaken) : undefined;
  return [{ op: "insert", key: ["layer", index], value: { ...layer, name } }];
}

export const velocityOf = (layer: Table): Pair => (layer.velocity ?? [0, 0]) as Pair;

export const speedOf = (layer: Table): number => Math.hypot(...velocityOf(layer));

/** None for a layer that stands still. */
export function directionOf(layer: Table): Direction | undefined {
  const [x, y] = velocityOf(layer);
  if (Math.abs(y) > Math.abs(x)) return y < 0 ? "up" : "down";
  return x === 0 ? undefined : x < 0 ? "left" : "right";
}

/** The way that the fastest picture moves. */
export function mainDirection(spec: SceneSpec): Direction | undefined {
  const art = (spec.layer ?? []).filter((layer) => !layer.scatter);
  const [fastest] = art.sort((a, b) => speedOf(b) - speedOf(a));
  return fastest && directionOf(fastest);
}

/** Its velocity at another speed. A layer that stood still goes `otherwise`. */
export function atSpeed(layer: Table, speed: number, otherwise: Direction): Pair {
  const [x, y] = speedOf(layer) ? velocityOf(layer) : DIRECTIONS[otherwise];
  return [rounded((x / Math.hypot(x, y)) * speed), rounded((y / Math.hypot(x, y)) * speed)];
}

/** Turns a layer's travel, and the axis that it repeats on with it. Turning it back undoes that. */
export function turning(index: number, layer: Table, to: Direction, restingSpeed = 0): Change[] {
  const from = directionOf(layer);
  const [x, y] = from ? velocityOf(layer) : [-restingSpeed, 0];
  const [[a, b], [c, d]] = [DIRECTIONS[from ?? "left"], DIRECTIONS[to]];
  const [cosine, sine] = [a * c + b * d, a * d - b * c];
  const turned: Table = {
    ...layer,
    velocity: [x * cosine - y * sine + 0, x * sine + y * cosine + 0],
  };
  const [along, across] = c === 0 ? ["y", "x"] : ["x", "y"];
  for (const key of ["repeat", "mirror"]) if (layer[key] === across) turned[key] = along;
  // A map that starts to move would soon be gone.
  if (!from && layer.map && (layer.repeat ?? "none") === "none") turned.repeat = along;
  if (sine !== 0 && Array.isArray(layer.spacing)) turned.spacing = layer.spacing.toReversed();
  return changesBetween(["layer", index], layer, turned);
}
