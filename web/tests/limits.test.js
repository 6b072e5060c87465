// Scenes, files and calls that must be refused, with the cause named and nothing large decoded.

import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { describe, test } from "node:test";
import { ENTRIES } from "./support/entries.js";
import { convert } from "./support/programs.js";
import { paint, toPng } from "./support/pictures.js";
import { serve } from "./support/server.js";
import { useSite } from "./support/site.js";

const site = useSite();
const dot = toPng(paint(8, 8, () => [255, 0, 0, 255]));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Where the header of each format states its size, and how. */
const HEADERS = {
  png: (file, side) => [16, 20].forEach((at) => file.writeUInt32BE(side, at)),
  gif: (file, side) => [6, 8].forEach((at) => file.writeUInt16LE(side, at)),
  bmp: (file, side) => [18, 22].forEach((at) => file.writeUInt32LE(side, at)),
  webp: (file, side) => [24, 27].forEach((at) => file.writeUIntLE(side - 1, at, 3)),
  jpg(file, side) {
    const frame = file.indexOf("\xff\xc0", 0, "latin1");
    [5, 7].forEach((at) => file.writeUInt16BE(side, frame + at));
  },
};

/** A short file whose header claims a square of `side` pixels. */
function claiming(format, side) {
  // With an alpha channel, a WebP file has the header that can claim more than 16,384.
  const file = convert(dot, format, "-alpha", "set", "-channel", "A", "-evaluate", "set", "50%");
  HEADERS[format](file, side);
  return file;
}

const frame = (x = 0) => ({ frame: { x, y: 0, w: 8, h: 8 } });
const atlas = (frames, image = "dot.png") => JSON.stringify({ frames, meta: { image } });
const largest = claiming("png", 16_384);

/** A map as a pack holds it, of `side` cells each way and with one tile. */
const packedMap = (side, overhang = 0) =>
  JSON.stringify({
    ...{ crankie_map: 1, size: [side, side], grid: [side, side], cell: [1, 1] },
    ...{ reversed: [false, false], images: ["dot.png"], sprites: [[[0, [0, 0, 1, 1], 1]]] },
    ...{ tiles: [[0, [overhang, 0]]], cells: [[side * side, 1]], objects: [] },
  });

const FILES = {
  "dot.png": dot,
  ...Object.fromEntries([
    ...Object.keys(HEADERS).map((format) => [`huge.${format}`, claiming(format, 30_000)]),
    ...times(20, (index) => [`${index}.png`, largest]),
    ...times(20, (index) => [`page${index}.json`, atlas({ [index]: frame() }, `${index}.png`)]),
  ]),
  "empty-layers.json": `{ "layer": [${"{},".repeat(1_300_000)}{}] }`,
  "long.json": `{${" ".repeat(5 << 20)}}`,
  "long.plist": Buffer.alloc(65 << 20, " "),
  "deep.json": `{ "layer": [{ "scale": ${"[".repeat(9999)}${"]".repeat(9999)} }] }`,
  "crowded.atlas": "dot.png\n" + times(250_001, (at) => `f${at}x\nbounds:0,0,1,1\n`).join(""),
  "paged.atlas": times(257, (at) => `dot.png\nf${at}x\nbounds:0,0,1,1\n`).join("\n"),
  "wide-map.json": packedMap(4097),
  "overhung-map.json": packedMap(1, 257),
  "outside.json": atlas({ far: frame(4) }),
  "cut.json": atlas({ near: frame() }).slice(0, 30),
};

const layer = (keys) => ({ size: [480, 270], layer: [{ image: "dot.png", ...keys }] });
const only = (keys) => ({ size: [480, 270], layer: [keys] });
const scatter = (keys) => only({ scatter: { images: ["dot.png"], count: 9, ...keys } });
const sprites = (sprites) => ({ sprites, layer: [{ image: "a" }] });
const poster = { text: "W\nW", font_size: 3500 };

