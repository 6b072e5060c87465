// Work that is kept in the browser, and work that leaves it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertSame, pixel } from "../../web/tests/support/pictures.js";
import { render } from "../../web/tests/support/programs.js";
import { hills, map, pack, scene, SCENE_TEXT } from "./support/art.js";
import { assertPlays, framesOf, journey } from "./support/journey.js";
import { crankie, useChromium } from "./support/studio.js";

const site = useChromium();

async function assertPagePlays({ page }, exported) {
  await page.setViewportSize({ width: 320, height: 180 });
  await page.goto(pathToFileURL(exported.page).href);
  await assertPlays("studio-page", exported.scene, () => page.screenshot({ omitBackground: true }));
}

test("Chromium goes from a drop to every export, and plays the page from a disk", async (t) => {
  const studio = await site.open();
  await assertPagePlays(studio, await journey(t, studio, () => studio.page.reload()));
});

test("a pack is the command's, and a page keeps a map, and a name as text", async () => {
  const studio = await site.open();
  await studio.drop(map());
  const name = `</title></script><img src=x onerror="document.title='ran'">`;
  await studio.fill("Scene name", name);
  const [{ folder, path }, packed] = [
    await studio.saved(),
    await studio.saved("scene.json", "pack"),
  ];
  crankie(folder, "pack", "scene.toml", "-o", "pack");
  assert.deepEqual(Object.keys(packed.files).sort(), readdirSync(join(folder, "pack")).sort());
  assert.equal(packed.text, readFileSync(join(folder, "pack/scene.json"), "utf8"));
  assertSame("studio-pack", ...[path, packed.path].map((it) => render(it, { size: [64, 32] })));

  await studio.fill("Speed factor", "0");
  await assertPagePlays(studio, { page: (await studio.export("page")).path, scene: path });
  assert.deepEqual(
    [await studio.page.title(), await studio.page.locator("img").count()],
    [name, 0],
  );
});

test("WebM keeps transparency, and an export shows its progress and can be cancelled", async () => {
  const studio = await site.open();
  const blink = 'opacity = { keys = [[0, 1], [1.8, 0]], period = 2, ease = "step" }';
  await studio.drop(scene(SCENE_TEXT.replace('name = "sky"', `$&\n${blink}`)));
  await studio.fill("Length in seconds", "2");
  const frames = framesOf((await studio.export("webm")).path, undefined, "-c:v", "libvpx-vp9");
  const isClear = (number, row) => Math.round(pixel(frames[number], 80, row)[3] / 255) === 0;
  assert.deepEqual([isClear(0, 5), isClear(58, 5), isClear(58, 88)], [false, true, false]);

  await studio.fill("Length in seconds", "3600");
  await studio.chooseExport("apng");
  await studio.click("Export: APNG");
  await studio.page.waitForSelector("dialog progress[value]");
  await studio.click("Cancel");
  await studio.page.getByRole("button", { name: "Export: APNG" }).waitFor();
  assert.equal(await studio.page.evaluate(() => user.downloads.length), 0);
});

test("work outlasts its tab, and two tabs do not write over each other", async () => {
  const first = await site.open();
  await first.drop(scene());
  await first.click("Hide: far");
  const context = first.page.context();
  await first.page.close();

  const tabs = [await site.open({ context }), await site.open({ context })];
  for (const tab of tabs) {
    await tab.page.locator("a.card").click();
    await tab.page.getByRole("button", { name: "Show: far" }).waitFor();
  }
  await tabs[0].click("Hide: sky");
  await tabs[1].click("Hide: near");
  for (const [index, tab] of tabs.entries()) {
    await tab.page.reload();
    const { text } = await tab.saved();
    const hidden = [...text.matchAll(/name = "(\w+)"(?:\n.+)*\nvisible = false/g)].map(
      (it) => it[1],
    );
    assert.equal(String(hidden), ["sky,far", "far,near"][index]);
  }
});

test("replaced files leave the storage, unless another scene has them, and undo brings them back", async () => {
  const first = await site.open();
  const stored = () =>
    first.page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("crankie-studio"));
      return result(database.transaction("files").objectStore("files").count());
    });
  const repaint = async (tone) => {
    await first.drop(pack("", tone));
    await first.click("Replace the files of the same name");
  };
  await first.drop(scene());
  const original = await first.picture();
  const second = await site.open({ context: first.page.context() });
  await second.page.locator("a.card").click();
  await second.page.getByRole("button", { name: "Hide: far" }).waitFor();

  await repaint(20);
  const repainted = await first.picture();
  await repaint(40);
  assert.equal(await stored(), 4);
  await second.fill("Scene name", "a copy");
  await repaint(60);
  assert.equal(await stored(), 8);

  await first.click("Undo");
  await first.click("Undo");
  for (const [tab, picture] of [
    [first, repainted],
    [second, original],
  ]) {
    await tab.page.reload();
    assert.deepEqual(await tab.picture(), picture);
  }
});

test("a full storage is said at once, and the work can still be downloaded", async () => {
  const studio = await site.open();
  const session = await studio.page.context().newCDPSession(studio.page);
  const limit = (quotaSize) =>
    session.send("Storage.overrideQuotaForOrigin", { origin: site.url, quotaSize });
  await limit(1);
  await studio.drop({ ...scene(), "spare.png": hills(9, [0, 0, 0]) });
  assert.match(await studio.alerts(), /storage is full/);
  assert.equal((await studio.saved()).text, SCENE_TEXT);
  await limit(1e9);
  await studio.click("Try again");
  await studio.page.waitForSelector("[data-state=saved]", { state: "attached" });
  assert.equal(await studio.alerts(), "");
});
