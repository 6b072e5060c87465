// The built mini game, and other games on the same package, behind a stand-in for `wx`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { render, root } from "./support/native.js";
import { assertSame, crop, difference, received } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const example = join(root, "web/examples/dist/wechat");
const PHONE = { windowWidth: 375, windowHeight: 667, pixelRatio: 2 };

function filesIn(folder, prefix = "") {
  const paths = readdirSync(folder, { recursive: true });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [prefix + path, readFileSync(join(folder, path))]));
}

/** Starts the example, with some files replaced, and gives a function that commands the stand-in. */
async function boot(changes = {}, window = PHONE) {
  const page = await site.open();
  await page.evaluate(() => {
    const worker = new Worker("/support/wx.js");
    globalThis.command = async (message) => {
      worker.postMessage(message);
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      if (!data.image) return data;
      const context = newContext(data.image.width, data.image.height);
      context.putImageData(data.image, 0, 0);
      return { ...data, image: capture(context) };
    };
  });
  const command = async (...message) => {
    const report = await page.evaluate((message) => globalThis.command(message), message);
    assert.deepEqual(report.errors, []);
    return report.image ? received(report.image) : report;
  };
  const files = Object.entries({ ...filesIn(example), ...changes });
  const encoded = files.map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
  return [command, await command("boot", Object.fromEntries(encoded), window)];
}

/** Starts a game whose `game.js` is the body of an async function. */
function bootGame(body, files = {}, window = PHONE) {
  const script = `const { load, mount } = require("./crankie/index.js"); (async () => { ${body} })();`;
  return boot({ "game.js": script, ...files }, window);
}

/** The shooter without its text, which each platform draws in its own way, on a 2× screen. */
function shooterAt(time) {
  const scene = JSON.parse(readFileSync(join(example, "shooter/scene.json"), "utf8"));
  const layer = [{ ...scene.layer[0], image: join(example, "shooter", scene.layer[0].image) }];
  const path = join(site.folder, "shooter.json");
  writeFileSync(path, JSON.stringify({ ...scene, size: [375, 667], layer }));
  return render(path, { size: [750, 1334], time });
}

const aboveText = (picture) => crop(picture, 0, 0, 750, 1200);

test("the example is a package that WeChat uploads whole", () => {
  const files = filesIn(example);
  for (const path of Object.keys(files)) assert.match(path, /^[\w/.-]+\.(js|json|png|wasm)$/);
  assert.equal(JSON.parse(files["project.config.json"]).compileType, "game");
  assert.equal(JSON.parse(files["game.json"]).deviceOrientation, "portrait");
  assert(Buffer.concat(Object.values(files)).length < 4 << 20);
});

test("its modules keep to WebAssembly's MVP", () => {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  for (const name of ["crankie", "atlas"]) {
    const path = join(example, `crankie/${name}.wasm`);
    // It refuses a module that uses any later feature.
    assert.doesNotThrow(() =>
      execFileSync(process.execPath, [wasmOpt, "-q", "--mvp-features", path]),
    );
  }
});

for (const rate of [60, 120]) {
  test(`the example shows the shooter at ${rate} frames a second`, async (t) => {
    const [command, { modules }] = await boot();
    assert.deepEqual(modules, ["crankie/crankie.wasm"]);
    await command("frames", rate + 1, rate);
    const [expected, screen] = [shooterAt(1), await command("screen")];
    assertSame(`wechat-${rate}`, aboveText(expected), aboveText(screen));

    const ink = (left, top, width) =>
      difference(...[expected, screen].map((picture) => crop(picture, left, top, width, 36))).mean;
    assert(ink(250, 1262, 250) > 5 && ink(250, 1298, 250) > 5, "two lines stand at the bottom");
    assert(ink(0, 1262, 100) < 1 && ink(650, 1298, 100) < 1, "they are centred");

    const { calls } = await command("frames", 1, rate);
    t.diagnostic(`${calls} canvas calls a frame`);
    assert(calls < 40, "without a JIT, a frame must be short");
  });
}

