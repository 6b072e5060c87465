// The playground, used as an artist would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "smol-toml";
import { render } from "./support/programs.js";
import { assertSame, difference, fromPng } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const bytesOf = (name) => readFileSync(join(site.folder, name));

/** Opens the playground and drops files on it, given by name with their bytes. */
async function withDropped(files) {
  const page = await site.open("/playground/", { viewport: { width: 860, height: 540 } });
  const sent = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
  const dataTransfer = await page.evaluateHandle((sent) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of sent) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, sent);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.waitForFunction(() => {
    const canvas = document.querySelector("#preview");
    return canvas.getContext("2d").getImageData(9, 9, 1, 1).data[3] > 0;
  });
  return page;
}

const pack = () => ({
  "near.png": bytesOf("near.png"),
  "far.png": bytesOf("far.png"),
  "sky.png": bytesOf("sky.png"),
});
const names = (page) => page.locator("li .name").allTextContents();

async function preview(page) {
  const url = await page.evaluate(async () => {
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    return document.querySelector("#preview").toDataURL();
  });
  return fromPng(Buffer.from(url.split(",")[1], "base64"));
}

async function download(page, format) {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`[value=${format}]`),
  ]);
  const path = join(site.folder, saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

test("dropped layers move, and a speed of 0 stops them", async () => {
  const page = await withDropped(pack());
  assert(difference(await preview(page), await preview(page)).mean > 0);
  for (const slider of await page.getByRole("slider").all()) await slider.fill("0");
  await preview(page);
  assert.equal(difference(await preview(page), await preview(page)).mean, 0);
});

test("the solid picture is the back, whichever way a pack is numbered", async () => {
  const numbered = (...numbers) =>
    Object.fromEntries(
      ["sky", "far", "near"].map((name, at) => [`${numbers[at]}.png`, bytesOf(`${name}.png`)]),
    );
  assert.deepEqual(await names(await withDropped(numbered(1, 2, 10))), [
    "1.png",
    "2.png",
    "10.png",
  ]);
  assert.deepEqual(await names(await withDropped(numbered(10, 2, 1))), [
    "10.png",
    "2.png",
    "1.png",
  ]);
});

test("the download has the dragged order and speeds, and the command renders it", async () => {
  const page = await withDropped(pack());
  assert.deepEqual(await names(page), ["sky.png", "far.png", "near.png"]);
  await page.locator(".grip").nth(2).dragTo(page.locator(".grip").nth(1));
  assert.deepEqual(await names(page), ["sky.png", "near.png", "far.png"]);

  const slider = page.getByRole("slider").nth(2);
  const { width, height } = await slider.boundingBox();
  await slider.dragTo(slider, { targetPosition: { x: width - 1, y: height / 2 } });
  await page.getByRole("spinbutton").nth(0).fill("2.5");
  await page.selectOption("#direction", "right");
  await page.check("#pixel-art");

  const [toml, json] = [await download(page, "toml"), await download(page, "json")];
  const scene = JSON.parse(readFileSync(json, "utf8"));
  assert.deepEqual(JSON.parse(JSON.stringify(parse(readFileSync(toml, "utf8")))), scene);
  assert.equal(scene.filter, "sharp");
  assert.deepEqual(
    scene.layer.map(({ image }) => image),
    ["sky.png", "near.png", "far.png"],
  );
  assert.deepEqual(
    [scene.layer[0].velocity, scene.layer[2].velocity],
    [
      [2.5, 0],
      [100, 0],
    ],
  );
  const moment = { size: [400, 270], time: 1 };
  assertSame("playground", render(json, moment), render(toml, moment), { mean: 0 });

  for (const { method, path } of site.requests) {
    assert.match(`${method} ${path}`, /^GET \/playground\/[\w/]+\.(html|css|js|wasm)$/);
  }
});

test("buttons reorder and remove, names stay text, and other files are named", async () => {
  const odd = '<img src=x onerror="throw 1">.png';
  const page = await withDropped({
    ...pack(),
    [odd]: bytesOf("oval.png"),
    "notes.txt": Buffer.from("hi"),
  });
  assert.match(await page.textContent("#problem"), /notes.txt/);
  assert.equal((await names(page))[3], odd);
  await page.getByLabel("Move back").nth(3).click();
  assert.equal((await names(page))[2], odd);
  assert.equal(parse(readFileSync(await download(page, "toml"), "utf8")).layer[2].image, odd);
  for (let left = 4; left--;) await page.getByLabel("Remove").first().click();
  assert(await page.isVisible("#invitation"));
  assert(await page.isDisabled("[value=toml]"));
  await page.setInputFiles("#files", join(site.folder, "sky.png"));
  await page.waitForSelector("li");
  assert.deepEqual(await names(page), ["sky.png"]);
});
