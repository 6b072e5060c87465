// The tarball from `npm pack`, in a project that has nothing else.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";
import { installPackage, render, root, schema, scratchFolder } from "./support/programs.js";
import { assertSame, fromPng } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const project = scratchFolder();
const write = (name, text) => writeFileSync(join(project, name), text);

before(() => {
  installPackage(project);
  cpSync(join(root, "scenes/scrolling-map"), join(project, "public"), { recursive: true });
  write(
    "index.html",
    '<canvas width="640" height="1136"></canvas><script type="module" src="/main.ts"></script>',
  );
  write(
    "main.ts",
    `import { mount, type Backdrop } from "crankie";
    const canvas = document.querySelector("canvas")!;
    const playing: Backdrop = await mount(canvas, "/scene.toml", { reducedMotion: true });
    playing.seek(2);
    playing.draw(canvas.getContext("2d")!);
    canvas.id = "ready";`,
  );
});

const config = { root: project, configFile: false, logLevel: "error" };
const local = { host: "127.0.0.1", port: 0 };

async function assertShown(server) {
  try {
    const page = await site.open(server.resolvedUrls.local[0]);
    const actual = fromPng(await page.locator("#ready").screenshot());
    assertSame(
      "vite",
      render(join(project, "public/scene.toml"), { size: [640, 1136], time: 2 }),
      actual,
    );
  } finally {
    await server.close();
  }
}

test("it works in a Vite build", async () => {
  await build(config);
  await assertShown(await preview({ ...config, preview: local }));
});

test("it works in Vite's development server", async () => {
  await assertShown(await (await createServer({ ...config, server: local })).listen());
});

test("its types fit a page, and a mini game that has no DOM", () => {
  const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  const check = (...args) =>
    execFileSync(process.execPath, [tsc, "--noEmit", "--strict", "--module", "nodenext", ...args], {
      cwd: project,
      encoding: "utf8",
    });
  assert.equal(check("--lib", "es2022,dom", "main.ts"), "");
  cpSync(join(root, "web/examples/wechat/game.ts"), join(project, "game.cts"));
  const typings = join(root, "web/node_modules/minigame-api-typings/index.d.ts");
  assert.equal(check("--lib", "es2017", "game.cts", typings), "");
});

test("crankie/wechat is CommonJS, and nothing else is installed", () => {
  const required = createRequire(join(project, "game.js"))("crankie/wechat");
  assert.deepEqual(Object.keys(required).sort(), ["load", "mount"]);
  const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
  assert.deepEqual(Object.keys(packages), ["", "node_modules/crankie"]);
});

test("its scene types have the keys of the schema", () => {
  const { definitions, ...scene } = schema();
  const keys = [scene, ...Object.values(definitions)].flatMap((table) =>
    Object.keys(table.properties ?? {}),
  );
  const types = readFileSync(join(root, "web/src/scene.ts"), "utf8");
  const typed = [...types.matchAll(/^ +([\w$]+)\??:/gm)].map(([, key]) => key);
  assert.deepEqual(typed.sort(), keys.sort());
});
