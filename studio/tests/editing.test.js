// Changing a scene: with controls, the pointer, the keyboard and its text.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../web/tests/support/programs.js";
import { hills, scene, SCENE_TEXT } from "./support/art.js";
import { crankie, useChromium } from "./support/studio.js";

const site = useChromium();

async function opened(options, files = scene()) {
  const studio = await site.open(options);
  await studio.drop(files);
  return studio;
}

test("turning the scene up, playing, and turning it back gives the first picture and scene", async () => {
  const studio = await opened();
  const first = await studio.picture(0.5);
  await studio.click("Up");
  await studio.click("Play");
  await studio.page.waitForFunction(() => document.querySelector("time").textContent !== "0.5");
  await studio.assertAgrees();
  assert.notDeepEqual(await studio.picture(0.5), first);
  await studio.click("Left");
  assert.deepEqual(await studio.picture(0.5), first);
  assert.equal((await studio.assertAgrees()).text, SCENE_TEXT.replace("[ -80.0, 0 ]", "[-80, 0]"));
});

test("a double click removes one layer, which comes back; a wrong number changes nothing", async () => {
  const studio = await opened();
  await studio.click("far");
  await studio.page.getByRole("button", { name: "Remove", exact: true }).dblclick();
  await studio.settle();
  assert.deepEqual(await studio.layers(), ["sky", "near"]);
  await studio.page.locator(".notice").getByText("Undo").click();
  await studio.click("far");
  for (const [name, number] of [
    ["Speed", "1e20"],
    ["Speed", "-5"],
    ["Opacity", "7"],
  ]) {
    await studio.fill(name, number);
    assert.match(await studio.alerts(), /^Not applied/);
    await studio.click("Revert");
  }
  assert.equal((await studio.saved()).text, SCENE_TEXT);

  await studio.fill("Speed", "12345");
  assert.match((await studio.assertAgrees()).text, /velocity = \[-12345, 0\] +# a lap in 2 s/);
});

test("every key of the schema has a control, and one click sets most to something that holds", async () => {
  const studio = await opened();
  const schema = JSON.parse(readFileSync(join(root, "docs/scene.schema.json")));
  const keys = (prefix) =>
    studio.page.$$eval(`.inspector [data-key^="${prefix}"]`, (all) =>
      all.map((it) => it.dataset.key),
    );
  const ofScene = await studio.page.$$eval(".inspector [data-key]", (all) =>
    all.map((it) => it.dataset.key),
  );
  for (const key of Object.keys(schema.properties))
    assert(["layer", "$schema", ...ofScene].includes(key), key);
  await studio.click("near");
  const ofLayer = await keys("layer.2.");
  for (const key of Object.keys(schema.definitions.LayerSpec.properties))
    assert(ofLayer.includes(`layer.2.${key}`), key);

  for (const name of [
    "Sway",
    "Bands",
    "Perspective",
    "Parallax",
    "Scatter",
    "Pictures",
    "Gradient",
    "Text",
  ]) {
    await studio.click(`Add: ${name}`);
    assert.equal(await studio.alerts(), "", name);
    await studio.click("Undo");
  }
  assert.equal((await studio.saved()).text, SCENE_TEXT);
});

test("a fill, weather and text in any script take a click each, and are saved with their files", async () => {
  const studio = await opened();
  for (const name of ["Fill", "Snow", "Rain", "Stars", "Text"]) await studio.click(name);
  await studio.fill("Text", "<b>你好</b>");
  assert.deepEqual(await studio.layers(), [
    "Fill",
    "sky",
    "far",
    "near",
    "Snow",
    "Rain",
    "Stars",
    "<b>你好</b>",
  ]);
  const { files } = await studio.assertAgrees();
  assert("stock/NotoSansSC-Regular.ttf" in files && "stock/flake.png" in files);
});

test("the pointer moves and reorders layers, sets keys in time, and slides a parameter", async () => {
  const studio = await opened();
  const { page } = studio;
  const dragFrom = async ({ x, y }, right, down) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + right, y + down, { steps: 4 });
    await page.mouse.up();
    await studio.settle();
  };
  const box = await page.locator(".easel canvas").boundingBox();
  const unit = box.width / 160;
  await dragFrom({ x: box.x + 80 * unit, y: box.y + 85 * unit }, 10 * unit, -20 * unit);
  await page.waitForSelector('[data-key="layer.2.offset"][data-unset=false]');

  await studio.click("Key at this time: Opacity");
  await studio.picture(1);
  await studio.fill("Opacity", "0.2");
  await page.locator(".params [type=range]").fill("0.5");
  const grip = await page.locator(".grip").first().boundingBox();
  await dragFrom({ x: grip.x + 5, y: grip.y + 10 }, 0, 55);
  assert.deepEqual(await studio.layers(), ["sky", "near", "far"]);

  const { text } = await studio.assertAgrees();
  assert.match(text, /dusk = 0\.5/);
  assert.match(
    text,
    /# The nearest\.\n\[\[layer]]\nname = "near"[^#]*\[\[0, 1], \[1, 0\.2]].*# solid\noffset = \[10, -20]/,
  );
});

