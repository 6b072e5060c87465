/** From the `font` list of a text to a CSS font whose faces have loaded. */

import type { Files } from "./files.js";

/** The two parts of a CSS `font` that stand before and after its size. */
export interface Font {
  style: string;
  families: string;
}

const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;

/** A face's full name: its family, and then perhaps a weight and a slant. */
const FULL_NAME =
  /^(.+?)(?:[ -]((?:extra|ultra|semi|demi)?[ -]?(?:light|bold)|thin|regular|book|medium|black|heavy))?[ -]?(italic|oblique)?$/i;

// prettier-ignore
const WEIGHTS: Record<string, number> = {
  thin: 100, extralight: 200, ultralight: 200, light: 300, medium: 500, semibold: 600,
  demibold: 600, bold: 700, extrabold: 800, ultrabold: 800, black: 900, heavy: 900,
};

const quoted = (family: string) => JSON.stringify(family);

/** A family, or one face by its full name, such as "DejaVu Sans Bold". */
async function findNamed({ platform }: Files, name: string, weight: number, text: string) {
  const style = `${weight || 400}`;
  if (GENERIC_FAMILY.test(name)) return { style, families: name };
  const [, family = name, named = "", slant] = FULL_NAME.exec(name) ?? [];
  if ((await platform.awaitFamily?.(name, style, text)) || family === name) {
    return { style, families: quoted(name) };
  }
  const installed = weight ? undefined : await platform.findFace?.(name);
  if (installed) return { style, families: installed };
  weight ||= WEIGHTS[named.toLowerCase().replace(/\W/, "")] ?? 400;
  const styled = `${slant ? "italic " : ""}${weight}`;
  await platform.awaitFamily?.(family, styled, text);
  return { style: styled, families: `${quoted(name)},${quoted(family)}` };
}

/** Loads what `text` needs of `fonts`. A `weight` of 0 is that of the first one as it is named. */
export async function findFont(
  files: Files,
  fonts: [name: string, isFile: boolean][],
  weight: number,
  text: string,
): Promise<Font> {
  const found = await Promise.all(
    fonts.map(async ([name, isFile]) =>
      isFile
        ? { style: `${weight || 400}`, families: quoted(await files.family(name)) }
        : findNamed(files, name, weight, text),
    ),
  );
  const families = [...found.map((font) => font.families), "sans-serif"].join();
  return { style: found[0]?.style ?? `${weight || 400}`, families };
}
