// A backdrop that plays by itself in a page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { render } from "./support/programs.js";
import { assertSame, fromPng, paint, pixel, received, toPng } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();

/** Mounts a scene as `playing` on `canvas`, and counts the frames that it draws in `drawn`. */
async function mounted(html, options = {}, pageOptions = {}) {
  const page = await site.open("/", pageOptions);
  await page.evaluate(
    async ([html, options]) => {
      document.body.innerHTML = html;
      const canvas = (window.canvas = document.querySelector("canvas"));
      const context = canvas.getContext("2d");
      const clear = context.clearRect.bind(context);
      window.drawn = 0;
      context.clearRect = (...rect) => (window.drawn++, clear(...rect));
      if (options.scroll?.element) options.scroll.element = document.querySelector("div");
      window.playing = await mount(canvas, "/host/parallax.json", options);
    },
    [html, options],
  );
  return page;
}

/** The frames drawn and the seconds played during ten of the page's frames. */
const activity = (page) =>
  page.evaluate(async () => {
    await passFrames(4);
    const before = [window.drawn, window.playing.time];
    await passFrames(10);
    return { drawn: window.drawn - before[0], played: window.playing.time - before[1] };
  });

const RESTING = { drawn: 0, played: 0 };
const assertPlaying = async (page) => assert((await activity(page)).played > 0);

const sizes = (page) =>
  page.evaluate(async () => {
    await passFrames(5);
    const { width, height, clientWidth, clientHeight } = window.canvas;
    return [width, height, clientWidth, clientHeight];
  });

test("it follows the canvas's size and pixel ratio", async () => {
  const html = '<canvas style="width: 50%; height: 135px">';
  const page = await mounted(html, {}, { deviceScaleFactor: 2 });
  assert.deepEqual(await sizes(page), [840, 270, 420, 135]);
  await page.evaluate(() => (window.playing.pause(), window.playing.seek(1.013)));
  await page.setViewportSize({ width: 480, height: 300 });
  assert.deepEqual(await sizes(page), [480, 270, 240, 135]);
  const expected = render(join(site.folder, "parallax.json"), { size: [480, 270], time: 1.013 });
  assertSame("mounted", expected, received(await page.evaluate(() => capture(window))));

  const metrics = { width: 480, height: 300, deviceScaleFactor: 3, mobile: false };
  await page.evaluate(() => window.playing.resume());
  await (
    await page.context().newCDPSession(page)
  ).send("Emulation.setDeviceMetricsOverride", metrics);
  assert.deepEqual(await sizes(page), [720, 405, 240, 135]);
});

test("a canvas that CSS leaves unsized keeps its place in the page", async () => {
  for (const [html, expected] of [
    ['<canvas width="200" height="100">', [400, 200, 200, 100]],
    ['<canvas width="200" height="100" style="width: 50%">', [840, 420, 420, 210]],
    ['<canvas width="200" height="100" style="padding: 5px">', [400, 200, 210, 110]],
  ]) {
    assert.deepEqual(await sizes(await mounted(html, {}, { deviceScaleFactor: 2 })), expected);
  }
});

test("it rests while paused, and shows each change", async () => {
  const page = await mounted("<canvas>");
  await assertPlaying(page);
  await page.evaluate(() => window.playing.pause());
  assert.deepEqual(await activity(page), RESTING);
  const drawn = await page.evaluate(async () => {
    const before = window.drawn;
    window.playing.setOpacity("near", 0.5);
    window.playing.setCamera(5, 0);
    await passFrames(5);
    return window.drawn - before;
  });
  assert.equal(drawn, 1);
  await page.evaluate(() => window.playing.resume());
  await assertPlaying(page);
});

test("it rests off screen and in a hidden tab, and goes on from where it was", async () => {
  const page = await mounted('<canvas></canvas><div style="height: 4000px">');
  await page.evaluate(() => scrollTo(0, 2000));
  assert.deepEqual(await activity(page), RESTING);
  await page.evaluate(() => scrollTo(0, 0));
  await assertPlaying(page);

  // A headless tab is never hidden, so the page is told that it is.
  const setHidden = async (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    const before = window.playing.time;
    await passFrames(1);
    return window.playing.time - before;
  };
  await page.evaluate(setHidden, true);
  assert.deepEqual(await activity(page), RESTING);
  assert.equal(await page.evaluate(setHidden, false), 0);
  await assertPlaying(page);
});

