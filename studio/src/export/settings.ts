/** From the export dialog's choices to the options of `crankie render`. */

import type { MovingFormat, Pair, Settings, VideoFormat } from "../engine/protocol";
import type { Editor } from "../state/editor";

export const FORMATS = ["gif", "mp4", "webm", "apng", "page", "pack", "sources"] as const;
export type Format = (typeof FORMATS)[number];

export interface Choices {
  format: Format;
  /** A factor on the frame's size, if not the format's usual one. */
  scale: number | null;
  fps: number;
  isLoop: boolean;
  maxMegabytes: number | null;
}

const SCALES = [8, 6, 4, 3, 2, 1, 3 / 4, 1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 8];
const SIDES = { min: 120, max: 3840 };
/** The longer side that each format gets at most, unless another is chosen. */
const USUAL_SIDE = { gif: 720, apng: 720, mp4: 1920, webm: 1920 };

export const isVideo = (format: Format): format is VideoFormat =>
  format === "mp4" || format === "webm";

export const isMoving = (format: Format): format is MovingFormat =>
  isVideo(format) || format === "gif" || format === "apng";

/** The factors that give a useful size, from the largest. */
export function scalesFor(frame: Pair): number[] {
  const side = (scale: number) => Math.max(...frame) * scale;
  return SCALES.filter((it) => it === 1 || (side(it) >= SIDES.min && side(it) <= SIDES.max));
}

export const scaled = (frame: Pair, scale: number): Pair =>
  frame.map((side) => Math.max(1, Math.round(side * scale))) as Pair;

const isPixelArt = (editor: Editor) => editor.loaded.value.spec?.filter === "nearest";

/** Only pixel art is enlarged unasked. */
export function scaleOf(editor: Editor, format: MovingFormat, chosen: number | null): number {
  const frame = editor.frame.value;
  const scales = scalesFor(frame).filter((scale) => scale <= 1 || isPixelArt(editor));
  const usual = scales.find((scale) => Math.max(...frame) * scale <= USUAL_SIDE[format]);
  return chosen ?? usual ?? scales.at(-1)!;
}

export function settingsOf(editor: Editor, format: MovingFormat, choices: Choices): Settings {
  const scale = scaleOf(editor, format, choices.scale);
  const enlarge = isPixelArt(editor) ? Math.max(1, scale) : 1;
  const size = scaled(editor.frame.value, scale / enlarge);
  // Encoders and players need a video's sides even.
  const even = (side: number) => side + (isVideo(format) ? (side * enlarge) % 2 : 0);
  const { fps, isLoop, maxMegabytes } = choices;
  return {
    ...{ format, size: size.map(even) as Pair, pixelRatio: scale / enlarge, enlarge, fps, isLoop },
    seconds: editor.details.value.seconds,
    maxBytes: format === "gif" && maxMegabytes ? Math.round(maxMegabytes * 1e6) : null,
  };
}
