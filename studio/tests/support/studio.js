// The built studio in a browser, and the command to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { launch } from "../../../web/tests/support/chromium.js";
import { assertSame, received } from "../../../web/tests/support/pictures.js";
import { render, root, scratchFolder } from "../../../web/tests/support/programs.js";
import { serve } from "../../../web/tests/support/server.js";
import { addUser } from "./user.js";

process.env.CRANKIE ??= join(root, "target/debug/crankie");

export const crankie = (folder, ...args) =>
  execFileSync(process.env.CRANKIE, args, { cwd: folder, stdio: "pipe" });

export const serveStudio = () => serve({ studio: join(root, "studio/dist") });

/** Gives `open`, which opens the studio in Chromium with an empty storage. */
export function useChromium() {
  const site = { errors: [] };
  before(async () => Object.assign(site, await serveStudio(), { browser: await launch() }));
  afterEach(async () => {
    await Promise.all(site.browser.contexts().map((context) => context.close()));
    assert.deepEqual(site.errors.splice(0), []);
    assert(
      site.requests.every(({ method }) => method === "GET"),
      "nothing is uploaded",
    );
  });
  after(async () => (await site.browser?.close(), site.close()));

  /** With reduced motion it starts paused, which leaves the processor to the test. */
  site.open = async ({ context, ...options } = {}) => {
    const usual = { viewport: { width: 1400, height: 900 }, reducedMotion: "reduce" };
    context ??= await site.browser.newContext({ ...usual, ...options });
    const page = await context.newPage();
    page.on("pageerror", (error) => site.errors.push(error.stack));
    await page.addInitScript(addUser);
    await page.goto(`${site.url}/studio/`);
    return driven(page);
  };
  return site;
}

/** The page's `user`, from Node. */
export function driven(page) {
  const call =
    (name) =>
    (...args) =>
      page.evaluate(([name, args]) => user[name](...args), [name, args]);
  const names = ["settle", "click", "fill", "layers", "alerts", "chooseExport"];
  const studio = { page, ...Object.fromEntries(names.map((name) => [name, call(name)])) };
  studio.drop = (files) => {
    const encoded = Object.entries(files).map(([path, it]) => [
      path,
      Buffer.from(it).toString("base64"),
    ]);
    return call("drop")(Object.fromEntries(encoded));
  };
  studio.picture = async (time = 0) => received(await call("picture")(time));
  /** Gives the file's path, or the refusal. */
  studio.export = async (format) => {
    const { name, data, refusal } = await call("export")(format);
    if (refusal) return { refusal };
    return { path: join(folderOf({ [name]: Buffer.from(data, "base64") }), name) };
  };
  /** Unpacks the download of the scene with its art. */
  studio.saved = async (scene = "scene.toml", format = "sources") => {
    const files = await unzip((await studio.export(format)).path);
    const folder = folderOf(files);
    return { folder, files, path: join(folder, scene), text: files[scene].toString() };
  };
  /** The command draws the download as the preview shows it. Gives the download. */
  studio.assertAgrees = async (scene, time = 1.5) => {
    const [saved, shown] = [await studio.saved(scene), await studio.picture(time)];
    const drawn = render(saved.path, { size: [shown.width, shown.height], time });
    assertSame("studio", drawn, shown, { mean: 0.01, seam: 0.5 });
    return saved;
  };
  return studio;
}

/** A new folder with these files. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

async function unzip(path) {
  const zip = new ZipReader(new Uint8ArrayReader(new Uint8Array(readFileSync(path))));
  const files = {};
  for (const entry of await zip.getEntries()) {
    files[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter()));
  }
  return files;
}

process.setMaxListeners(0);
