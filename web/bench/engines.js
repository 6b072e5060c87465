// Times the plug-ins beside each engine's own tiling sprites, and rain beside Phaser's SpriteGPULayer.
//
//     npm run bench:engines -- [--frames=15] [--drops=10000] [SCENE.toml...]
//
// WebGL runs on SwiftShader. A scene's layers must be plain images that repeat in x. The tiling
// sprites get their art cropped of its clear rows, and must show the same picture.

import assert from "node:assert/strict";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../tests/support/chromium.js";
import { ENGINES } from "../tests/support/hosts.js";
import { assertSame, received } from "../tests/support/pictures.js";
import { root } from "../tests/support/programs.js";
import { bundle } from "../tests/support/site.js";
import { readScene, withPage } from "./support.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    frames: { type: "string", default: "15" },
    drops: { type: "string", default: "10000" },
  },
});

/** Runs in the page. It gives the times and pictures of crankie and of the tiling sprites. */
async function layers({ scene, base, frames, isPixi }) {
  const { pixiGame, phaserGame, tileOf } = await import("/bench/games.js");
  const tiles = await Promise.all(scene.layer.map((layer) => tileOf(layer, base)));
  const start = isPixi ? pixiGame : phaserGame;
  const [ours, theirs] = [await start(scene), await start(scene)];
  const both = [ours.play(await load(scene, { base })), theirs.tile(tiles)];
  const times = race(both, frames);
  return [times, both.map(([context, draw]) => (draw(1), capture(context)))];
}

/** Runs in the page. Both draw the same picture as often, at the same speeds and opacities. */
async function rain({ count, angle, frames }) {
  const { phaserGame } = await import("/bench/games.js");
  const [size, url, speed] = [[1920, 1080], "/art/runner/drop.png", 1000];
  const scatter = { images: [url], count, speed: [0.7, 1.3], opacity: [0.2, 0.6] };
  const scene = { size, layer: [{ scatter, angle, velocity: [0, speed] }] };
  const [ours, theirs] = [await phaserGame(scene), await phaserGame(scene)];
  const drop = await createImageBitmap(await (await fetch(url)).blob());
  const both = [ours.play(await load(scene)), theirs.rain(drop, scene.layer[0])];
  return [race(both, frames), both.map(([context, draw]) => (draw(1), capture(context)))];
}

const [browser, rows] = [await launch("accelerated"), {}];
const row = ([ours, theirs]) => ({
  "crankie ms": +ours.toFixed(1),
  "engine ms": +theirs.toFixed(1),
  lead: +(theirs / ours).toFixed(2),
});
const inEngine = (engine, given, action, job) =>
  withPage(browser, given, async (page, files) => {
    files.set("/engine.js", await bundle(ENGINES[engine].source, ENGINES[engine].alias));
    return page.evaluate(action, { ...job, frames: +values.frames });
  });

for (const given of positionals.map(readScene)) {
  for (const engine of ["PixiJS 8", "Phaser 4", "Phaser 3"]) {
    const job = { ...given, isPixi: engine.startsWith("Pixi") };
    const [times, pictures] = await inEngine(engine, given, layers, job);
    assertSame(`tiling-${given.name}`, ...pictures.map(received), { mean: 3, seam: Infinity });
    rows[`${given.name}, ${engine}`] = row(times);
  }
}
for (const angle of +values.drops ? [0, 15] : []) {
  const job = { count: +values.drops, angle };
  const [times, pictures] = await inEngine("Phaser 4", { art: join(root, "scenes") }, rain, job);
  const [ours, theirs] = pictures.map((sent) =>
    received(sent).data.reduce((sum, level, at) => sum + (at % 4 === 1) * level, 0),
  );
  assert(Math.abs(ours / theirs - 1) < 0.1, `crankie shows ${ours / theirs} times as much rain`);
  rows[`${values.drops} drops at ${angle}°, SpriteGPULayer`] = row(times);
}
await browser.close();
console.table(rows);
