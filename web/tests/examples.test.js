// The built examples.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { render, root } from "./support/programs.js";
import { assertSame, crop, difference, fromPng, pixel } from "./support/pictures.js";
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

const isBall = (picture, x, y) => `${pixel(picture, x, y)}` === "220,20,60,255";

for (const engine of ["pixi", "phaser"]) {
  test(`the ${engine} game has its ball among the layers, and fits a phone`, async () => {
    const page = await site.open(`/examples/${engine}/`, { viewport: { width: 416, height: 700 } });
    let shown;
    for (let tries = 0; !shown || !isBall(shown, 100, 146); tries++) {
      assert(tries < 100, "the ball never shows");
      shown = fromPng(await page.locator("canvas").screenshot());
    }
    assert.deepEqual([shown.width, shown.height], [400, 225]);
    const sky = [render(scene, { size: [400, 225] }), shown].map((frame) =>
      crop(frame, 0, 0, 400, 8),
    );
    assertSame(`${engine}-sky`, ...sky);
    assert.equal(await page.locator("progress").count(), 0);
  });
}

for (const name of ["side-scroller", "pixi", "phaser"]) {
  test(`the ${name} page says so when its scene does not load`, async (t) => {
    site.files.set(`/examples/${name}/scene.toml`, '[[layer]]\nimage = "none.png"');
    t.after(() => site.files.delete(`/examples/${name}/scene.toml`));
    const page = await site.open(`/examples/${name}/`);
    await page.getByText("The scene did not load").waitFor();
    await page.close();
    site.errors.length = 0;
  });
}
