// What a scene can be started from, and art that is added later.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { hills, LAYERED_SVG, map, pack, scene, SCENE_TEXT, sky } from "./support/art.js";
import { crankie, folderOf, useChromium } from "./support/studio.js";

const site = useChromium();
const NAMES = ["1-sky", "2-far", "3-middle", "4-near"];

/** With `claimed`, the zip says that its last file unpacks to so many bytes. */
async function zipped(files, claimed) {
  const writer = new ZipWriter(new Uint8ArrayWriter());
  for (const [path, bytes] of Object.entries(files))
    await writer.add(path, new Uint8ArrayReader(new Uint8Array(bytes)));
  const zip = Buffer.from(await writer.close());
  if (claimed) zip.writeUInt32LE(claimed, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test("a folder with subfolders gives the scene of `crankie new`, whose download has all its files", async () => {
  const studio = await site.open();
  const folder = folderOf({
    ...pack("forest/png/layers/"),
    "forest/preview.png": sky(10),
    "forest/.DS_Store": "x",
  });
  const session = await studio.page.context().newCDPSession(studio.page);
  const data = { items: [], files: [join(folder, "forest")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  const { text } = await studio.assertAgrees();
  crankie(folder, "new", "forest", "-o", "scene.toml");
  assert.equal(text, readFileSync(join(folder, "scene.toml"), "utf8"));

  assert.match(await studio.page.textContent(".left-out"), /forest\/preview\.png.*A preview/);
  await studio.click("Put back");
  assert.deepEqual(await studio.layers(), [...NAMES, "preview"]);
  await studio.assertAgrees();
});

test("a zip opens, and a second pack of the same names brings a question and then both", async () => {
  const studio = await site.open();
  const [day, night] = [pack(), pack("", 60)];
  await studio.drop({ "森林.zip": await zipped({ ...day, "__MACOSX/._1-sky.png": [0] }) });
  const first = await studio.picture();
  await studio.drop({ "森林.zip": await zipped(night) });
  await studio.click("Add them, and keep both");
  assert.equal((await studio.layers()).length, 8);
  const { files } = await studio.assertAgrees();
  assert.deepEqual(
    [files["森林/1-sky.png"], files["more/森林/1-sky.png"]],
    [day["1-sky.png"], night["1-sky.png"]],
  );

  const both = await studio.picture();
  await studio.click("Undo");
  await studio.drop(night);
  await studio.click("Replace the files of the same name");
  assert.deepEqual(await studio.picture(), both);
  await studio.click("Undo");
  assert.deepEqual(await studio.picture(), first);
});

test("zips past the limit together are refused unopened, and their music does not count", async () => {
  const studio = await site.open();
  const large = await zipped(pack(), 6e8);
  await studio.drop({ "a.zip": large, "b.zip": large });
  assert.match(await studio.alerts(), /over 1 GB/);
  await studio.drop({ "game.zip": await zipped({ ...pack(), "theme.wav": [0] }, 2e9) });
  assert.deepEqual(await studio.layers(), NAMES);
});

test("a zip that is cut off or damaged is refused by name", async () => {
  const studio = await site.open();
  const whole = await zipped(pack());
  const firstData = 30 + whole.readUInt16LE(26) + whole.readUInt16LE(28);
  const damaged = {
    "cut.zip": whole.subarray(0, 900),
    "bent.zip": Buffer.from(whole).fill(7, firstData + 20, firstData + 30),
  };
  for (const [name, zip] of Object.entries(damaged)) {
    await studio.drop({ [name]: zip });
    assert.match(await studio.alerts(), new RegExp(`${name} is damaged`));
  }
});

test("pictures that come one at a time get faster toward the front, before an edit and after", async () => {
  const studio = await site.open();
  for (const [name, bytes] of Object.entries(pack())) await studio.drop({ [name]: bytes });
  await studio.fill("Opacity", "0.9");
  await studio.drop({ "grass.png": hills(80, [0, 30, 0], 4) });
  await studio.drop({ "weeds.png": hills(85, [0, 0, 0], 5) });
  assert.deepEqual(await studio.layers(), [...NAMES, "grass", "weeds"]);
  const { text } = await studio.assertAgrees();
  const speeds = [...text.matchAll(/velocity = \[-([\d.]+)/g)].map(([, speed]) => +speed);
  assert.equal(speeds.length, 5);
  assert(
    speeds.every((speed, at) => speed > (speeds[at - 1] ?? 0)),
    String(speeds),
  );

  await studio.drop({ "photo.avif": "not read" });
  assert.match(await studio.alerts(), /does not read photo\.avif/);
  await studio.drop({ "renamed.png": "\0\0\0\x1cftypavif" });
  assert.match(await studio.alerts(), /renamed\.png/);
  assert.equal((await studio.saved()).text, text);
});

test("a layered file opens with its hidden layer left out, and a map opens", async () => {
  const studio = await site.open();
  await studio.drop({ "art.svg": LAYERED_SVG });
  assert.deepEqual(await studio.layers(), ["sky", "hills", "ground"]);
  await studio.click("Put back");
  assert.match((await studio.assertAgrees()).text, /art\.svg#moon/);

  await studio.click("All scenes");
  await studio.drop(map());
  assert.deepEqual(await studio.layers(), ["ground"]);
  await studio.click("Left");
  assert.match((await studio.assertAgrees()).text, /velocity = \[-3\.2, 0]/);
});

test("a scene that comes without its art asks for it, and is saved as it was", async () => {
  const studio = await site.open();
  const text = SCENE_TEXT.replaceAll("art/", "../art/").replaceAll("\n", "\r\n");
  await studio.drop({ "hills.toml": text });
  assert.match(await studio.alerts(), /1-sky\.png.*Drop the missing files/s);
  await studio.drop(pack());
  assert.equal((await studio.assertAgrees("scene/hills.toml")).text, text);

  await studio.drop(scene(SCENE_TEXT.replace("opacity", "opactiy")));
  assert.match(await studio.alerts(), /opactiy.*line 26/s);
});

test("every scene of the gallery opens", async () => {
  const studio = await site.open();
  const names = await studio.page.locator("button.card").allTextContents();
  assert(names.length >= 15);
  for (const name of names) {
    await studio.click(name);
    assert.equal(await studio.alerts(), "", name);
    assert((await studio.layers()).length > 0, name);
    await studio.click("All scenes");
  }
});
