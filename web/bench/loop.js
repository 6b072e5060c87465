// Times crankie beside the usual drawImage loop, in one page.
//
//     npm run bench -- [--canvas=software] [--frames=20] SCENE.toml...
//
// A scene's layers must be plain images that repeat in x. Its art may lie in or beside its folder.

import { parseArgs } from "node:util";
import { CANVASES, launch } from "../tests/support/chromium.js";
import { readScene, withPage } from "./support.js";

const SCREENS = { desktop: [1920, 1080], phone: [1170, 2532] };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    canvas: { type: "string", multiple: true, default: Object.keys(CANVASES) },
    frames: { type: "string", default: "20" },
  },
});

/** Runs in the page. */
async function measure({ scene, base, size, frames }) {
  const awaited = async (action) => {
    const start = performance.now();
    const result = await action();
    return [performance.now() - start, result];
  };
  const [ours, theirs] = [newContext(...size), newContext(...size)];
  const decode = async ({ image }) => createImageBitmap(await (await fetch(base + image)).blob());
  const [loopLoad, images] = await awaited(() => Promise.all(scene.layer.map(decode)));
  const [crankieLoad, backdrop] = await awaited(() => load(scene, { base }));

  const crankie = (time) => {
    backdrop.seek(time);
    ours.clearRect(0, 0, ...size);
    backdrop.draw(ours);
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
  };

  const contestants = [
    [ours, crankie],
    [theirs, loop],
  ];
  const [crankieFirst, loopFirst] = race(contestants, 1);
  const [crankieFrame, loopFrame] = race(contestants, frames);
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
  for (const given of positionals.map(readScene)) {
    for (const [screen, size] of Object.entries(SCREENS)) {
      rows[`${given.name}, ${screen}, ${canvas}`] = await withPage(browser, given, (page) =>
        page.evaluate(measure, { ...given, size, frames: +values.frames }),
      );
    }
  }
  await browser.close();
}
console.log("Times are crankie / the drawImage loop; a frame's is the median.");
console.table(rows);
