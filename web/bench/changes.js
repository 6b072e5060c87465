// Times frames while something changes, against steady ones, on the 2D canvas and in WebGL.
//
//     npm run bench:changes -- [--context=webgl2] [--frames] SCENE.toml...
//
// The 2D canvas is Chromium's software one, and WebGL runs on SwiftShader. "Script" is the time in
// `step` and `draw` when the draw calls do nothing. `--frames` prints the time of every frame.

import { parseArgs } from "node:util";
import { launchFor, readScene, withPage } from "./support.js";
import { median } from "./timing.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    context: { type: "string", multiple: true, default: ["2d", "webgl2"] },
    frames: { type: "boolean" },
  },
});

/** Runs in the page. Each change starts from a backdrop that has been playing. */
async function measure({ scene, base, kind }) {
  const layer = scene.layer.map((keys, index) => ({ ...keys, name: `${index}` }));
  const loaded = await load({ ...scene, layer }, { base });
  const context = newContext(...scene.size, kind);
  const run = (count, change, wait = finish) => {
    const [backdrop, times] = [loaded.clone(), []];
    for (let frame = -3; frame < count; frame++) {
      const start = performance.now();
      const options = frame < 0 ? undefined : change?.(backdrop, frame);
      backdrop.step(1 / 60);
      backdrop.draw(context, options);
      wait(context);
      times.push(performance.now() - start);
    }
    backdrop.dispose();
    return times.slice(3);
  };

  const call = kind === "2d" ? "drawImage" : "drawElements";
  let calls = 0;
  context[call] = () => calls++;
  const scriptOf = (options) =>
    median(
      run(
        600,
        () => options,
        () => {},
      ),
    );
  const script = [scriptOf({}), scriptOf({ restoreBlending: false })];
  delete context[call];

  const next = await load(scene, { base });
  const tint = (backdrop, frame) =>
    layer.forEach(({ name }) => backdrop.setTint(name, `rgb(255 ${250 - 5 * frame} 200)`));
  const shrink = (_, frame) => {
    const [width, height] = scene.size.map((side) => Math.round(side * 0.99 ** frame));
    return { width, height };
  };
  return {
    script,
    calls: Math.round(calls / (2 * 603)),
    steady: run(15),
    tint: run(11, tint),
    zoom: run(40, (backdrop, frame) => backdrop.setZoom(0.98 ** frame)),
    resize: run(40, shrink),
    fade: run(20, (backdrop, frame) => void (frame === 0 && backdrop.fadeTo(next, 1))),
  };
}

const worst = (times) => +(Math.max(...times) / median(times)).toFixed(1);

const rows = {};
for (const kind of values.context) {
  const browser = await launchFor(kind);
  for (const given of positionals.map(readScene)) {
    const { script, calls, ...runs } = await withPage(browser, given, (page) =>
      page.evaluate(measure, { ...given, kind }),
    );
    for (const [change, times] of values.frames ? Object.entries(runs) : []) {
      console.log(`${given.name}, ${kind}, ${change}:`, times.map(Math.round).join(" "));
    }
    rows[`${given.name}, ${kind}`] = {
      "frame ms": +median(runs.steady).toFixed(1),
      "script ms": +script[0].toFixed(3),
      "unrestored ms": +script[1].toFixed(3),
      calls,
      tint: +(median(runs.tint) / median(runs.steady)).toFixed(1),
      zoom: worst(runs.zoom),
      resize: worst(runs.resize),
      fade: worst(runs.fade),
    };
  }
  await browser.close();
}
console.log("unrestored: the script's time with `restoreBlending: false`.");
console.log("tint: a frame in which every tint changes, over a steady one.");
console.log("zoom, resize, fade: the worst frame of each, over its median.");
console.table(rows);