test("the keyboard alone selects, moves, removes, types and undoes", async () => {
  const studio = await opened();
  const { page } = studio;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(studio.settle);
  };
  const tabTo = async (selector) => {
    for (let left = 60; !(await page.locator(`${selector}:focus`).count()); left--) {
      assert(left > 0, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".pick");
  await press("ArrowDown", "Alt+ArrowDown");
  assert.deepEqual(await studio.layers(), ["sky", "near", "far"]);
  await press("Delete", "Delete");
  assert.deepEqual(await studio.layers(), ["sky", "far"]);
  await press("Control+z", "Control+z");
  await tabTo(".easel canvas");
  await press("Shift+ArrowUp", "ArrowLeft");
  assert.equal((await studio.saved()).text, `${SCENE_TEXT}offset = [-1, -10]\n`);

  await studio.click("Scene text");
  await page.locator(".cm-content").focus();
  await press("Control+End");
  await page.keyboard.type("blur = ");
  await studio.settle();
  assert.match(await studio.alerts(), /line 28/);
  await page.keyboard.type("2");
  await studio.settle();
  assert.match((await studio.assertAgrees()).text, /-10]\nblur = 2$/);
});

test("a finger moves a layer on a phone, in Chinese", async () => {
  const phone = {
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
    locale: "zh-CN",
  };
  const studio = await opened(phone);
  const { page } = studio;
  const box = await page.locator(".easel canvas").boundingBox();
  const session = await page.context().newCDPSession(page);
  const at = (row) => [{ x: box.x + box.width / 2, y: box.y + (box.height * row) / 90 }];
  for (const [type, touchPoints] of [
    ["touchStart", at(85)],
    ["touchMove", at(70)],
    ["touchMove", at(55)],
    ["touchEnd", []],
  ]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.getByRole("button", { name: "属性", exact: true }).tap();
  await page.waitForFunction(
    () => document.querySelector('[aria-label="位置 2"]')?.value === "-30",
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a seam shows on its layer, and either fix is one click", async () => {
  const studio = await opened({}, { ...scene(), "art/4-near.png": hills(70, [20, 60, 30], 1.25) });
  const seams = async () =>
    JSON.parse(crankie((await studio.assertAgrees()).folder, "check", "scene.toml", "--json"))
      .seams;
  assert.deepEqual(
    (await seams()).map(({ layer }) => layer),
    [2],
  );
  await studio.page
    .locator("li", { hasText: "Its edges do not meet" })
    .getByText("near", { exact: true })
    .waitFor();
  for (const fix of ["Mirror", "Make seamless"]) {
    await studio.click(fix);
    assert.deepEqual(await seams(), []);
    await studio.click("Undo");
  }
});
