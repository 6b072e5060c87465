// What benchmarks use inside a page, as globals.

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Waits until `context` has drawn, by reading a pixel back. */
export function finish(context) {
  if (context.getImageData) context.getImageData(0, 0, 1, 1);
  else context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
}

/** The milliseconds that `action` takes. */
function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** The median time of each `[context, draw]`. They take turns, so that the machine's moods touch all. */
export function race(contestants, frames) {
  const times = contestants.map(() => []);
  for (let frame = 0; frame < frames; frame++) {
    contestants.forEach(([context, draw], at) => {
      times[at].push(timed(() => (draw(1 + frame / 60), finish(context))));
    });
  }
  return times.map(median);
}
