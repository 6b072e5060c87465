// The host scenes in Firefox and WebKitGTK, through each way of showing them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { cellsOf, gridSize, shownByElements, shownByEngine } from "./support/hosts.js";
import { startEngine } from "./support/hosts.js";
import { assertSame, pixel, received, toleranceOf } from "./support/pictures.js";
import { render } from "./support/programs.js";
import { useSite } from "./support/site.js";
import { BROWSERS } from "./support/webdriver.js";

const site = useSite();
const scenes = site.hostScenes;
const expected = new Map(scenes.map((one) => [one, render(join(site.folder, one.file), one)]));

function assertShown(host, scene, shown) {
  // With no GPU, an element takes the 2D canvas.
  const kind = /2d|element/.test(host) ? "2d" : "webgl";
  // WebKit's canvas filters nothing beyond a source rectangle, which shows at enlarged edges.
  const isClamped = host.startsWith("WebKit") && kind === "2d" && scene.name === "map";
  const tolerance = isClamped ? { seam: 6 } : toleranceOf(scene.name, kind);
  assertSame(`${host}-${scene.name}`, expected.get(scene), shown, tolerance);
}

/** Goes to a blank page with the globals of page.js. */
async function renew(page) {
  await page.goto(site.url);
  await page.evaluate(async () => void (await import("/support/page.js")));
  return page;
}

/** Makes room for a grid of all scenes. So large a window is slow, so these tests come last. */
async function enlarge(page) {
  const { width, height } = gridSize(scenes.length + 1);
  await page.resize(width + 100, height + 200);
  return page;
}

for (const [browser, open] of Object.entries(BROWSERS)) {
  describe(browser, () => {
    let page;
    before(async () => (page = await open(site.url)));
    after(() => page?.close());

    for (const kind of ["2d", "webgl", "webgl2"]) {
      test(`shows every host's scenes in ${kind}`, async () => {
        await renew(page);
        for (const scene of scenes) {
          const shot = (scene) => shoot(`/host/${scene.file}`, scene);
          const sent = await page.evaluate(shot, { ...scene, kind });
          assertShown(`${browser}-${kind}`, scene, received(sent));
        }
      });
    }

    test("finds where large art is clear and solid, so that a solid layer hides another", async () => {
      await renew(page);
      const drawnArea = async () => {
        const art = newContext(700, 600);
        art.fillRect(0, 300, 700, 300);
        const layer = [{ image: "a" }, { image: "a" }];
        const [backdrop, context] = [
          await load({ layer }, { images: { a: art.canvas } }),
          newContext(700, 600),
        ];
        let area = 0;
        context.drawImage = (...args) => (area += args[7] * args[8]);
        backdrop.draw(context);
        return area / (700 * 300);
      };
      const area = await page.evaluate(drawnArea);
      assert(area >= 1 && area < 1.2, `it draws the art ${area} times`);
    });

    for (const engine of ["PixiJS 8", "Phaser 4", "Phaser 3"]) {
      test(`shows them through ${engine}`, async () => {
        await startEngine(site, await renew(page), engine);
        for (const scene of scenes) {
          assertShown(`${browser}-${engine}`, scene, await shownByEngine(page, scene));
        }
      });
    }

    test("shows them through <crankie-scene>", async () => {
      const shown = await shownByElements(await enlarge(await renew(page)), scenes);
      scenes.forEach((scene, at) => assertShown(`${browser}-element`, scene, shown[at]));
    });
  });
}

test("Firefox shows them, and a tint, when every pixel that is read is noise", async (t) => {
  const page = await BROWSERS.Firefox(site.url, { "privacy.resistFingerprinting": true });
  t.after(page.close);
  await enlarge(await renew(page));
  // Blur needs pixels, and is left out without them.
  const sharp = scenes.filter(
    ({ file }) => !readFileSync(join(site.folder, file)).includes('"blur"'),
  );
  const draw = async (scenes, { width, height }) => {
    const red = await load({ layer: [{ name: "a", color: "white" }] });
    red.setTint("a", "red");
    const backdrops = await Promise.all(scenes.map(({ file }) => load(`/host/${file}`)));
    backdrops.forEach((backdrop, at) => pose(backdrop, scenes[at]));
    const context = newContext(width, height);
    document.body.append(context.canvas);
    [red, ...backdrops].forEach((backdrop, at) => {
      backdrop.draw(context, { x: 480 * (at % 4), y: 270 * (at >> 2), width: 480, height: 270 });
    });
    return pixelAt(context, 9, 9);
  };
  assert.notDeepEqual(
    await page.evaluate(draw, sharp, gridSize(sharp.length + 1)),
    [255, 0, 0, 255],
  );
  const [red, ...shown] = await cellsOf(page, sharp.length + 1);
  assert.deepEqual(pixel(red, 9, 9), [255, 0, 0, 255]);
  sharp.forEach((scene, at) => assertShown("Firefox-private-2d", scene, shown[at]));
});