test("it shows a still frame to a reader who prefers reduced motion", async () => {
  const page = await mounted("<canvas>", {}, { reducedMotion: "reduce" });
  assert.deepEqual(await activity(page), RESTING);
  assert.equal(await page.evaluate(() => pixelAt(window.canvas.getContext("2d"), 9, 9)[3]), 255);
  const faded = await page.evaluate(async () => {
    window.playing.fadeTo(await load({ background: "lime" }), 5);
    await passFrames(3);
    return pixelAt(window.canvas.getContext("2d"), 9, 9);
  });
  assert.deepEqual(faded, [0, 255, 0, 255]);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await assertPlaying(page);
  await assertPlaying(
    await mounted("<canvas>", { reducedMotion: false }, { reducedMotion: "reduce" }),
  );
});

test("the camera follows the scroll of the page or of an element", async () => {
  const canvas = '<canvas style="position: fixed; width: 240px; height: 135px"></canvas>';
  const html = `${canvas}<div style="height: 2000px; overflow: auto"><p style="height: 9000px">`;
  const cameraAfter = async (scroll) =>
    (await mounted(html, { scroll })).evaluate(async () => {
      window.playing.pause();
      await passFrames(3);
      scrollTo(0, 100);
      document.querySelector("div").scrollTo(0, 30);
      await passFrames(4);
      return window.playing.camera;
    });
  // The canvas shows 480 scene units in 240 CSS pixels.
  assert.deepEqual(await cameraAfter(true), [0, 200]);
  assert.deepEqual(await cameraAfter({ element: true, sideways: true }), [60, 0]);
});

test("dispose stops it, as does a second mount on the canvas", async () => {
  const page = await mounted("<canvas>");
  const [first, drawn] = await page.evaluate(async () => {
    const second = await mount(window.canvas, "/host/tint.json");
    second.dispose();
    const before = window.drawn;
    window.canvas.style.width = "99px";
    await passFrames(5);
    return [await failure(() => window.playing.time), window.drawn - before];
  });
  assert.match(first, /disposed/);
  assert.equal(drawn, 0);
  assert.match(await page.evaluate(() => failure(() => mount(null, {}))), /takes a canvas/);
});

test("the latest mount on a canvas wins, though it loads first", async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.files.set("/late.json", () => released.then(() => '{ "background": "red" }'));
  const page = await mounted("<canvas>");
  await page.evaluate(async () => {
    window.earlier = mount(window.canvas, "/late.json");
    window.playing = await mount(window.canvas, { background: "lime" });
  });
  release();
  await page.evaluate(async () => (await window.earlier).dispose());
  await assertPlaying(page);
  const color = await page.evaluate(() => pixelAt(window.canvas.getContext("2d"), 9, 9));
  assert.deepEqual(color, [0, 255, 0, 255]);
});

/** A scene of one unit to a CSS pixel, with a line at y = 200 for each of `parallaxes`, side by side. */
const lines = (...parallaxes) => ({
  background: "#fff",
  layer: parallaxes.map((parallax, index) => ({
    image: "/line.png",
    repeat: "none",
    offset: [50 * index, 200],
    parallax,
  })),
});

/** The row of the screen on which each line starts. */
async function linesOnScreen(page, count) {
  await page.evaluate(() => passFrames(4));
  const screen = fromPng(await page.screenshot());
  const rows = [...Array(screen.height).keys()];
  return Array.from({ length: count }, (_, at) =>
    rows.find((y) => pixel(screen, 50 * at + 25, y)[1] < 128),
  );
}