test("it rests while hidden, goes on from there, and follows the window", async () => {
  const [command] = await boot();
  await command("frames", 31, 60);
  assert.equal((await command("emit", "Hide")).framesAsked, 0);
  assert.equal((await command("frames", 3600, 60)).calls, 0);
  await command("emit", "Show");
  await command("frames", 31, 60);
  assertSame("wechat-shown", aboveText(shooterAt(1)), aboveText(await command("screen")));
  await command("emit", "WindowResize", { windowWidth: 2500, windowHeight: 100 });
  const { width, height } = await command("screen");
  assert.deepEqual([width, height], [4096, 164]);
});

test("a load before the game has a canvas leaves the screen to the game", async () => {
  const [command] = await bootGame(`
    const backdrop = await load("./shooter/scene.json");
    backdrop.step(1);
    const canvas = Object.assign(wx.createCanvas(), { width: 750, height: 1334 });
    const context = canvas.getContext("2d");
    context.scale(2, 2);
    backdrop.draw(context);`);
  const [expected, screen] = [shooterAt(1), await command("screen")];
  assertSame("wechat-load", aboveText(expected), aboveText(screen));
  const text = [expected, screen].map((picture) => crop(picture, 250, 1262, 250, 72));
  assert(difference(...text).mean > 5, "the text is drawn");
});

test("every host's scenes show as the command draws them", async () => {
  const window = { windowWidth: 480, windowHeight: 270, pixelRatio: 1 };
  const scenes = site.hostScenes.filter(({ name }) => name !== "add");
  const [command] = await bootGame(
    `const context = wx.createCanvas().getContext("2d");
    wx.onTouchStart(async ({ file, time, camera, zoom }) => {
      const backdrop = await load("host/" + file);
      backdrop.seek(time);
      backdrop.setCamera(...camera);
      backdrop.setZoom(zoom);
      backdrop.draw(context);
      backdrop.dispose();
    });`,
    filesIn(site.folder, "host/"),
    window,
  );
  for (const scene of scenes) {
    await command("emit", "TouchStart", scene);
    const expected = render(join(site.folder, scene.file), scene);
    assertSame(`wechat-${scene.name}`, expected, await command("screen"));
  }
});

test("an atlas loads, from a package in another folder, and dispose lets go of wx", async () => {
  const folder = join(root, "scenes/scrolling-map");
  const [command, report] = await bootGame(
    `const layer = [{ image: "map.png", anchor: "bottom-left", velocity: [0, 120] }];
    const scene = { size: [640, 1136], atlases: ["atlas.plist"], layer };
    const playing = await mount(wx.createCanvas(), scene, { base: "map", wasmFolder: "./libs/c/" });
    playing.dispose();`,
    { ...filesIn(folder, "map/"), ...filesIn(join(example, "crankie"), "libs/c/") },
    { windowWidth: 320, windowHeight: 568, pixelRatio: 2 },
  );
  assert.deepEqual(report.modules.sort(), ["libs/c/atlas.wasm", "libs/c/crankie.wasm"]);
  assert.deepEqual([report.subscribed, report.framesAsked], [[], 0]);
  const expected = render(join(folder, "scene.toml"), { size: [640, 1136] });
  assertSame("wechat-atlas", expected, await command("screen"));
});

test("a load that cannot work says what to do", async () => {
  const [, { logs }] = await bootGame(
    `const canvas = wx.createCanvas();
    const refusal = (...args) => mount(canvas, ...args).catch((error) => console.log(error.message));
    await refusal({}, { wasmFolder: "nowhere" });
    await refusal("scene.toml", { wasmFolder: "crankie" });
    await refusal({ layer: [{ image: "art/none.png" }] });
    await refusal({ layer: [{ color: "red", blend: "add" }] });`,
    { "scene.toml": "" },
  );
  assert.equal(logs.length, 4);
  assert.match(logs[0], /nowhere\/crankie.wasm.*wasmFolder/);
  assert.match(logs[1], /scene.toml.*crankie pack/);
  assert.match(logs[2], /art\/none.png/);
  assert.match(logs[3], /cannot blend with `add`/);
});
