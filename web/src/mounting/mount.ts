/** Which backdrop plays on which canvas. */

import type { Backdrop } from "../backdrop.js";
import { checkPixelRatio } from "../limits.js";
import type { PlayOptions } from "./autoplay.js";

const mounted = new WeakMap<object, { backdrop: Backdrop; turn: number }>();
let turns = 0;

/** Plays a backdrop once it has loaded. The latest call for a canvas wins, whichever loads first. */
export async function mountOn(
  canvas: object,
  options: PlayOptions,
  load: () => Promise<Backdrop>,
  play: (backdrop: Backdrop) => void,
): Promise<Backdrop> {
  checkPixelRatio(options.pixelRatio ?? undefined);
  const turn = ++turns;
  const backdrop = await load();
  const present = mounted.get(canvas);
  if (present && present.turn > turn) {
    backdrop.dispose();
    return backdrop;
  }
  present?.backdrop.dispose();
  mounted.set(canvas, { backdrop, turn });
  try {
    play(backdrop);
  } catch (error) {
    backdrop.dispose();
    throw error;
  }
  return backdrop;
}
