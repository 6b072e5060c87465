/** What makes some keys' controls handier. A key needs no hint to have a control. */

import type { Loaded, Pair } from "../engine/protocol";
import { valueAt, type Json, type KeyPath } from "./json";

export interface Hint {
  /** What holds while the key is not written. Its control then shows this. */
  fallback?: Json;
  /** What it is first set to. */
  seed?: Json | undefined;
  /** The ends of its slider. */
  range?: Pair;
  /** What may be typed. */
  suggestions?: string[];
  isMultiline?: boolean;
}

export function hintFor(path: KeyPath, loaded: Loaded): Hint {
  const [width, height] = loaded.size ?? [1280, 720];
  const names = path.filter((step) => typeof step === "string");
  const [table, name] = [names.at(-2), names.at(-1)];
  if (path[0] === "params" && path.length === 2) {
    const named = (valueAt(loaded.params, [path[1]!]) ?? []) as number[];
    return { range: named.length > 1 ? [named[0]!, named.at(-1)!] : [0, 1] };
  }
  const params = Object.keys(loaded.params);
  const isOfLayer = table === "layer";
  switch (name) {
    case "image":
    case "images":
    case "lead_in":
    case "frames": {
      const own = valueAt(loaded.spec, [...path.slice(0, 2), "image"]);
      return { suggestions: loaded.pictures, seed: own ?? loaded.pictures[0] };
    }
    case "font":
      return { suggestions: loaded.fonts, seed: loaded.fonts[0] ?? "stock/NotoSans-Regular.ttf" };
    case "file":
      return { suggestions: loaded.maps, seed: loaded.maps[0] };
    case "by":
      return table === "sway" || table === "flutter"
        ? { seed: [0, Math.ceil(height / 60)] }
        : { suggestions: params, seed: params[0] };
    case "text":
      return { isMultiline: true, seed: "Aa" };
    case "opacity":
    case "amount":
      return { fallback: 1, range: [0, 1] };
    case "scale":
    case "zoom":
      return { fallback: 1, range: [0.05, 4] };
    case "speed":
      return isOfLayer || table === "bands" ? { seed: 1 } : { fallback: 1, range: [0, 4] };
    case "angle":
    case "camera_angle":
      return { fallback: 0, range: [-180, 180] };
    case "spin":
      return { seed: 10, range: [-180, 180] };
    case "blur":
      return { fallback: 0, range: [0, Math.min(40, Math.ceil(height / 50))] };
    case "offset":
      return { fallback: [0, 0] };
    case "tint":
      return { fallback: "#ffffff" };
    case "haze":
    case "background":
      return { fallback: "#b8cce000" };
    case "font_size":
      return { fallback: 16, range: [6, Math.ceil(height / 3)] };
    case "size":
      return { seed: [width, height] };
    case "area":
      return { seed: [0, 0, width, height] };
    case "horizon":
      return { seed: Math.round(height / 2), range: [0, height] };
    case "near":
      return { seed: height };
    case "max_width":
      return { seed: width };
    case "count":
      return { seed: 20, range: [1, table === "bands" ? 64 : 1000] };
    case "gradient":
      return { seed: ["#2b4a8c", "#f6c89a"] };
    case "period":
      return { seed: 4 };
    case "depth":
      return { seed: 0.5, range: [0, 1] };
    case "fps":
    case "line_height":
      return { seed: 12 };
    case "font_weight":
      return { seed: 700 };
    case "parallax":
    case "follow_zoom":
    case "follow_angle":
    case "density":
    case "width":
      return { seed: 1 };
    default:
      return {};
  }
}
