// A browser and a server for the tests of one file.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { build } from "esbuild";
import { launch } from "./chromium.js";
import { root, scratchFolder, writeHostScenes } from "./programs.js";
import { serve } from "./server.js";

/** Serves the scenes that every host is tested with under /host, and the repository's under /scenes. */
export function useSite(canvas = "software") {
  const folder = scratchFolder();
  const site = { folder, hostScenes: writeHostScenes(folder), errors: [] };
  let browser, kept;
  before(async () => {
    const web = (path) => join(root, "web", path);
    const folders = {
      dist: web("dist"),
      support: web("tests/support"),
      examples: web("examples/dist"),
      scenes: join(root, "scenes"),
      host: folder,
    };
    Object.assign(site, await serve(folders));
  });
  afterEach(async () => {
    const passing = browser?.contexts().filter((context) => context !== kept?.context()) ?? [];
    await Promise.all(passing.map((context) => context.close()));
    assert.deepEqual(site.errors.splice(0), []);
  });
  after(async () => {
    await browser?.close();
    site.close();
  });

  /** Opens a page in Chromium, whose uncaught errors fail the test. The blank one has the globals of page.js. */
  site.open = async (path = "/", { before, ...options } = {}) => {
    browser ??= await launch(canvas);
    const page = await browser.newPage({ viewport: { width: 840, height: 600 }, ...options });
    page.on("pageerror", (error) => site.errors.push(error.stack));
    if (before) await page.addInitScript(before);
    site.requests.length = 0;
    await page.goto(new URL(path, site.url).href);
    if (path === "/") await page.evaluate(() => import("/support/page.js"));
    return page;
  };
  /** Serves a `bundle`. */
  site.bundle = async (path, ...script) => site.files.set(path, await bundle(...script));
  /** One blank page for all the tests that leave nothing behind in it, as opening one is slow. */
  site.blank = async () => (kept ??= await site.open());
  return site;
}

/** A script with the packages that it imports. It shares the page's copy of crankie. */
export async function bundle(contents, alias) {
  const dist = join(root, "web/dist");
  const setup = (bundler) =>
    bundler.onResolve({ filter: /^\.\/index\.js$/ }, ({ resolveDir }) =>
      resolveDir === dist ? { path: "/dist/index.js", external: true } : undefined,
    );
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, "web") },
    absWorkingDir: join(root, "web"),
    plugins: [{ name: "shared-crankie", setup }],
    ...{ alias, bundle: true, format: "esm", write: false, logLevel: "error" },
  });
  return outputFiles[0].text;
}
