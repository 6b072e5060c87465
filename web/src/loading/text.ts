/** Text layers, which the platform draws into pictures. */

import { toFillStyle } from "../color.js";
import { TextAt } from "../generated/abi.js";
import type { Player, Pointer } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import type { Files } from "./files.js";
import { findFont } from "./fonts.js";
import { measure, type Layout, type Text } from "./typeset.js";

/** Every text of a draft, with its fonts loaded. */
export function loadTexts(wasm: Instance<Player>, draft: Pointer, files: Files): Promise<Text[]> {
  const texts: Promise<Text>[] = [];
  while (wasm.call.crankie_draft_text(draft, texts.length, wasm.answer)) {
    wasm.refresh();
    const names = wasm.readString(wasm.word(TextAt.fonts)).split("\n").filter(Boolean);
    const written = wasm.readString(wasm.word(TextAt.lines));
    const weight = wasm.word(TextAt.weight);
    const text = {
      lines: written.split("\n"),
      fontSize: wasm.double(TextAt.font_size),
      lineHeight: wasm.double(TextAt.line_height),
      maxWidth: wasm.double(TextAt.max_width) || Infinity,
      indent: wasm.word(TextAt.align) / 2,
      color: toFillStyle(wasm.bytes, wasm.answer + TextAt.color),
      outlineWidth: wasm.double(TextAt.outline_width),
      outlineColor: toFillStyle(wasm.bytes, wasm.answer + TextAt.outline_color),
    };
    const isFile = (name: string) => !!wasm.call.crankie_is_font_file(wasm.string(name));
    const fonts = names.map((name): [string, boolean] => [name, isFile(name)]);
    texts.push(findFont(files, fonts, weight, written).then((font) => ({ ...text, font })));
  }
  return Promise.all(texts);
}

/** Measures all of a draft's texts, and refuses them if they are too large. */
export function layOut(
  wasm: Instance<Player>,
  draft: Pointer,
  files: Files,
  texts: Text[],
): Layout[] {
  return texts.map((text, index) => {
    const densityFor = (width: number) => wasm.call.crankie_draft_text_density(draft, index, width);
    const layout = measure(files.platform, text, densityFor);
    files.budget.admit(index, `the text \`${text.lines[0]!.slice(0, 20)}\``, layout);
    return layout;
  });
}
