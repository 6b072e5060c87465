// `draw`, `drawSprite` and run-time control, against known values.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { render, root } from "./support/programs.js";
import { assertSame, crop, fromPng, paint, received, toPng } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const inPage = async (action, argument) => (await site.blank()).evaluate(action, argument);

function assertNear(actual, expected, within = 2) {
  const near = expected.every((value, at) => Math.abs(value - actual[at]) <= within);
  assert(near, `${actual} is not ${expected}`);
}

function serveColors() {
  const colors = { red: [255, 0, 0, 255], blue: [0, 0, 255, 255], white: [255, 255, 255, 255] };
  for (const [name, color] of Object.entries(colors)) {
    site.files.set(`/${name}.png`, toPng(paint(32, 32, () => color)));
  }
}

test("draw leaves the context's state as it was, and is not swayed by it", async () => {
  const [before, after, sent] = await inPage(async () => {
    const [backdrop, context] = [await load("/host/add.json"), newContext(480, 270)];
    const state = {
      globalCompositeOperation: "xor",
      imageSmoothingEnabled: false,
      imageSmoothingQuality: "high",
      shadowColor: "#ff0000",
      shadowOffsetX: 5,
      fillStyle: "#123456",
    };
    Object.assign(context, state).scale(2, 2);
    const read = () =>
      [...Object.keys(state), "globalAlpha"].map((key) => context[key]).join() +
      context.getTransform();
    const before = read();
    backdrop.seek(1.013);
    backdrop.draw(context);
    await failure(() => backdrop.draw(context, { from: "nothing" }));
    // An unbalanced save would be popped here.
    context.restore();
    return [before, read(), capture(context)];
  });
  assert.equal(after, before);
  const expected = render(join(site.folder, "add.json"), { size: [480, 270], time: 1.013 });
  assertSame("state", expected, received(sent));
});

test("under a globalAlpha below 1 no layer hides another", async () => {
  serveColors();
  const color = await inPage(async () => {
    const backdrop = await load({ layer: [{ image: "red.png" }, { image: "blue.png" }] });
    const context = newContext(200, 200);
    backdrop.draw(context);
    context.fillRect(0, 0, 200, 200);
    context.globalAlpha = 0.5;
    backdrop.draw(context);
    return pixelAt(context, 100, 100);
  });
  assertNear(color, [64, 0, 128, 255]);
});

test("ranges of layers add up to the whole", async () => {
  const sent = await inPage(async () => {
    const [backdrop, context] = [await load("/host/parallax.json"), newContext(480, 270)];
    backdrop.step(1.013);
    backdrop.draw(context, { to: "sky" });
    backdrop.draw(context, { from: "far", to: "far" });
    backdrop.draw(context, { from: "near" });
    return capture(context);
  });
  const expected = render(join(site.folder, "parallax.json"), { size: [480, 270], time: 1.013 });
  assertSame("ranges", expected, received(sent));
});

test("drawSprite puts the numbered frame at its top-left", async () => {
  const [sent, sprite] = await inPage(async () => {
    const backdrop = await load("/scenes/side-scroller/scene.toml");
    const context = newContext(800, 450);
    // As a game that counts frames from the date passes it.
    backdrop.drawSprite(context, "explosion", 100, 50, 12e9 + 5);
    return [capture(context), backdrop.sprite("explosion")];
  });
  const sheet = fromPng(readFileSync(join(root, "scenes/side-scroller/sheet.png")));
  assertSame("sprite", crop(sheet, 5 * 64, 0, 64, 64), crop(received(sent), 100, 50, 64, 64));
  assert.deepEqual([sprite.width, sprite.height, sprite.frames], [64, 64, 12]);
});

test("speeds, ramps, pause and seek move a layer by exact distances", async () => {
  const distances = await inPage(async () => {
    const backdrop = await load("/host/parallax.json");
    const after = (change, seconds) => {
      change();
      for (let frame = 0; frame < 60; frame++) backdrop.step(seconds / 60);
      return backdrop.travelled("far")[0];
    };
    return [
      after(() => {}, 1),
      after(() => backdrop.setSpeed(3, { layer: "far", ramp: 2 }), 2),
      after(() => backdrop.pause(), 5),
      after(() => (backdrop.resume(), backdrop.setSpeed(0.5)), 2),
      after(() => backdrop.seek(10), 0),
      backdrop.speed("far"),
      backdrop.time,
      after(() => backdrop.start(), 0),
    ];
  });
  assertNear(distances, [-30, -150, -150, -240, -300, 3, 10, 0], 1e-6);
});

