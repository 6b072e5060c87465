/** The layers of one backdrop, shared out among an engine's objects so that sprites stand between. */

import type { Backdrop, DrawOptions } from "../index.js";

/** The layers from `from` up to, but without, `before`. */
export type Slice = DrawOptions;

/** Ends `slice` behind `layer`, and gives the rest of it. */
export function splitSlice(backdrop: Backdrop, slice: Slice, layer: string): Slice {
  // This throws for a name that the scene lacks, and suggests another.
  backdrop.speed(layer);
  const { layers } = backdrop;
  const start = slice.from === undefined ? 0 : layers.indexOf(slice.from);
  const end = slice.before === undefined ? layers.length : layers.indexOf(slice.before);
  if (layers.indexOf(layer) <= start || layers.indexOf(layer) >= end) {
    throw new Error(`to split at \`${layer}\`, this object must draw it and a layer behind it`);
  }
  const rest = { from: layer, before: slice.before };
  slice.before = layer;
  return rest;
}
