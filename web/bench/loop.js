// Times crankie beside the usual drawImage loop, in one page.
//
//     npm run bench -- [--canvas=software] [--frames=20] SCENE.toml...
//
// A scene's layers must be plain images that repeat in x. Its art may lie in or beside its folder.

import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "smol-toml";
import { CANVASES, launch } from "../tests/support/chromium.js";
import { root } from "../tests/support/programs.js";
import { serve } from "../tests/support/server.js";

const SCREENS = { desktop: [1920, 1080], phone: [1170, 2532] };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    canvas: { type: "string", multiple: true, default: Object.keys(CANVASES) },
    frames: { type: "string", default: "20" },
  },
});

/** Runs in the page. Each time includes reading a pixel back, which makes the canvas do its work. */
async function measure({ scene, base, size, frames }) {
  const timed = async (action) => {
    const start = performance.now();
    const result = await action();
    return [performance.now() - start, result];
  };
  const [ours, theirs] = [newContext(...size), newContext(...size)];
  const decode = async ({ image }) => createImageBitmap(await (await fetch(base + image)).blob());
  const [loopLoad, images] = await timed(() => Promise.all(scene.layer.map(decode)));
  const [crankieLoad, backdrop] = await timed(() => load(scene, { base }));

  const crankie = (time) => {
    backdrop.seek(time);
    ours.clearRect(0, 0, ...size);
    backdrop.draw(ours);
    pixelAt(ours, 0, 0);
  };
  const fit = Math.max(size[0] / scene.size[0], size[1] / scene.size[1]);
  const [left, top] = size.map((side, axis) => (side - fit * scene.size[axis]) / 2);
  const loop = (time) => {
    theirs.clearRect(0, 0, ...size);
    scene.layer.forEach(({ velocity, scale = 1, offset = [0, 0] }, index) => {
      const image = images[index];
      const [width, height] = [image.width * scale * fit, image.height * scale * fit];
      const corner = (left + fit * (offset[0] + velocity[0] * time)) % width;
      for (let x = corner > 0 ? corner - width : corner; x < size[0]; x += width) {
        theirs.drawImage(image, x, top + fit * offset[1], width, height);
      }
    });
    pixelAt(theirs, 0, 0);
  };

  const [[crankieFirst], [loopFirst]] = [await timed(() => crankie(0)), await timed(() => loop(0))];
  const samples = [[], []];
  for (let frame = 1; frame <= frames; frame++) {
    for (const [side, draw] of [crankie, loop].entries()) {
      samples[side].push((await timed(() => draw(frame * 0.713)))[0]);
    }
  }
  const [crankieFrame, loopFrame] = samples.map(
    (times) => times.sort((a, b) => a - b)[frames >> 1],
  );
  const both = (a, b) => `${a.toFixed(1)} / ${b.toFixed(1)}`;
  return {
    "frame ms": both(crankieFrame, loopFrame),
    ratio: +(crankieFrame / loopFrame).toFixed(2),
    "load ms": both(crankieLoad, loopLoad),
    "first frame ms": both(crankieFirst, loopFirst),
  };
}

const rows = {};
for (const canvas of values.canvas) {
  const browser = await launch(canvas);
  for (const path of positionals.map((path) => resolve(process.env.INIT_CWD ?? "", path))) {
    const folders = { dist: join(root, "web/dist"), support: join(root, "web/tests/support") };
    const server = await serve({ ...folders, art: dirname(dirname(path)) });
    const scene = JSON.parse(JSON.stringify(parse(readFileSync(path, "utf8"))));
    for (const [screen, size] of Object.entries(SCREENS)) {
      const page = await browser.newPage();
      await page.goto(server.url);
      await page.evaluate(() => import("/support/page.js"));
      const job = { scene, base: `/art/${basename(dirname(path))}/`, size, frames: +values.frames };
      rows[`${basename(path, ".toml")}, ${screen}, ${canvas}`] = await page.evaluate(measure, job);
      await page.close();
    }
    server.close();
  }
  await browser.close();
}
console.log("Times are crankie / the drawImage loop; a frame's is the median.");
console.table(rows);
