/** Which backdrop plays on which canvas. */

import type { Backdrop } from "../backdrop.js";
import { checkPixelRatio } from "../limits.js";
import type { PlayOptions } from "./autoplay.js";

/** Starts playing a backdrop, and gives the function that stops it. */
export type Play = (backdrop: Backdrop) => () => void;

/** What has been mounted on one canvas. */
interface Mounts {
  /** The number of the latest call that has loaded. */
  latest: number;
  stop?: () => void;
  /** Each backdrop that is not disposed, and how many calls there had been when it resolved. */
  resolved: Map<Backdrop, number>;
}

const mounts = new WeakMap<object, Mounts>();
let calls = 0;

/**
 * Plays a backdrop once it has loaded. The latest call for a canvas wins, whichever loads first.
 * It disposes only the backdrops that their callers had before it was made: React's StrictMode
 * makes two calls at once, and then uses the results of both.
 */
export async function mountOn(
  canvas: object,
  options: PlayOptions,
  load: () => Promise<Backdrop>,
  play: Play,
): Promise<Backdrop> {
  checkPixelRatio(options.pixelRatio ?? undefined);
  const { renderer, signal } = options;
  if (renderer != null && renderer !== "webgl" && renderer !== "2d") {
    throw new TypeError(`\`renderer\` must be "webgl" or "2d", not ${String(renderer)}`);
  }
  const call = ++calls;
  const backdrop = await load();
  if (!mounts.has(canvas)) mounts.set(canvas, { latest: 0, resolved: new Map() });
  const state = mounts.get(canvas)!;
  let stop: (() => void) | undefined;
  const dispose = () => backdrop.dispose();
  signal?.addEventListener("abort", dispose);
  backdrop.onDispose = () => {
    signal?.removeEventListener("abort", dispose);
    state.resolved.delete(backdrop);
    if (state.stop !== stop) return;
    stop?.();
    state.stop = undefined;
  };
  try {
    if (signal?.aborted) throw signal.reason;
    if (call > state.latest) {
      state.latest = call;
      state.stop?.();
      state.stop = undefined;
      state.resolved.forEach((callsThen, earlier) => callsThen < call && earlier.dispose());
      state.stop = stop = play(backdrop);
      backdrop.replay = () => {
        if (!stop || state.stop !== stop) return;
        stop();
        state.stop = stop = play(backdrop);
      };
    }
  } catch (error) {
    backdrop.dispose();
    throw error;
  }
  state.resolved.set(backdrop, calls);
  return backdrop;
}