for (const renderer of ["2d", "webgl"]) {
  for (const position of ["fixed", "sticky", "static", "absolute"]) {
    test(`on a ${position} canvas, ${renderer} art of parallax 1 moves with the text`, async () => {
      site.files.set("/line.png", toPng(paint(50, 4, () => [255, 0, 0, 255])));
      const page = await site.open("/", { viewport: { width: 200, height: 400 } });
      await page.evaluate(
        async ([position, renderer, scene]) => {
          const style = `position: ${position}; top: 0; display: block; width: 200px; height: 400px`;
          document.body.innerHTML = `<canvas style="${style}"></canvas><div style="height: 3000px">`;
          window.playing = await mount(document.querySelector("canvas"), scene, {
            scroll: true,
            renderer,
          });
          scrollTo(0, 100);
        },
        [position, renderer, lines(1, 0.5, 0)],
      );
      assert.deepEqual(await linesOnScreen(page, 3), [100, 150, 200]);
      await page.evaluate(() => window.playing.setCamera(0, 20));
      assert.deepEqual(await linesOnScreen(page, 3), [80, 140, 200]);
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.waitForFunction(() => window.playing.camera[1] === 20);
    });
  }
}

test("a lean adds to the camera, and shows no edge of a layer", async () => {
  site.files.set("/green.png", toPng(paint(200, 100, () => [0, 255, 0, 255])));
  const page = await site.open("/", { viewport: { width: 400, height: 200 } });
  await page.evaluate(async () => {
    document.body.innerHTML = '<canvas style="position: fixed; width: 100%; height: 100%">';
    const layer = [{ image: "/green.png", repeat: "none", parallax: 1.5 }];
    const scene = { size: [200, 100], background: "red", layer };
    window.playing = await mount(document.querySelector("canvas"), scene, { pointer: 6, tilt: 4 });
    window.playing.pause();
  });
  const leanTo = async (x, y, beta, gamma) => {
    await page.mouse.move(x, y);
    return page.evaluate(
      async (turn) => {
        dispatchEvent(new DeviceOrientationEvent("deviceorientation", turn));
        await passFrames(3);
        return window.playing.camera;
      },
      { beta, gamma },
    );
  };
  assert.deepEqual(await leanTo(300, 100, 40, 0), [3, 0]);
  assert.deepEqual(await leanTo(0, 0, 0, -50), [-10, -10]);
  assertSame(
    "lean",
    paint(400, 200, () => [0, 255, 0, 255]),
    fromPng(await page.screenshot()),
    { mean: 0.1 },
  );
});

test("a later aspect-ratio holds, from a plain rule and from a cascade layer", async () => {
  const page = await mounted(
    '<style>@layer mine { .tall { aspect-ratio: 1 / 2 } }</style><canvas style="width: 100px">',
  );
  assert.deepEqual(await sizes(page), [100, 50, 100, 50]);
  await page.evaluate(() => (window.canvas.className = "tall"));
  assert.deepEqual(await sizes(page), [100, 200, 100, 200]);
  await page.evaluate(() => (window.canvas.className = ""));
  assert.deepEqual(await sizes(page), [100, 50, 100, 50]);
  await page.addStyleTag({ content: "canvas { aspect-ratio: 1 }" });
  assert.deepEqual(await sizes(page), [100, 100, 100, 100]);
});

test("an effect that runs twice, as under StrictMode, ends with one backdrop that plays", async () => {
  const page = await site.open();
  for (const scene of [{ background: "lime" }, "/host/parallax.json"]) {
    for (const cleanUp of ["dispose", "abort"]) {
      const time = await page.evaluate(
        async ([scene, cleanUp]) => {
          const canvas = document.body.appendChild(document.createElement("canvas"));
          const effect = () => {
            const controller = new AbortController();
            const mounting = mount(canvas, scene, { signal: controller.signal });
            mounting.then(
              (playing) => playing.setSpeed(4),
              () => {},
            );
            const dispose = () => void mounting.then((playing) => playing.dispose());
            return { mounting, dispose, abort: () => controller.abort() };
          };
          effect()[cleanUp]();
          const second = effect();
          const playing = await second.mounting;
          while (playing.time === 0) await passFrames(1);
          second[cleanUp]();
          await passFrames(1);
          canvas.remove();
          return failure(() => playing.time);
        },
        [scene, cleanUp],
      );
      assert.match(time, /disposed/);
    }
  }
});