test("queries answer in the logical pixels of the last draw", async () => {
  const found = await inPage(async () => {
    const [backdrop, context] = [await load("/host/parallax.json"), newContext(1920, 1080)];
    context.scale(2, 2);
    backdrop.draw(context);
    backdrop.setCamera(100, 0);
    backdrop.setZoom(2);
    const { camera, zoom, size, layers } = backdrop;
    const screen = backdrop.toScreen(350, 135);
    return {
      screen,
      back: backdrop.fromScreen(...screen),
      rect: backdrop.visibleRect(),
      camera,
      zoom,
      size,
      layers,
    };
  });
  assert.deepEqual(found, {
    screen: [520, 270],
    back: [350, 135],
    rect: [220, 67.5, 240, 135],
    camera: [100, 0],
    zoom: 2,
    size: [480, 270],
    layers: ["sky", "far", "near"],
  });
});

test("a layer's opacity, tint, visibility, offset and seed can be set", async () => {
  serveColors();
  const [colors, arrangements] = await inPage(async () => {
    const layer = [{ name: "地面", image: "white.png", repeat: "none" }];
    const backdrop = await load({ background: "black", layer });
    const context = newContext(64, 64);
    const after = (change) => (change(), backdrop.draw(context), pixelAt(context, 16, 16));
    const colors = [
      after(() => backdrop.setTint("地面", "orange")),
      after(() => backdrop.setOpacity("地面", 0.5)),
      after(() => backdrop.setVisible("地面", false)),
      after(() => backdrop.setVisible("地面", true)),
      after(() => backdrop.setOffset("地面", 30, 0)),
    ];
    const strewn = await load("/scenes/side-scroller/scene.toml");
    const seeded = (seed) => (
      strewn.setSeed("tufts", seed),
      strewn.draw(context),
      capture(context).data
    );
    return [colors, [seeded(1) === seeded(1), seeded(1) === seeded(2)]];
  });
  const [black, half] = [
    [0, 0, 0, 255],
    [128, 83, 0, 255],
  ];
  assertNear(colors.flat(), [[255, 165, 0, 255], half, black, half, black].flat());
  assert.deepEqual(arrangements, [true, false]);
});

test("a preloaded scene does not show, and its disposal frees nothing that plays", async () => {
  serveColors();
  const seen = await inPage(async () => {
    const of = (image) => load({ layer: [{ image }] });
    const [backdrop, blue, white] = await Promise.all(["red.png", "blue.png", "white.png"].map(of));
    const context = newContext(8, 8);
    const shown = () => (backdrop.draw(context), pixelAt(context, 4, 4));
    backdrop.preload(white);
    const colors = [shown()];
    white.dispose();
    colors.push(shown());
    backdrop.preload(blue);
    colors.push(shown());
    backdrop.fadeTo(blue, 0);
    blue.dispose();
    return [...colors, shown(), await failure(() => backdrop.preload(white))];
  });
  const red = [255, 0, 0, 255];
  assert.deepEqual(seen, [red, red, red, [0, 0, 255, 255], "this backdrop has been disposed"]);
});

test("fades and handovers keep the art of a backdrop that is disposed", async () => {
  serveColors();
  const seen = await inPage(async () => {
    const of = (image) => load({ layer: [{ name: "road", image, velocity: [-32, 0] }] });
    const [backdrop, blue, white] = await Promise.all(["red.png", "blue.png", "white.png"].map(of));
    const context = newContext(64, 8);
    const after = (seconds) => {
      backdrop.step(seconds);
      backdrop.draw(context);
      return [
        ...pixelAt(context, 4, 4),
        ...pixelAt(context, 60, 4),
        +backdrop.fading,
        +backdrop.isHandedOver("road"),
      ];
    };
    backdrop.fadeTo(blue, 2);
    blue.dispose();
    const faded = [after(1), after(1)];
    backdrop.handOver("road", "road", white);
    white.dispose();
    return [...faded, after(1.5), after(2)];
  });
  const [mixed, blue, white] = [
    [128, 0, 128, 255],
    [0, 0, 255, 255],
    [255, 255, 255, 255],
  ];
  const expected = [
    [mixed, mixed],
    [blue, blue],
    [blue, white],
    [white, white],
  ];
  seen.forEach((found, at) => assertNear(found, expected[at].flat()));
  assert.deepEqual(
    seen.map((found) => found.slice(8)),
    [
      [1, 1],
      [0, 1],
      [0, 0],
      [0, 1],
    ],
  );
});

