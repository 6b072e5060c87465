// Where scenes and images come from, what is downloaded, and how a load fails.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { convert, render, root } from "./support/programs.js";
import {
  assertSame,
  assertSameInk,
  fromPng,
  paint,
  pixel,
  received,
  toPng,
} from "./support/pictures.js";
import { serve } from "./support/server.js";
import { useSite } from "./support/site.js";

const site = useSite();
const MOMENT = { size: [480, 270], time: 1.013 };
const host = (file) => join(site.folder, file);
const downloads = () =>
  site.requests.map(({ path }) => path).filter((path) => /^\/dist/.test(path));
const shot = async (page, ...args) => received(await page.evaluate((all) => shoot(...all), args));
const refusal = (page, scene) => page.evaluate((scene) => failure(() => load(scene)), scene);

test("a scene of images, in TOML or JSON, downloads at most 210 KB of code", async (t) => {
  for (const scene of ["/host/parallax.json", "/scenes/side-scroller/scene.toml"]) {
    await shot(await site.open(), scene, MOMENT);
    assert.deepEqual(downloads(), ["/dist/index.js", "/dist/crankie.wasm"]);
  }
  const sizes = downloads().map((path) => gzipSync(readFileSync(join(root, "web", path))).length);
  t.diagnostic(`gzipped: ${sizes.join(" + ")} bytes`);
  assert(sizes[0] + sizes[1] <= 210_000);
});

test("a page downloads the reader only if it needs it", async () => {
  const readerOf = async (scene, options) => {
    await shot(await site.open(), scene, MOMENT, options);
    return downloads()
      .slice(1)
      .filter((path) => path !== "/dist/crankie.wasm")
      .join();
  };
  const withAtlas = { atlases: ["atlas.plist"], layer: [{ image: "map.png" }] };
  const colors = {
    background: "navy",
    layer: [
      { gradient: ["hsl(10 50% 50% / 0.5)", "#fff8"] },
      {
        text: "Hi",
        outline: { width: 1, color: "red" },
        tint: { by: "red" },
        haze: {
          keys: [
            [0, "teal", "in"],
            [1, "#0000"],
          ],
        },
      },
    ],
    params: { red: "blue", dusk: { keys: [[0, "white"]], ease: "linear" } },
  };
  assert.equal(await readerOf(colors), "");
  assert.equal(await readerOf(withAtlas, { base: "/scenes/scrolling-map" }), "/dist/reader.wasm");
});

test("images load in parallel, with progress that rises to 1", async () => {
  // No image is sent until all three have been asked for.
  const waiting = [];
  for (const name of ["sky", "far", "near"]) {
    site.files.set(`/slow/${name}.png`, async () => {
      await new Promise((go) => waiting.push(go) === 3 && waiting.splice(0).forEach((go) => go()));
      return readFileSync(host(`${name}.png`));
    });
  }
  site.files.set("/slow/scene.json", readFileSync(host("parallax.json")));
  site.files.set("/slow/scene.toml", 'layer = [{ images = ["sky.png", "far.png", "near.png"] }]');
  site.files.set("/slow/oval.png", readFileSync(host("oval.png")));
  site.files.set("/slow/other-oval.png", readFileSync(host("oval.png")));
  for (const [file, total] of [
    ["scene.json", 6],
    ["scene.toml", 4],
  ]) {
    const reports = await (
      await site.open()
    ).evaluate(async (file) => {
      const reports = [];
      await load(`/slow/${file}`, { onProgress: (...report) => reports.push(report) });
      return reports;
    }, file);
    // The module counts as a file.
    const rising = Array.from({ length: total }, (_, at) => [(at + 1) / total, at + 1, total]);
    assert.deepEqual(reports, [[0, 0, 1], ...rising]);
  }
});

test("the caller's images stand in for files, and stay the caller's", async () => {
  const [sent, width] = await (
    await site.open()
  ).evaluate(async (moment) => {
    const blob = async (name) => (await fetch(`/host/${name}.png`)).blob();
    const images = {
      "sky.png": Object.assign(new Image(), { src: "/host/sky.png" }),
      "./far.png": await createImageBitmap(await blob("far")),
      "near.png": await blob("near"),
      "oval.png": "/host/oval.png",
      "other-oval.png": newContext(48, 36).canvas,
    };
    const scene = await (await fetch("/host/parallax.json")).json();
    return [await shoot(scene, moment, { images }), images["./far.png"].width];
  }, MOMENT);
  assertSame("given-images", render(host("parallax.json"), MOMENT), received(sent));
  assert.equal(width, 400);
});

