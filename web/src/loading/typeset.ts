/** Wraps, measures and draws a text on 2D canvases. */

import type { Drawable, Platform, Scratch, Size } from "../platform.js";
import type { Font } from "./fonts.js";

/** The text of one layer. Lengths are in scene units. */
export interface Text {
  lines: string[];
  font: Font;
  fontSize: number;
  lineHeight: number;
  maxWidth: number;
  /** The share of a line's spare room that lies to its left. */
  indent: number;
  color: string;
  outlineWidth: number;
  outlineColor: string;
}

/** A text as measured, in texels. Its size has the margins in it. */
export interface Layout extends Size {
  text: Text;
  /** Texels to a scene unit. */
  density: number;
  /** How far outlines and slanted or tall letters reach beyond the tile, on each side. */
  margin: [x: number, y: number];
  /** Each line after wrapping, and where its baseline starts in the tile. */
  lines: [line: string, x: number, y: number][];
}

/** Lines are measured at this size, where hinting does not round them. */
const MEASURED_AT = 200;

/** Chinese and Japanese may break between any two characters, though not before these marks. */
const IDEOGRAPHS = "\\u2e80-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff\\uff00-\\uffef";
const CLOSING = "、。，．！？：；）」』】》";
const WORD = new RegExp(`(?:[${IDEOGRAPHS}]|[^${IDEOGRAPHS} \\t-]*-*)[${CLOSING}]*[ \\t]*`, "g");

/** Breaks a line between words, and within a word that is itself too wide. */
function wrap(line: string, widthOf: (text: string) => number, maxWidth: number): string[] {
  if (maxWidth === Infinity || widthOf(line) <= maxWidth) return [line];
  const trimmed = (text: string) => text.replace(/[ \t]+$/, "");
  const lines: string[] = [];
  let [present, width] = ["", 0];
  const breakLine = () => {
    lines.push(trimmed(present));
    [present, width] = ["", 0];
  };
  for (const word of line.match(WORD)!) {
    const isTooWide = widthOf(trimmed(word)) > maxWidth;
    if (isTooWide && present) breakLine();
    for (const piece of isTooWide ? Array.from(word) : [word]) {
      // The sum of the pieces leaves out kerning, and is quicker than measuring each longer line.
      const mayOverflow =
        present && trimmed(piece) && width + widthOf(trimmed(piece)) > 0.95 * maxWidth;
      if (mayOverflow && widthOf(trimmed(present + piece)) > maxWidth) breakLine();
      present += piece;
      width += widthOf(piece);
    }
  }
  return [...lines, trimmed(present)];
}

/** Lays a text out. While no canvas may be made, it has no width. */
export function measure(
  platform: Platform,
  text: Text,
  densityFor: (width: number) => number,
): Layout {
  const { fontSize, lineHeight } = text;
  const context = platform.mayMakeCanvas ? canvasFor(platform, 1, 1, text, MEASURED_AT) : undefined;
  const measureOf = (line: string) => context?.measureText(line) ?? { width: 0 };
  const units = fontSize / MEASURED_AT;
  const wrapped: string[] = [];
  for (const line of text.lines) {
    for (const part of wrap(line, (part) => measureOf(part).width * units, text.maxWidth))
      wrapped.push(part);
  }
  const measures = wrapped.map(measureOf);
  const across = measures.reduce((widest, line) => Math.max(widest, line.width), 0) * units;
  const down = wrapped.length * lineHeight;

  // The density bends a little, so that the height is whole in texels and exact in units.
  const height = Math.max(Math.floor(down * densityFor(across)), 1);
  const density = height / down;
  const [width, scale] = [Math.max(Math.ceil(across * density), 1), units * density];
  const outline = text.outlineWidth * density;
  const margin: Layout["margin"] = [0, 0];
  const lines = measures.map((measure, index): Layout["lines"][0] => {
    // WeChat tells only the width, so there the ink is taken to reach as far as any font's does.
    const { fontBoundingBoxAscent = 180, fontBoundingBoxDescent = 40 } = measure;
    const { actualBoundingBoxLeft = 100, actualBoundingBoxRight = measure.width + 100 } = measure;
    const { actualBoundingBoxAscent = 240, actualBoundingBoxDescent = 100 } = measure;
    const belowMiddle = ((fontBoundingBoxAscent - fontBoundingBoxDescent) / 2) * scale;
    const x = (width - measure.width * scale) * text.indent;
    const y = Math.round((index + 0.5) * lineHeight * density + belowMiddle);
    const overhang = [
      Math.max(actualBoundingBoxLeft * scale - x, x + actualBoundingBoxRight * scale - width),
      Math.max(actualBoundingBoxAscent * scale - y, y + actualBoundingBoxDescent * scale - height),
    ];
    for (const axis of [0, 1] as const) {
      margin[axis] = Math.max(margin[axis], Math.ceil(overhang[axis]! + outline + 1));
    }
    return [wrapped[index]!, x, y];
  });
  return {
    text,
    density,
    margin,
    lines,
    width: width + 2 * margin[0],
    height: height + 2 * margin[1],
  };
}

/** Draws a text on as many canvases as it takes. Each comes with the place of its top-left. */
export function drawText(platform: Platform, layout: Layout): [Drawable, number, number][] {
  const { width, height } = layout;
  if (!platform.mayMakeCanvas) return [[{ width, height }, 0, 0]];
  const max = platform.textureLimit;
  const tiles: [Drawable, number, number][] = [];
  for (let top = 0; top < height; top += max) {
    for (let left = 0; left < width; left += max) {
      const size = { width: Math.min(max, width - left), height: Math.min(max, height - top) };
      tiles.push([drawTile(platform, layout, left, top, size), left, top]);
    }
  }
  return tiles;
}

function drawTile(platform: Platform, layout: Layout, left: number, top: number, size: Size) {
  const { text, density, margin, lines } = layout;
  const context = canvasFor(platform, size.width, size.height, text, text.fontSize * density);
  context.setTransform(1, 0, 0, 1, margin[0] - left, margin[1] - top);
  context.textBaseline = "alphabetic";
  if (text.outlineWidth) {
    context.strokeStyle = text.outlineColor;
    context.lineWidth = 2 * text.outlineWidth * density;
    context.lineJoin = "round";
    for (const line of lines) context.strokeText(...line);
  }
  context.fillStyle = text.color;
  for (const line of lines) context.fillText(...line);
  return platform.freeze(context.canvas);
}

function canvasFor(
  platform: Platform,
  width: number,
  height: number,
  { font }: Text,
  size: number,
): Scratch {
  const context = platform.canvas(width, height);
  context.font = `${font.style} ${size}px ${font.families}`;
  return context;
}
