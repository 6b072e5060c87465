/** Text layers, which the platform draws into pictures. */

import { toFillStyle } from "../color.js";
import type { Drawable, Platform } from "../platform.js";
import { TextAt, type Player, type Pointer } from "../wasm/abi.js";
import type { Instance } from "../wasm/instance.js";
import { checkSize, type Files } from "./files.js";

export interface Text {
  lines: string[];
  fontSize: number;
  lineHeight: number;
  /** The share of a line's spare room that lies to its left. */
  indent: number;
  color: string;
  /** A CSS list of font families. */
  families: string;
}

const FONT_FILE = /\.(ttf|otf|ttc|otc|woff2?)$/i;
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;

/** Every text of a draft, with its font files loaded. */
export function loadTexts(wasm: Instance<Player>, draft: Pointer, files: Files): Promise<Text[]> {
  const texts: Promise<Text>[] = [];
  while (wasm.call.crankie_draft_text(draft, texts.length, wasm.answer)) {
    wasm.refresh();
    const fonts = wasm.readString(wasm.word(TextAt.Fonts)).split("\n").filter(Boolean);
    const text = {
      lines: wasm.readString(wasm.word(TextAt.Lines)).split("\n"),
      fontSize: wasm.double(TextAt.FontSize),
      lineHeight: wasm.double(TextAt.LineHeight),
      indent: wasm.word(TextAt.Align) / 2,
      color: toFillStyle(wasm.bytes, wasm.answer + TextAt.Color),
    };
    const families = [...fonts, "sans-serif"].map(async (font) => {
      const family = FONT_FILE.test(font)
        ? await files.platform.loadFont(files.locate(font))
        : font;
      return GENERIC_FAMILY.test(family) ? family : JSON.stringify(family);
    });
    texts.push(Promise.all(families).then((list) => ({ ...text, families: list.join() })));
  }
  return Promise.all(texts);
}

/** Draws `text` as a picture, and gives its texels to a scene unit. */
export function drawText(
  platform: Platform,
  text: Text,
  densityFor: (width: number) => number,
): [Drawable, number] {
  const { lines, fontSize, lineHeight } = text;
  const context = platform.canvas(1, 1);
  const useSize = (size: number) => (context.font = `${size}px ${text.families}`);
  // Widths are measured large, where hinting does not round them.
  const unit = fontSize / 200;
  useSize(200);
  const measures = lines.map((line) => context.measureText(line));
  const width = measures.reduce((widest, line) => Math.max(widest, line.width * unit), 0);
  const height = lines.length * lineHeight;

  // The density bends a little, so that the height is whole in texels and exact in units.
  const rows = Math.max(Math.floor(height * densityFor(width)), 1);
  const density = rows / height;
  const columns = Math.max(Math.ceil(width * density), 1);
  checkSize(`the text \`${lines[0]!.slice(0, 20)}\``, columns, rows);
  context.canvas.width = columns;
  context.canvas.height = rows;

  useSize(fontSize * density);
  context.fillStyle = text.color;
  context.textBaseline = "alphabetic";
  lines.forEach((line, index) => {
    const { width, fontBoundingBoxAscent = 180, fontBoundingBoxDescent = 40 } = measures[index]!;
    const belowMiddle = ((fontBoundingBoxAscent - fontBoundingBoxDescent) / 2) * unit;
    const baseline = Math.round(((index + 0.5) * lineHeight + belowMiddle) * density);
    context.fillText(line, (columns - width * unit * density) * text.indent, baseline);
  });
  return [platform.freeze(context.canvas), density];
}