test("turned, trimmed and premultiplied atlas frames play as animations", async () => {
  const soft = (x, y) => [x * 2, y * 2, 60, 128 + x].map((level) => Math.min(level, 128 + x));
  writeFileSync(host("page.png"), toPng(paint(100, 60, soft)));
  const frames = `walk\nbounds:2,2,30,50\nrotate:90\noffsets:4,6,44,60\nindex:0
walk\nbounds:60,4,30,50\noffsets:10,2,44,60\nindex:1\n`;
  writeFileSync(host("page.atlas"), `page.png\nsize:100,60\npma:true\n${frames}`);
  const layer = [{ image: "walk", velocity: [-9, 4], scale: 2 }];
  writeFileSync(
    host("walk.json"),
    JSON.stringify({ background: "teal", atlases: ["page.atlas"], layer }),
  );
  const page = await site.open();
  for (const time of [0.01, 0.09]) {
    const moment = { ...MOMENT, time };
    assertSame(
      `atlas-${time}`,
      render(host("walk.json"), moment),
      await shot(page, "/host/walk.json", moment),
    );
  }
});

test("an SVG image, from a site that allows reading it, and a font file load", async (t) => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path fill="red" d="M0 0h8v8H0z"/></svg>';
  const other = await serve({}, { "access-control-allow-origin": "*" });
  t.after(other.close);
  other.files.set("/red.svg", svg);
  const page = await site.open();
  const picture = await shot(page, { layer: [{ image: `${other.url}/red.svg` }] }, MOMENT);
  assert.deepEqual(pixel(picture, 100, 100), [255, 0, 0, 255]);

  const path = execFileSync("fc-match", ["--format=%{file}", "DejaVu Sans Mono"], {
    encoding: "utf8",
  });
  site.files.set("/mono.ttf", readFileSync(path));
  const written = (font) =>
    shot(page, { layer: [{ text: "illicit", font_size: 60, font }] }, MOMENT);
  const [installed, loaded] = [await written("DejaVu Sans Mono"), await written("mono.ttf")];
  assertSameInk("font-file", installed, loaded);
});

test("another site's image shows and takes a tint without CORS", async (t) => {
  const other = await serve({ host: site.folder });
  t.after(other.close);
  const page = await site.open();
  await page.evaluate(async (base) => {
    const scene = await (await fetch("/host/tint.json")).json();
    const [backdrop, context] = [await load(scene, { base }), newContext(480, 270)];
    backdrop.seek(1.013);
    backdrop.draw(context);
    document.body.append(context.canvas);
  }, `${other.url}/host/`);
  const actual = fromPng(await page.locator("canvas").screenshot());
  assertSame("other-site", render(host("tint.json"), MOMENT), actual);
});

test("a failed load names every bad URL", async () => {
  site.files.set("/cut.png", readFileSync(host("sky.png")).subarray(0, 30));
  site.files.set("/page.png", "<!doctype html><title>Home</title>");
  const page = await site.open();
  assert.equal(await refusal(page, "none.json"), `${site.url}/none.json: HTTP 404`);
  const images = ["none.png", "host/sky.png", "cut.png", "page.png"];
  const message = await refusal(page, { layer: images.map((image) => ({ image })) });
  assert.deepEqual(
    images.map((image) => message.includes(`${site.url}/${image}`)),
    [true, false, true, true],
  );
  assert.match(await refusal(page, { atlases: ["none.plist"] }), /\/none.plist: HTTP 404/);
  assert.match(
    await refusal(page, { layer: [{ text: "a", font: "none.ttf" }] }),
    /\/none.ttf: HTTP 404/,
  );
});

test("a fault in a scene is shown at its place", async () => {
  site.files.set(
    "/key.json",
    '{ "layer": [\n  { "image": "host/sky.png", "velocty": [1, 0] }\n] }',
  );
  site.files.set("/value.toml", '[[layer]]\nimage = "host/sky.png"\nopacity = 1.5\n');
  site.files.set("/cut.json", '{ "layer": [');
  const page = await site.open();
  assert.match(await refusal(page, "key.json"), /^key.json:2:30: .*did you mean `velocity`/);
  assert.match(
    await refusal(page, "value.toml"),
    /^value.toml:3:11: `opacity` must be from 0.0 to 1.0/,
  );
  assert.match(await refusal(page, "cut.json"), /ends in the middle/);
  assert.match(await refusal(page, { background: "bleu" }), /`bleu` is not a CSS colour/);
  assert.match(await refusal(page, { size: [1, 2, 3] }), /^scene:\d+:\d+/);
  assert.match(await refusal(page, { size: [NaN, 1] }), /NaN/);
  assert.match(await refusal(page, null), /a URL or an object/);
  const shuffled = { images: ["host/sky.png"], shuffle: 2 ** 60 };
  assert.match(await refusal(page, { layer: [shuffled] }), /`shuffle` must lie/);
});

