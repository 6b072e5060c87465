// The built mini game, and other games on the same package, behind a stand-in for `wx`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binaryen } from "../scripts/toolchain.js";
import { filesIn, gameOf, startGame } from "./support/mini-game.js";
import { render, root } from "./support/programs.js";
import { assertSame, crop, difference, paint, toleranceOf, toPng } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const example = join(root, "web/examples/dist/wechat");

const boot = async () => startGame(site, await site.open(), filesIn(example));
const bootGame = async (body, files = {}, window = undefined) =>
  startGame(site, await site.open(), { ...filesIn(example), ...gameOf(body), ...files }, window);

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
  for (const name of ["crankie", "reader"]) {
    const path = join(example, `crankie/${name}.wasm`);
    // It refuses a module that uses any later feature.
    assert.doesNotThrow(() => binaryen("wasm-opt", ["-q", "--mvp-features", path]));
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
    t.diagnostic(`${calls} WebGL calls a frame`);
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

for (const kind of ["2d", "webgl"]) {
  test(`every host's scenes show as the command draws them, in ${kind}`, async () => {
    const window = { windowWidth: 480, windowHeight: 270, pixelRatio: 1 };
    const adds = ({ file }) => readFileSync(join(site.folder, file), "utf8").includes('"add"');
    const [command] = await bootGame(
      `const context = wx.createCanvas().getContext("${kind}", { antialias: false });
      wx.onTouchStart(async ({ file, time, camera, zoom }) => {
        const backdrop = await load("host/" + file);
        backdrop.seek(time);
        if (camera.some(Boolean)) backdrop.setCamera(...camera);
        if (zoom !== 1) backdrop.setZoom(zoom);
        backdrop.draw(context);
        backdrop.dispose();
      });`,
      filesIn(site.folder, "host/"),
      window,
    );
    for (const scene of site.hostScenes.filter((scene) => kind === "webgl" || !adds(scene))) {
      const { canvasCopies } = await command("emit", "TouchStart", scene);
      const expected = render(join(site.folder, scene.file), scene);
      assertSame(
        `wechat-${kind}-${scene.name}`,
        expected,
        await command("screen"),
        toleranceOf(scene.name, kind),
      );
      if (kind === "webgl") assert.equal(canvasCopies, 0, "no canvas is drawn on another");
    }
  });
}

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
  assert.deepEqual(report.modules.sort(), ["libs/c/crankie.wasm", "libs/c/reader.wasm"]);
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
    await refusal({ layer: [{ color: "red", blend: "add" }] }, { renderer: "2d" });
    await refusal({ layer: [{ image: "art/sky.WEBP" }] });
    for (const font of ["a.otf", "a.ttc", "a.woff"]) await refusal({ layer: [{ text: "a", font }] });`,
    { "scene.toml": "" },
  );
  assert.equal(logs.length, 8);
  assert.match(logs[0], /nowhere\/crankie.wasm.*wasmFolder/);
  assert.match(logs[1], /scene.toml.*crankie pack/);
  assert.match(logs[2], /art\/none.png/);
  assert.match(logs[3], /cannot blend with `add`/);
  for (const message of logs.slice(4)) assert.match(message, /WeChat does not upload \.\w+ files/);
});

test("a premultiplied page that loads before the game has a canvas leaves the screen too", async () => {
  const files = {
    "page.png": toPng(paint(8, 8, () => [100, 50, 0, 128])),
    "page.atlas": "page.png\npma:true\nveil\nbounds:0,0,8,8\n",
  };
  const [command] = await bootGame(
    `const scene = { background: "#000", atlases: ["page.atlas"], layer: [{ image: "veil" }] };
    const backdrop = await load(scene);
    backdrop.draw(wx.createCanvas().getContext("2d"));`,
    files,
  );
  assertSame(
    "wechat-premultiplied",
    paint(375, 667, () => [100, 50, 0, 255]),
    await command("screen"),
  );
});

test("a text that is larger than a canvas has no seam", async () => {
  // At four texels to a unit, the stand-in's largest canvas ends about 1,000 units along and down.
  // Blocks that overlap are solid all through, so a seam is any pixel that is not black.
  const text = Array(40).fill("█".repeat(34)).join("\n");
  const style = {
    font: "DejaVu Sans",
    font_size: 48,
    line_height: 30,
    outline: { width: 1, color: "#000" },
  };
  const scene = { background: "#fff", layer: [{ text, ...style, offset: [-900.4, -900.3] }] };
  for (const renderer of ["2d", "webgl"]) {
    const [command] = await bootGame(
      `await mount(wx.createCanvas(), ${JSON.stringify(scene)}, { renderer: "${renderer}" });`,
      {},
      { windowWidth: 240, windowHeight: 240, pixelRatio: 1 },
    );
    const black = paint(240, 240, () => [0, 0, 0, 255]);
    assertSame("wechat-text", black, await command("screen"), { mean: 0.01, seam: 1 });
  }
});