test("a wrong call says why, and changes nothing", async () => {
  const [messages, time] = await inPage(async () => {
    const [backdrop, context] = [await load("/host/parallax.json"), newContext(8, 8)];
    backdrop.step(1);
    const messages = [];
    for (const call of [
      () => backdrop.step(NaN),
      () => backdrop.setZoom(-0.5),
      () => backdrop.setSpeed(2, { layer: "neat" }),
      () => backdrop.setTint("far", "bleu"),
      () => backdrop.drawSprite(context, "blunk", 0, 0),
      () => backdrop.drawSprite(context, "blink", 0, 0, NaN),
      () => backdrop.draw(context, { width: 2 ** 32 + 8 }),
      () => backdrop.draw(context, { x: NaN }),
      () => backdrop.setSpeed(2, { rmap: 2 }),
      () => backdrop.setSpeed(2, 3),
      () => backdrop.draw(context, { form: "far" }),
      () => load({}, { onprogress() {} }),
      () => mount(context.canvas, {}, { scroll: { sidways: true } }),
      () => backdrop.setParam("wind", 1),
    ]) {
      messages.push(await failure(call));
    }
    const { time } = backdrop;
    backdrop.dispose();
    backdrop.dispose();
    return [[...messages, await failure(() => backdrop.draw(context))], time];
  });
  const expected = [
    /`time` must be .* not NaN/,
    /`zoom` must be from .* not -0.5/,
    /no layer `neat`; did you mean `near`/,
    /`bleu` is not a CSS colour/,
    /no sprite `blunk`; did you mean `blink`/,
    /`frame` must be/,
    /1 to 16384 pixels/,
    /finite/,
    /no option `rmap`.*`ramp`/,
    /options go in an object/,
    /no option `form`/,
    /no option `onprogress`/,
    /no option `sidways`/,
    /no parameter `wind`/,
    /disposed/,
  ];
  expected.forEach((pattern, at) => assert.match(messages[at], pattern));
  assert.equal(time, 1);
});

test("setters ramp, null restores what is written, and an overshoot is clamped", async () => {
  serveColors();
  const [colors, state] = await inPage(async () => {
    const layer = [
      { name: "a", image: "white.png", tint: { by: "light" }, opacity: { by: "storm" } },
    ];
    const backdrop = await load({
      background: "#000",
      params: { light: "lime", storm: 1 },
      zoom: 2,
      layer,
    });
    const context = newContext(32, 32);
    const after = (change, seconds = 0) => (
      change(),
      backdrop.step(seconds),
      backdrop.draw(context),
      pixelAt(context, 9, 9).slice(0, 3)
    );
    const colors = [
      after(() => {}),
      after(() => backdrop.setParam("light", "red", { ramp: 2 }), 1),
      after(() => backdrop.setParam("storm", 0.5), 1),
      after(() => backdrop.setOpacity("a", 1.0000001)),
      after(() => backdrop.setHaze("a", "#00f", { ramp: 4 }), 1),
      after(
        () => (
          backdrop.setHaze("a", null),
          backdrop.setOpacity("a", null),
          backdrop.setParam("light", null)
        ),
      ),
    ];
    backdrop.setCamera(10, 20, { ramp: 2 });
    backdrop.setCameraAngle(90, { ramp: 2 });
    backdrop.setZoom(4);
    backdrop.step(1);
    const state = () => [...backdrop.camera, backdrop.cameraAngle, backdrop.zoom];
    const during = state();
    backdrop.setCamera(null);
    backdrop.setCameraAngle(null);
    backdrop.setZoom(null);
    return [colors, [during, state(), backdrop.param("storm"), backdrop.param("light")]];
  });
  assertNear(
    colors.flat(),
    [
      [0, 255, 0],
      [128, 128, 0],
      [128, 0, 0],
      [255, 0, 0],
      [191, 0, 64],
      [0, 128, 0],
    ].flat(),
  );
  assert.deepEqual(state, [[5, 10, 45, 4], [0, 0, 0, 2], 0.5, "#00ff00ff"]);
});

test("a tint and a haze that keep changing are right at soft edges too", async () => {
  const track = (from, to) => ({
    keys: [
      [0, from],
      [2, to],
    ],
  });
  const layer = [
    { image: "oval.png", scale: 3, tint: track("#f84", "#48f"), haze: track("#0f00", "#0f0c") },
  ];
  writeFileSync(join(site.folder, "changing.json"), JSON.stringify({ background: "#204", layer }));
  const sent = await inPage(async () => {
    const [backdrop, context] = [await load("/host/changing.json"), newContext(300, 200)];
    for (let frame = 0; frame < 4; frame++) (backdrop.step(0.25), backdrop.draw(context));
    return capture(context);
  });
  assertSame(
    "changing",
    render(join(site.folder, "changing.json"), { size: [300, 200], time: 1 }),
    received(sent),
  );
});

test("it draws in a Worker, on an OffscreenCanvas", async () => {
  site.files.set(
    "/worker.js",
    `import "/support/page.js";
    const canvas = new OffscreenCanvas(300, 200);
    const playing = await mount(canvas, "host/tint.json");
    while (playing.time === 0) await passFrames(1);
    playing.pause();
    playing.seek(1.013);
    Object.assign(canvas, { width: 480, height: 270 });
    await passFrames(3);
    postMessage(capture({ canvas }));`,
  );
  const sent = await inPage(
    () =>
      new Promise((resolve, reject) => {
        const worker = new Worker("/worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }),
  );
  const expected = render(join(site.folder, "tint.json"), { size: [480, 270], time: 1.013 });
  assertSame("worker", expected, received(sent));
});