test("a module that failed to download is fetched again, and a missing reader hides no cause", async () => {
  const page = await site.open();
  await page.route("**/*.wasm", (route) => route.abort());
  assert.match(await refusal(page, "/host/parallax.json"), /dist\/crankie.wasm/);
  await page.unrouteAll();
  await page.route("**/reader.wasm", (route) => route.abort());
  assert.equal(await refusal(page, "/host/parallax.json"), "it did not fail");
  assert.match(await refusal(page, { layer: [{ image: "none.png" }] }), /none.png: HTTP 404/);
});

test("an animation of more files than a browser fetches at once loads", async () => {
  const dot = toPng(paint(2, 2, () => [255, 0, 0, 255]));
  const frames = Array.from({ length: 2000 }, (_, index) => `/many/${index}.png`);
  for (const path of frames) site.files.set(path, dot);
  const scene = { sprites: { film: { frames } }, layer: [{ image: "film" }] };
  assert.deepEqual(pixel(await shot(await site.open(), scene, MOMENT), 9, 9), [255, 0, 0, 255]);
});

test("a picture hides what lies behind it, as a JPEG and after one that could not be read", async (t) => {
  const other = await serve({ host: site.folder });
  t.after(other.close);
  site.files.set("/sky.jpg", convert(readFileSync(host("sky.png")), "jpg"));
  const page = await site.open();
  const showsThrough = (image) =>
    page.evaluate(async (image) => {
      const backdrop = await load({ layer: [{ color: "red", blend: "screen" }, { image }] });
      return backdrop.quads().batches[0].blend === "screen";
    }, image);
  assert.equal(await showsThrough(`${other.url}/host/sky.png`), true);
  assert.equal(await showsThrough("host/sky.png"), false);
  assert.equal(await showsThrough("sky.jpg"), false);
});

/** Serves `path` only from its second request on. The first never gets an answer. */
function stallOnce(path, body) {
  let requests = 0;
  site.files.set(path, () => (requests++ ? body : new Promise(() => {})));
}

test("a stalled download holds back neither a known 404 nor a retry", async () => {
  stallOnce("/stalled.png", readFileSync(host("sky.png")));
  const page = await site.open();
  const [message, shares] = await page.evaluate(async () => {
    const [layer, shares] = [[{ image: "stalled.png" }, { image: "none.png" }], []];
    return [
      await failure(() => load({ layer }, { onProgress: (share) => shares.push(share) })),
      shares,
    ];
  });
  assert.match(message, /none.png: HTTP 404/);
  assert.deepEqual(shares, [0, 1 / 3], "only the module has loaded");
  assert.equal(await refusal(page, { layer: [{ image: "stalled.png" }] }), "it did not fail");
});

test("a load gets past a module that has stalled, and so does the load before it", async (t) => {
  stallOnce("/dist/crankie.wasm", readFileSync(join(root, "web/dist/crankie.wasm")));
  t.after(() => site.files.delete("/dist/crankie.wasm"));
  const page = await site.open();
  const asked = page.waitForRequest(/crankie.wasm/);
  await page.evaluate(() => void (window.first = load({})));
  await asked;
  assert.equal(await refusal(page, {}), "it did not fail");
  assert.deepEqual(await page.evaluate(async () => (await window.first).layers), []);
});

test("a signal stops a load and its downloads", async () => {
  site.files.set("/never.png", () => new Promise(() => {}));
  const page = await site.open();
  const [asked, stopped] = [page.waitForRequest(/never/), page.waitForEvent("requestfailed")];
  await page.evaluate(() => {
    const { signal } = (window.controller = new AbortController());
    window.loading = load({ layer: [{ image: "never.png" }] }, { signal }).catch(
      ({ name }) => name,
    );
  });
  await asked;
  assert.equal(
    await page.evaluate(() => (window.controller.abort(), window.loading)),
    "AbortError",
  );
  assert.match((await stopped).url(), /never.png/);
  const early = () => failure(() => load({}, { signal: AbortSignal.abort(new Error("mine")) }));
  assert.equal(await page.evaluate(early), "mine");
});

test("a pasted no-break space is named, and a layered file says to pack", async () => {
  site.files.set("/pasted.toml", '[[layer]]\ncolor =\u00a0"red"\n');
  site.files.set("/pasted.json", '{ "layer":\u00a0[] }');
  const page = await site.open();
  assert.match(await refusal(page, "pasted.toml"), /^pasted.toml:2:8: .*no-break space/);
  assert.match(await refusal(page, "pasted.json"), /^pasted.json:1:11: .*no-break space/);
  site.files.set("/art.psd", "8BPS\0\x01").set("/art.aseprite", "\0\0\0\0\xe0\xa5");
  site.files.set("/art.svg", '<svg xmlns="http://www.w3.org/2000/svg"><g id="hills"/></svg>');
  for (const image of ["art.psd", "art.aseprite#sky", "art.svg#hills"]) {
    assert.match(await refusal(page, { layer: [{ image }] }), /crankie pack/);
  }
});
