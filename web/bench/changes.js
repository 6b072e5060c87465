// Times frames while something changes, against steady ones, on the 2D canvas and in WebGL.
//
//     npm run bench:changes -- SCENE.toml...
//
// The 2D canvas is Chromium's software one, and WebGL runs on SwiftShader. "Script" is the time in
// `step` and `draw` alone, which in WebGL leaves out the drawing. Art may lie beside a scene's folder.

import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "smol-toml";
import { launch } from "../tests/support/chromium.js";
import { root } from "../tests/support/programs.js";
import { serve } from "../tests/support/server.js";

/** Runs in the page. */
async function measure({ scene, base, kind }) {
  const layer = scene.layer.map((keys, index) => ({ ...keys, name: `${index}` }));
  const [backdrop, context] = [
    await load({ ...scene, layer }, { base }),
    newContext(...scene.size, kind),
  ];
  const finish = () =>
    kind === "2d"
      ? pixelAt(context, 0, 0)
      : context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
  const run = (count, change) => {
    const [whole, script] = [[], []];
    for (let frame = 0; frame < count; frame++) {
      const start = performance.now();
      change?.(frame);
      backdrop.step(1 / 60);
      backdrop.draw(context);
      script.push(performance.now() - start);
      finish();
      whole.push(performance.now() - start);
    }
    const median = (times) => times.sort((a, b) => a - b)[count >> 1];
    return { median: median(whole), worst: Math.max(...whole), script: median(script) };
  };
  run(2);
  const steady = run(15);
  const tint = run(15, (frame) =>
    layer.forEach(({ name }) => backdrop.setTint(name, `rgb(255 ${250 - 5 * frame} 200)`)),
  );
  layer.forEach(({ name }) => backdrop.setTint(name, null));
  const zoom = run(30, (frame) => backdrop.setZoom(0.98 ** frame));
  return { steady, tint, zoom };
}

for (const [canvas, kind] of [
  ["software", "2d"],
  ["accelerated", "webgl2"],
]) {
  const browser = await launch(canvas);
  for (const path of process.argv
    .slice(2)
    .map((path) => resolve(process.env.INIT_CWD ?? ".", path))) {
    const folders = {
      dist: join(root, "web/dist"),
      support: join(root, "web/tests/support"),
      art: dirname(dirname(path)),
    };
    // Only a page that is isolated from other sites gets a fine clock.
    const server = await serve(folders, {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate(() => import("/support/page.js"));
    const [scene, base] = [parse(readFileSync(path, "utf8")), `/art/${basename(dirname(path))}/`];
    const { steady, tint, zoom } = await page.evaluate(measure, { scene, base, kind });
    console.log(
      `${basename(path)} in ${kind}: steady ${steady.median.toFixed(1)} ms (script ${steady.script.toFixed(2)}),`,
      `every tint changing ${(tint.median / steady.median).toFixed(1)}×,`,
      `worst frame of a zoom ${(zoom.worst / zoom.median).toFixed(1)}× its median`,
    );
    await page.close();
    server.close();
  }
  await browser.close();
}
