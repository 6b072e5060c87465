/** The layers that one click adds, for a scene of any size. Their pictures are the studio's stock. */

import type { Pair } from "../engine/protocol";
import { t } from "../words";
import { rounded, type Table } from "./json";

export type Preset = "fill" | "text" | "snow" | "rain" | "stars";

export function presetLayer(preset: Preset, [width, height]: Pair): Table {
  const name = t().presets[preset];
  /** The sizes below are for a scene that is 720 units high. */
  const units = (size: number) => rounded((size * height) / 720);
  const sizes = (min: number, max: number) => [min, max].map((it) => Math.max(units(it), 0.15));
  const count = (inSquare: number) => Math.min(2000, Math.ceil((inSquare * width) / height));
  const weather = { name, parallax: 0, filter: "linear" };
  switch (preset) {
    case "fill":
      return { name, gradient: ["#2b4a8c", "#f6c89a"] };
    case "text":
      return {
        text: t().sampleText,
        font_size: Math.max(8, Math.round(Math.min(height / 8, width / 10))),
        font_weight: "bold",
        color: "#ffffff",
        outline: { width: Math.max(1, Math.round(units(5))), color: "#221a33" },
        anchor: "center",
      };
    case "snow":
      return {
        ...weather,
        scatter: {
          images: ["stock/flake.png"],
          count: count(160),
          scale: sizes(0.3, 0.9),
          speed: [0.7, 1.3],
          opacity: [0.5, 1],
          flutter: { by: [units(14), 0], period: 5 },
        },
        velocity: [0, units(72)],
      };
    case "rain":
      return {
        ...weather,
        scatter: {
          images: ["stock/drop.png"],
          count: count(300),
          scale: sizes(0.7, 1.1),
          speed: [0.7, 1.3],
          opacity: [0.2, 0.6],
        },
        angle: 14,
        velocity: [0, units(1080)],
      };
    case "stars":
      return {
        ...weather,
        scatter: {
          images: ["stock/star.png"],
          count: count(70),
          area: [0, 0, width, Math.round(height * 0.6)],
          scale: sizes(0.3, 1),
          twinkle: { depth: 0.8, period: 2 },
        },
        repeat: "x",
      };
  }
}
