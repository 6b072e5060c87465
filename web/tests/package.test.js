// The tarball from `npm pack`, in a project that has nothing else.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import webpack from "webpack";
import { filesIn } from "./support/mini-game.js";
import { installPackage, render, root, scratchFolder } from "./support/programs.js";
import { assertSame, fromPng } from "./support/pictures.js";
import { serve } from "./support/server.js";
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
    mount(canvas, "/scene.toml", { reducedMotion: true, renderer: "2d" }).then((playing: Backdrop) => {
      playing.seek(2);
      playing.draw(canvas.getContext("2d")!);
      canvas.id = "ready";
    });`,
  );
});

const config = { root: project, configFile: false, logLevel: "error" };
const local = { host: "127.0.0.1", port: 0 };

async function assertShown(url) {
  const actual = fromPng(await (await site.open(url)).locator("#ready").screenshot());
  const expected = render(join(project, "public/scene.toml"), { size: [640, 1136], time: 2 });
  assertSame("bundled", expected, actual);
}

for (const name of ["vite6", "vite7", "vite"]) {
  const { build, createServer, preview, version } = await import(name);

  test(`it works in a build by Vite ${version}`, async (t) => {
    await build(config);
    const server = await preview({ ...config, preview: local });
    t.after(() => server.close());
    await assertShown(server.resolvedUrls.local[0]);
  });

  test(`it works in the development server of Vite ${version}`, async (t) => {
    // A build leaves this set, and it picks the package's condition.
    delete process.env.NODE_ENV;
    const server = await createServer({
      ...config,
      cacheDir: `node_modules/.${name}`,
      server: local,
    });
    t.after(() => server.close());
    await assertShown((await server.listen()).resolvedUrls.local[0]);
  });
}

for (const mode of ["development", "production"]) {
  test(`it works in webpack's ${mode} mode`, async (t) => {
    write(
      "main.js",
      readFileSync(join(project, "main.ts"), "utf8").replace(/, type Backdrop|: Backdrop|!/g, ""),
    );
    const path = join(project, mode);
    const stats = await promisify(webpack)({
      mode,
      context: project,
      entry: "./main.js",
      output: { path },
    });
    assert.deepEqual(stats.toJson().errors, []);
    const server = await serve({ app: path });
    t.after(server.close);
    for (const [name, bytes] of Object.entries(filesIn(join(project, "public"), "/")))
      server.files.set(name, bytes);
    server.files.set(
      "/index.html",
      '<!doctype html><canvas width="640" height="1136"></canvas><script src="/app/main.js"></script>',
    );
    await assertShown(server.url);
  });
}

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

test("it can be imported on a server", () => {
  const script = 'await import("crankie"); await import("crankie/element"); console.log("there")';
  const args = ["--input-type=module", "--eval", script];
  assert.equal(execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" }), "there\n");
});