/** What is wrong, the scene, and what the message says. None may decode more than dot.png. */
const SCENES = [
  ...Object.keys(HEADERS).map((format) => [
    `a ${format} file that claims 30,000 pixels`,
    only({ image: `huge.${format}` }),
    /huge.\w+: each side must be 1 to 16384 pixels, not 30000×30000/,
  ]),
  ["twenty of the largest images", only({ images: times(20, (at) => `${at}.png`) }), /1 GB/],
  ["twenty of the largest pages", { atlases: times(20, (at) => `page${at}.json`) }, /1 GB/],
  ["the largest image and a text", { layer: [{ image: "0.png" }, { text: "a" }] }, /1 GB/],
  ["257 layers", { layer: times(257, () => ({ color: "#f00" })) }, /256 layers/],
  ["too many scattered", scatter({ count: 1_000_001 }), /1000000 pictures/],
  ["scatter on a tiny area", scatter({ count: 1e6, area: [0, 0, 1, 1] }), /deep/],
  ["a long list", only({ images: times(4097, () => "dot.png") }), /4096/],
  ["a long gradient", only({ gradient: times(4097, () => "red") }), /4096/],
  ["a long animation", sprites({ a: { frames: times(4097, () => "dot.png") } }), /4096/],
  [
    "a count of frames",
    sprites({ a: { image: "dot.png", rect: [0, 0, 1, 1], frames: 4e9 } }),
    /frames/,
  ],
  ["too many atlases", { atlases: times(1025, (at) => `${at}.json`) }, /1024 atlases/],
  ["too many pages", { atlases: ["paged.atlas"] }, /256 pages/],
  ["too many atlas frames", { atlases: ["crowded.atlas"] }, /250000/],
  ["a long atlas", { atlases: ["long.plist"] }, /long.plist: it may be 64 MB at most/],
  ["a cut-off atlas", { atlases: ["cut.json"] }, /cut.json:1:\d+: the file ends/],
  ["a frame outside its page", { atlases: ["outside.json"] }, /within its 8×8/],
  [
    "a rect outside its image",
    sprites({ a: { image: "dot.png", rect: [4, 0, 8, 8] } }),
    /within its 8×8/,
  ],
  ["sprites in a circle", sprites({ a: { image: "b" }, b: { image: "a" } }), /refer to each other/],
  ["a long text", only({ text: "a".repeat(65_537) }), /65536 bytes/],
  ["too many fonts", only({ text: "a", font: times(65, (at) => `${at}.ttf`) }), /64 fonts/],
  [
    "a wide text",
    only({ text: "wide ".repeat(99), font_size: 900 }),
    /the text `wide.*16384 pixels/,
  ],
  ["a huge font", only({ text: "aaa", font_size: 13_000 }), /the text `aaa`.*16384 pixels/],
  ["many large texts", { layer: times(256, () => poster) }, /the text `W`.*1 GB/],
  ["a huge velocity", layer({ velocity: [1e16, 0] }), /`velocity` must be from/],
  ["a tiny scale", layer({ scale: 1e-7 }), /`scale` must be from/],
  ["a long track", layer({ opacity: { keys: times(4097, (at) => [at, 1]) } }), /4096/],
  ["too many parameters", { params: Object.fromEntries(times(257, (at) => [`p${at}`, 0])) }, /256/],
  ["a wide blur", layer({ blur: 257 }), /`blur`.*256/],
  ["a blur of many texels", layer({ blur: 100, scale: 0.01 }), /texels, and 256/],
  ["a wide outline", only({ text: "a", outline: { width: 257 } }), /256/],
  ["too many cells", only({ map: { file: "wide-map.json" } }), /16777216/],
  ["a tile far from its cell", only({ map: { file: "overhung-map.json" } }), /256 cells/],
  ["too many bands", layer({ bands: { count: 1e9 } }), /count/],
];

/** Each call that takes numbers, with `bad` in each place, and the word that its message has. */
function callWith({ load, context }, source) {
  const bad = Number(source);
  const scene = {
    sprites: { dot: { image: "in/dot.png" } },
    layer: [{ name: "a", images: ["dot"], shuffle: 1, velocity: [9, 0] }],
  };
  return load(scene).then((it) => {
    const state = () =>
      JSON.stringify([it.time, it.camera, it.zoom, it.speed(), it.visibleRect("a")]);
    const transform = { a: bad, b: 0, c: 0, d: 1, e: 0, f: 0 };
    const before = state();
    const silent = [
      ["time", () => it.step(bad)],
      ["time", () => it.seek(bad)],
      ["speed", () => it.setSpeed(bad)],
      ["speed", () => it.setSpeed(bad, { layer: "a" })],
      ["ramp", () => it.setSpeed(2, { ramp: bad })],
      ["camera", () => it.setCamera(bad, 1)],
      ["camera", () => it.setCamera(1, bad)],
      ["zoom", () => it.setZoom(bad)],
      ["opacity", () => it.setOpacity("a", bad * Infinity)],
      ["angle", () => it.setCameraAngle(bad)],
      ["ramp", () => it.setZoom(2, { ramp: bad })],
      ["offset", () => it.setOffset("a", 1, bad)],
      ["seed", () => it.setSeed("a", bad)],
      ["fade", () => it.fadeTo(it, bad)],
      ["the view", () => it.setView(bad, 9)],
      ["the view", () => it.setView(9, bad)],
      ["pixelRatio|the view", () => it.setView(9, 9, bad)],
      ["point", () => it.toScreen(bad, 0)],
      ["pixel", () => it.fromScreen(0, bad)],
      ["the view", () => it.draw(context, { width: bad })],
      ["the view|ratio", () => it.draw(context, { transform, width: 9, height: 9 })],
      ["must be", () => it.spriteQuads("dot", bad, 0)],
    ].filter(([word, call]) => {
      try {
        call();
      } catch ({ message }) {
        return !new RegExp(word).test(message);
      }
      return true;
    });
    return { silent: silent.map(([, call]) => String(call)), unchanged: state() === before };
  });
}

for (const [name, enter] of Object.entries(ENTRIES)) {
  describe(`the ${name} entry`, () => {
    test("refuses each scene past a limit, as an object and as a file", async () => {
      const written = SCENES.map(([, scene], index) => [
        `scene${index}.json`,
        JSON.stringify(scene),
      ]);
      const { run } = await enter(site, { ...FILES, ...Object.fromEntries(written) });
      const mounting = ({ mount, canvas }, scene) =>
        mount(canvas, scene, { base: "in" }).then(() => 0);
      const loading = ({ load }, scene) => load(scene, { base: "in" }).then(() => 0);
      const assertRefused = async (what, action, scene, expected) => {
        const { failure = "it loaded", decoded } = await run(action, scene);
        assert.match(failure, expected, `${what}: ${failure}`);
        assert(decoded <= (/30000|1 GB/.test(failure) ? 0 : 1), `${what}: ${decoded} decoded`);
      };
      for (const [index, [what, scene, expected]] of SCENES.entries()) {
        // WeChat refuses any such file in a package.
        if (name === "wechat" && what.includes("webp")) continue;
        await assertRefused(what, mounting, scene, expected);
        await assertRefused(what, loading, scene, expected);
        await assertRefused(what, loading, `in/scene${index}.json`, expected);
      }
      await assertRefused("long", loading, "in/long.json", /long.json: it may be 4 MB at most/);
      await assertRefused("layers", loading, "in/empty-layers.json", /256 layers/);
      await assertRefused("deep", loading, "in/deep.json", /recursion limit/);
    });

    test("refuses an object that is endless as JSON, or holds NaN", async () => {
      const { run } = await enter(site, {});
      for (const [action, expected] of [
        [({ load }) => load({ layer: Array(1e9) }), /4 MB/],
        [({ load }) => load({ layer: [{ text: "a".repeat(1e8) }] }), /4 MB/],
        [({ load }) => load([...Array(60)].reduce((half) => [half, half], 0)), /4 MB/],
        [({ load }) => load({ layer: [{ offset: [0, -Infinity] }] }), /-Infinity/],
        [({ load }) => load({ layer: [{ opacity: NaN }] }), /NaN at `opacity`/],
      ]) {
        assert.match((await run(action)).failure, expected);
      }
    });

    test("draws more tints of one picture than it has room to keep copies of", async () => {
      const files = { "a.png": toPng(paint(1200, 1200, () => [255, 255, 255, 255])) };
      const { run } = await enter(site, files);
      const layer = times(64, (at) => ({
        image: "in/a.png",
        tint: at % 2 ? `rgb(${192 + at}, 0, 0)` : `rgb(0, ${192 + at}, 0)`,
        opacity: 0.5,
      }));
      const drawing = async ({ load, context }, scene) => {
        (await load(scene)).draw(context);
        return [...context.getImageData(9, 9, 1, 1).data];
      };
      const { result, failure } = await run(drawing, { layer });
      // Each layer counts half as much as the one in front of it.
      const isRight = [170, 84, 0, 255].every((level, at) => Math.abs(level - result?.[at]) <= 2);
      assert(isRight, `${result ?? failure}`);
    });

    test("refuses a draw past the limit on textures, and draws on", async () => {
      const { run } = await enter(site, { "a.png": toPng(paint(1200, 1200, () => [9, 9, 9, 99])) });
      const part = (at) => [`s${at}`, { image: "in/a.png", rect: [0, 0, 1200, 1200] }];
      const scene = {
        sprites: Object.fromEntries(times(256, part)),
        layer: times(256, (at) => ({ name: `${at}`, image: `s${at}` })),
      };
      const drawing = async ({ load, context }, scene) => {
        const backdrop = await load(scene);
        try {
          backdrop.draw(context);
        } catch ({ message }) {
          backdrop.draw(context, { to: "0" });
          return [message, context.getImageData(9, 9, 1, 1).data[3]];
        }
      };
      const { result, failure } = await run(drawing, scene);
      assert.match(result?.[0] ?? failure, /1.1 GB of textures/);
      assert.equal(result[1], 99);
    });

    test("refuses a draw past the limit on quads, and draws on", async () => {
      const files = { "a.png": toPng(paint(64, 4096, (x, y) => [4 * x, y % 256, 0, 255])) };
      const { run } = await enter(site, files);
      const bands = { count: 4096, speed: [1, 2] };
      const layer = times(128, (at) => ({ name: `${at}`, image: "in/a.png", opacity: 0.5, bands }));
      const listing = async ({ load }, scene) => {
        const backdrop = await load(scene);
        backdrop.setCamera(1000.5, 0);
        backdrop.setView(16_384, 2048);
        try {
          backdrop.quads();
        } catch ({ message }) {
          return [message, backdrop.quads({ to: "0" }).batches.length > 0];
        }
      };
      const { result, failure } = await run(listing, { layer });
      assert.match(result?.[0] ?? failure, /4 million quads/);
      assert.equal(result[1], true);
    });

    test("refuses NaN, infinity and the far too large in every call", async () => {
      const { run } = await enter(site, { "dot.png": dot });
      for (const bad of ["NaN", "Infinity", "-Infinity", "1e30"]) {
        const { result, failure } = await run(callWith, bad);
        assert.deepEqual(result ?? failure, { silent: [], unchanged: true }, bad);
      }
      const mounting = ({ mount, canvas }, ratio) =>
        mount(canvas, {}, { pixelRatio: Number(ratio) });
      for (const bad of ["NaN", "Infinity", "0", "-1"]) {
        assert.match((await run(mounting, bad)).failure, /`pixelRatio` must be/);
      }
    });
  });
}

const failureOf = (page, scene) => page.evaluate((scene) => failure(() => load(scene)), scene);

test("a page refuses each Tiled map past a limit", async () => {
  const tmx = (side, layers) =>
    `<map orientation="orthogonal" width="${side}" height="${side}" tilewidth="1" tileheight="1">
      <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="262144" columns="512">
      <image source="sheet.png" width="512" height="512"/></tileset>${layers}</map>`;
  const tiles = (side, csv) =>
    tmx(side, `<layer width="${side}" height="${side}"><data encoding="csv">${csv}</data></layer>`);
  const objects = (count, make) =>
    tmx(1, `<objectgroup>${times(count, make).join("")}</objectgroup>`);
  site.files.set("/sheet.png", toPng(paint(512, 512, () => [9, 9, 9, 255])));
  const page = await site.open();
  for (const [map, expected] of [
    [tiles(4097, "1"), /16777216/],
    [tiles(512, `${times(512 * 512, (at) => at + 1)}`), /250000/],
    [
      objects(100_001, () => '<object gid="1" x="0" y="1" width="1" height="1"/>'),
      /100000 objects/,
    ],
    [objects(1025, (at) => `<object template="${at}.tx" x="0" y="1"/>`), /1024 maps/],
    [tmx(1, "<objectgroup/>".repeat(8193)), /8192 layers/],
    [tmx(1, "<group>".repeat(100_000) + "</group>".repeat(100_000)), /64 deep/],
    [tmx(1, "<a/>".repeat(2_000_000)), /2000000 elements/],
  ]) {
    site.files.set("/level.tmx", map);
    assert.match(await failureOf(page, only({ map: { file: "level.tmx" } })), expected);
  }
});

test("a page stops a response that never ends", async () => {
  const filler = Buffer.alloc(1 << 20, " ");
  const endless = (start) => () =>
    Readable.from(
      (function* () {
        for (yield start; ;) yield filler;
      })(),
    );
  for (const name of ["json", "plist", "ttf"]) site.files.set(`/endless.${name}`, endless(filler));
  site.files.set("/endless.png", endless(dot));
  site.files.set("/stalled.png", () => new Promise(() => {}));
  site.files.set("/huge.png", endless(FILES["huge.png"]));
  const page = await site.open();
  for (const [scene, expected] of [
    ["endless.json", /endless.json: it may be 4 MB/],
    [{ atlases: ["endless.plist"] }, /endless.plist: it may be 64 MB/],
    [only({ image: "endless.png" }), /endless.png: it may be 128 MB/],
    [only({ text: "a", font: "endless.ttf" }), /endless.ttf: it may be 128 MB/],
    [only({ images: ["stalled.png", "huge.png"] }), /huge.png: each side/],
  ]) {
    assert.match(await failureOf(page, scene), expected);
  }
});

test("a page measures an SVG, another site's image and the caller's before it decodes them", async (t) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="30000" height="9"/>';
  const other = await serve();
  t.after(other.close);
  const wide = toPng(paint(16_385, 1, () => [0, 0, 0, 0]));
  other.files.set("/wide.png", wide);
  const { run } = await ENTRIES.browser(site, { "huge.svg": svg, "wide.png": wide });
  const given = async ({ load }, kind) => {
    const image = {
      blob: await (await fetch("in/wide.png")).blob(),
      element: Object.assign(new Image(), { src: "in/wide.png" }),
      canvas: new OffscreenCanvas(16_385, 1),
    }[kind];
    return load({ layer: [{ image: kind }] }, { images: image && { [kind]: image } });
  };
  for (const kind of ["in/huge.svg", `${other.url}/wide.png`, "blob", "element", "canvas"]) {
    const { failure, decoded } = await run(given, kind);
    assert.match(failure, /each side must be 1 to 16384/);
    assert.equal(decoded, 0);
  }
});

test("a page refuses to mount on a canvas past the limit, and leaves its size", async () => {
  const { run } = await ENTRIES.browser(site, {});
  const { failure } = await run(({ mount, canvas }) => mount(canvas, {}, { pixelRatio: 40 }));
  assert.match(failure, /the canvas: each side must be 1 to 16384 pixels, not 19200×10800/);
  assert.equal((await run(({ canvas }) => canvas.width)).result, 480);
});

test("a mini game stops a request whose stated length is too long", async () => {
  site.files.set("/long.json", FILES["long.json"]);
  site.files.set("/red.json", '{ "background": "#f00" }');
  const { run } = await ENTRIES.wechat(site, {});
  const loading = async ({ load }, file) => (await load(`https://game.test/${file}`)).layers;
  assert.match((await run(loading, "long.json")).failure, /long.json: it may be 4 MB/);
  assert.deepEqual((await run(loading, "red.json")).result, []);
});
