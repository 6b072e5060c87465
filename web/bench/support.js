// What the benchmarks share: scenes from the command line, and a page in which to time them.

import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "smol-toml";
import { launch } from "../tests/support/chromium.js";
import { root } from "../tests/support/programs.js";
import { serve } from "../tests/support/server.js";

/** Only a page that is isolated from other sites gets a fine clock. */
export const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** The 2D canvas is timed in software, and WebGL on SwiftShader. */
export const launchFor = (context) => launch(context === "2d" ? "software" : "accelerated");

/** A TOML scene, whose art may lie in or beside its folder. `base` is that folder in `withPage`. */
export function readScene(argument) {
  const path = resolve(process.env.INIT_CWD ?? "", argument);
  const [folder, stem] = [basename(dirname(path)), basename(path, ".toml")];
  return {
    name: stem === "scene" ? folder : stem,
    scene: JSON.parse(JSON.stringify(parse(readFileSync(path, "utf8")))),
    base: `/art/${folder}/`,
    art: dirname(dirname(path)),
  };
}

/** Lends `use` a blank page with the globals of page.js and timing.js, and its server's files. */
export async function withPage(browser, { art }, use) {
  const web = (path) => join(root, "web", path);
  const folders = { dist: web("dist"), support: web("tests/support"), bench: web("bench"), art };
  const [server, page] = [await serve(folders, ISOLATED), await browser.newPage()];
  try {
    await page.goto(server.url);
    await page.evaluate(async () => {
      await import("/support/page.js");
      Object.assign(globalThis, await import("/bench/timing.js"));
    });
    return await use(page, server.files);
  } finally {
    await page.close();
    server.close();
  }
}
