// Firefox, as it comes and with the privacy setting that turns every pixel that is read into noise.
//
// Playwright drives only its own build of it. So the page draws everything by itself, and Firefox
// takes a screenshot once a last image, which the server holds back until then, has loaded.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { render, root, scratchFolder, writeHostScenes } from "./support/programs.js";
import { assertSame, crop, fromPng, pixel, TOLERANCES } from "./support/pictures.js";
import { serve } from "./support/server.js";

const folder = scratchFolder();
const scenes = writeHostScenes(folder);
const COLUMNS = 4;

/** Runs in the page, and lays the scenes out in a grid, after a tile that has been tinted red. */
async function drawAll(scenes, kind) {
  const { load } = await import("/dist/index.js");
  const red = await load({ layer: [{ name: "a", color: "white" }] });
  red.setTint("a", "red");
  const backdrops = [red];
  for (const { file, time, camera, zoom } of scenes) {
    const backdrop = await load(`/host/${file}`);
    backdrop.seek(time);
    if (camera.some(Boolean)) backdrop.setCamera(...camera);
    if (zoom !== 1) backdrop.setZoom(zoom);
    backdrops.push(backdrop);
  }
  const canvas = document.querySelector("canvas");
  const context = canvas.getContext(kind, { antialias: false, preserveDrawingBuffer: true });
  const columns = canvas.width / 480;
  backdrops.forEach((backdrop, at) => {
    backdrop.draw(context, {
      x: 480 * (at % columns),
      y: 270 * Math.floor(at / columns),
      width: 480,
      height: 270,
    });
  });
  if (kind === "2d") return;
  // The screenshot leaves WebGL out.
  const copy = canvas.cloneNode();
  copy.getContext("2d").drawImage(canvas, 0, 0);
  canvas.replaceWith(copy);
}

async function screenshot(t, kind, resists) {
  const server = await serve({ dist: join(root, "web/dist"), host: folder });
  t.after(server.close);
  const [width, height] = [480 * COLUMNS, 270 * Math.ceil((scenes.length + 1) / COLUMNS)];
  const done = new Promise((go) => server.files.set("/done", () => (go(), "")));
  server.files.set("/last.png", () => done.then(() => ""));
  server.files.set(
    "/index.html",
    `<!doctype html><body style="margin: 0"><canvas width="${width}" height="${height}"></canvas><img src="last.png">
    <script>(${drawAll})(${JSON.stringify(scenes)}, "${kind}")
      .catch((error) => fetch("/failed/" + encodeURIComponent(error))).then(() => fetch("/done"))</script>`,
  );
  const profile = scratchFolder();
  // With the test's server as its proxy, Firefox's own services reach no network.
  const preferences = {
    "privacy.resistFingerprinting": resists,
    "network.proxy.type": 1,
    "network.proxy.share_proxy_settings": true,
    ...Object.fromEntries(
      ["http", "ssl"].flatMap((scheme) => [
        [`network.proxy.${scheme}`, "127.0.0.1"],
        [`network.proxy.${scheme}_port`, +new URL(server.url).port],
      ]),
    ),
    "webgl.force-enabled": true,
  };
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const path = join(profile, "screen.png");
  const args = [
    "--headless",
    "--no-remote",
    "--profile",
    profile,
    "--window-size",
    `${width},${height}`,
  ];
  const env = { ...process.env, HOME: profile };
  await promisify(execFile)(
    // It has WebGL only with a display.
    "xvfb-run",
    [
      "--auto-servernum",
      process.env.FIREFOX ?? "firefox-esr",
      ...args,
      "--screenshot",
      path,
      server.url,
    ],
    { env, timeout: 300_000 },
  );
  assert.deepEqual(
    server.requests.filter(({ path }) => path.startsWith("/failed")),
    [],
  );
  return fromPng(readFileSync(path));
}

for (const [kind, resists] of [
  ["2d", true],
  ["webgl2", false],
]) {
  test(`Firefox ${resists ? "resisting fingerprinting " : ""}shows every host's scenes in ${kind}`, async (t) => {
    const screen = await screenshot(t, kind, resists);
    assert.deepEqual(pixel(screen, 9, 9), [255, 0, 0, 255]);
    for (const [index, scene] of scenes.entries()) {
      // Blur needs pixels, and is left out without them.
      if (resists && readFileSync(join(folder, scene.file), "utf8").includes('"blur"')) continue;
      const [x, y] = [(index + 1) % COLUMNS, Math.floor((index + 1) / COLUMNS)];
      assertSame(
        `firefox-${kind}-${scene.name}`,
        render(join(folder, scene.file), scene),
        crop(screen, 480 * x, 270 * y, 480, 270),
        TOLERANCES[scene.name],
      );
    }
  });
}
