// The built examples, and the quad list inside PixiJS.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { render, root } from "./support/programs.js";
import { assertSame, crop, difference, fromPng, received } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite("accelerated");
const scene = join(root, "scenes/side-scroller/scene.toml");

/** Runs in the page, and lets the test decide when frames come. */
function holdFrames() {
  let waiting = [];
  const native = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrame = async (time) => {
    while (waiting.length === 0) await new Promise(native);
    const due = waiting;
    waiting = [];
    due.forEach((callback) => callback(time));
    return document.querySelector("canvas")?.toDataURL().split(",")[1];
  };
}

const frameAt = async (page, time) =>
  fromPng(Buffer.from(await page.evaluate((time) => window.runFrame(time), time), "base64"));

test("the side-scroller loads, scrolls, explodes, and is arranged anew at each launch", async () => {
  const page = await site.open("/examples/side-scroller/", { before: holdFrames });
  const first = await frameAt(page, 0);
  assert.equal(await page.locator("progress").count(), 0);
  await page.locator("canvas").click({ position: { x: 600, y: 60 } });
  for (const time of [100, 200, 300]) await frameAt(page, time);
  const [expected, later] = [
    render(scene, { size: [800, 450], time: 0.4 }),
    await frameAt(page, 400),
  ];
  const parts = (...rect) => [expected, later].map((picture) => crop(picture, ...rect));
  assertSame("side-scroller-hills", ...parts(300, 100, 480, 150));
  assertSame("side-scroller-ground", ...parts(0, 420, 800, 30));
  assert(difference(...parts(580, 40, 40, 40)).mean > 10, "the explosion is under the pointer");
  assert(difference(...parts(170, 130, 80, 40)).mean > 10, "the biplane flies");

  const again = await frameAt(
    await site.open("/examples/side-scroller/", { before: holdFrames }),
    0,
  );
  assert(difference(...[first, again].map((picture) => crop(picture, 0, 290, 800, 100))).mean > 2);
});

test("the PixiJS game has its ball among the layers", async () => {
  const page = await site.open("/examples/pixi/");
  const isBall = ({ data }) =>
    data.some((red, at) => at % 4 === 0 && red === 220 && data[at + 1] === 20);
  let shown;
  for (let tries = 0; tries < 50 && !(shown && isBall(shown)); tries++) {
    shown = fromPng(await page.locator("canvas").screenshot());
  }
  assert(isBall(shown));
  const sky = [render(scene, { size: [800, 450] }), shown].map((frame) =>
    crop(frame, 0, 0, 800, 30),
  );
  assertSame("pixi-sky", ...sky);
});

test("PixiJS draws the quads of every host's scenes as the command does", async () => {
  const contents = `export { Application } from "pixi.js"; export * from "./quad-layer.ts";`;
  const stdin = { contents, resolveDir: join(root, "web/examples/pixi") };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  site.files.set("/pixi.js", outputFiles[0].text);
  const page = await site.open();
  await page.evaluate(async () => {
    const { Application, QuadLayer } = await import("/pixi.js");
    const [app, layer] = [new Application(), new QuadLayer()];
    await app.init({ width: 240, height: 135, resolution: 2, autoStart: false });
    app.stage.addChild(layer);
    window.shootWithPixi = async ({ file, time, camera, zoom }) => {
      const backdrop = await load(`/host/${file}`);
      backdrop.setView(240, 135, 2);
      backdrop.setCamera(...camera);
      backdrop.setZoom(zoom);
      // An earlier frame leaves its quads in the meshes.
      for (const moment of [0, time]) {
        backdrop.seek(moment);
        layer.show(backdrop.quads(), 2);
        app.render();
      }
      const context = newContext(480, 270);
      context.drawImage(app.canvas, 0, 0);
      backdrop.dispose();
      return capture(context);
    };
  });
  for (const host of site.hostScenes) {
    const actual = received(await page.evaluate((host) => window.shootWithPixi(host), host));
    assertSame(`pixi-${host.name}`, render(join(site.folder, host.file), host), actual);
  }
});
