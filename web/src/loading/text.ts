/** Text layers, which the platform draws into pictures. */

import { toFillStyle } from "../color.js";
import type { Drawable, Platform, Scratch, Size, TextMeasure } from "../platform.js";
import { TextAt, type Player, type Pointer } from "../wasm/abi.js";
import type { Instance } from "../wasm/instance.js";
import type { Files } from "./files.js";

/** The text of one layer, with its fonts loaded. */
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

/** A text as measured. Its size is in texels. */
export interface Layout extends Size {
  text: Text;
  /** Texels to a scene unit. */
  density: number;
  measures: TextMeasure[];
}

const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;

/** Lines are measured at this size, where hinting does not round them. */
const MEASURED_AT = 200;

/** Every text of a draft. */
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
      const isFile = wasm.call.crankie_is_font_file(wasm.string(font));
      const family = isFile ? await files.family(font) : font;
      return GENERIC_FAMILY.test(family) ? family : JSON.stringify(family);
    });
    texts.push(Promise.all(families).then((list) => ({ ...text, families: list.join() })));
  }
  return Promise.all(texts);
}

/** Measures all of a draft's texts, and refuses them if they are too large. */
export function layOut(wasm: Instance<Player>, draft: Pointer, files: Files, texts: Text[]) {
  return texts.map((text, index) => {
    const densityFor = (width: number) => wasm.call.crankie_draft_text_density(draft, index, width);
    const layout = measure(files.platform, text, densityFor);
    files.budget.admit(index, `the text \`${text.lines[0]!.slice(0, 20)}\``, layout);
    return layout;
  });
}

/** While no canvas may be made, a text has no width. */
function measure(platform: Platform, text: Text, densityFor: (width: number) => number): Layout {
  const { lines, fontSize, lineHeight } = text;
  let measures: TextMeasure[] = [];
  if (platform.mayMakeCanvas) {
    const context = canvasFor(platform, 1, 1, text, MEASURED_AT);
    measures = lines.map((line) => context.measureText(line));
  }
  const widest = measures.reduce((widest, line) => Math.max(widest, line.width), 0);
  const [across, down] = [(widest * fontSize) / MEASURED_AT, lines.length * lineHeight];

  // The density bends a little, so that the height is whole in texels and exact in units.
  const height = Math.max(Math.floor(down * densityFor(across)), 1);
  const density = height / down;
  return { text, density, measures, width: Math.max(Math.ceil(across * density), 1), height };
}

/** Draws a text on as many canvases as it takes. Each comes with the place of its top-left. */
export function drawText(platform: Platform, layout: Layout): [Drawable, number, number][] {
  const { width, height } = layout;
  if (!platform.mayMakeCanvas) return [[{ width, height }, 0, 0]];
  const most = platform.textureLimit;
  const tiles: [Drawable, number, number][] = [];
  for (let top = 0; top < height; top += most) {
    for (let left = 0; left < width; left += most) {
      const size = { width: Math.min(most, width - left), height: Math.min(most, height - top) };
      tiles.push([drawTile(platform, layout, left, top, size), left, top]);
    }
  }
  return tiles;
}

function drawTile(platform: Platform, layout: Layout, left: number, top: number, size: Size) {
  const { text, density, measures } = layout;
  const context = canvasFor(platform, size.width, size.height, text, text.fontSize * density);
  const scale = (text.fontSize * density) / MEASURED_AT;
  context.fillStyle = text.color;
  context.textBaseline = "alphabetic";
  text.lines.forEach((line, index) => {
    const { width, fontBoundingBoxAscent = 180, fontBoundingBoxDescent = 40 } = measures[index]!;
    const belowMiddle = ((fontBoundingBoxAscent - fontBoundingBoxDescent) / 2) * scale;
    const baseline = Math.round((index + 0.5) * text.lineHeight * density + belowMiddle);
    context.fillText(line, (layout.width - width * scale) * text.indent - left, baseline - top);
  });
  return platform.freeze(context.canvas);
}

function canvasFor(
  platform: Platform,
  width: number,
  height: number,
  text: Text,
  fontSize: number,
): Scratch {
  const context = platform.canvas(width, height);
  context.font = `${fontSize}px ${text.families}`;
  return context;
}
