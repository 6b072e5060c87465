// Runs a mini game in a page's Worker, behind the stand-in of wx.js.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { root } from "./programs.js";
import { received } from "./pictures.js";

const PHONE = { windowWidth: 375, windowHeight: 667, pixelRatio: 2 };

/** The bytes of every file in a folder, by `prefix` and its path there. */
export function filesIn(folder, prefix = "") {
  const paths = readdirSync(folder, { recursive: true });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [prefix + path, readFileSync(join(folder, path))]));
}

/** The files of a game whose `game.js` is the body of an async function. */
export const gameOf = (body) => ({
  ...filesIn(join(root, "web/dist/wechat"), "crankie/"),
  "game.js": `const { load, mount } = require("./crankie/index.js"); (async () => { ${body} })();`,
});

/** Runs in the page. */
function startWorker() {
  const worker = new Worker("/support/wx.js");
  globalThis.command = async (message) => {
    worker.postMessage(message);
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    if (!data.image) return data;
    const context = newContext(data.image.width, data.image.height);
    context.putImageData(data.image, 0, 0);
    return { ...data, image: capture(context) };
  };
}

/** Starts a game. It gives a function that commands the stand-in, and the report of the start. */
export async function startGame(server, page, files, window = PHONE) {
  for (const [path, bytes] of Object.entries(files)) server.files.set(`/game/${path}`, bytes);
  await page.evaluate(startWorker);
  const command = async (...message) => {
    const report = await page.evaluate((message) => globalThis.command(message), message);
    assert.deepEqual(report.errors, []);
    return report.image ? received(report.image) : report;
  };
  return [command, await command("boot", Object.keys(files), window)];
}
