// Colour profiles, animated files, fonts, styled text, blur and maps, against known values and the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { render } from "./support/programs.js";
import {
  assertSame,
  assertSameInk,
  fromPng,
  inkOf,
  paint,
  pixel,
  received,
  toPng,
} from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const KINDS = ["2d", "webgl2"];
const host = (name) => join(site.folder, name);
const shot = async (page, ...args) => received(await page.evaluate((all) => shoot(...all), args));
const plain = (color) => toPng(paint(8, 8, () => [...color, 255]));

/** A scene as the command draws it, and then in each kind of context. */
async function drawn(name, scene, moment, page) {
  writeFileSync(host(`${name}.json`), JSON.stringify(scene));
  const pictures = [render(host(`${name}.json`), moment)];
  for (const kind of KINDS) {
    pictures.push(
      await shot(page ?? (await site.blank()), `/host/${name}.json`, { ...moment, kind }),
    );
  }
  return pictures;
}

const word = (...numbers) =>
  Buffer.concat(numbers.map((n) => Buffer.from(Uint32Array.of(n).buffer).reverse()));

function chunk(type, ...parts) {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
}

/** A PNG file with `chunks` after its header. */
const withChunks = (png, ...chunks) =>
  Buffer.concat([png.subarray(0, 33), ...chunks, png.subarray(33)]);

test("art shows in the colours of <img>", async () => {
  const displayP3 = chunk("cHRM", word(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000));
  const files = {
    untagged: [],
    linear: [chunk("gAMA", word(100_000))],
    usual: [chunk("gAMA", word(45_455))],
    wide: [chunk("gAMA", word(45_455)), displayP3],
  };
  const [page, stored] = [await site.open(), [90, 197, 95]];
  for (const [name, chunks] of Object.entries(files)) {
    site.files.set(`/${name}.png`, withChunks(plain(stored), ...chunks));
    await page.evaluate(async (src) => {
      document.body.replaceChildren(Object.assign(new Image(), { src }));
      await document.images[0].decode();
    }, `/${name}.png`);
    const isSrgb = name === "untagged" || name === "usual";
    const expected = isSrgb ? stored : pixel(fromPng(await page.screenshot()), 4, 12).slice(0, 3);
    assert(isSrgb || Math.abs(expected[0] - stored[0]) > 20, `${name} is converted`);
    for (const kind of KINDS) {
      const found = pixel(
        await shot(page, { layer: [{ image: `/${name}.png` }] }, { size: [8, 8], kind }),
        4,
        4,
      );
      const isNear = expected.every((level, at) => Math.abs(level - found[at]) <= (isSrgb ? 0 : 2));
      assert(isNear, `${name} in ${kind}: ${found} is not ${expected}`);
    }
  }
});

const COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

/** Red for 0.2 s, green for 0.5 s, and blue for no time, which plays as 0.1 s. */
function animated(format) {
  const delays = [20, 50, 0];
  if (format !== "png") {
    const frames = COLORS.flatMap((color, at) => ["-delay", `${delays[at]}`, `xc:rgb(${color})`]);
    const file = execFileSync("convert", [
      "-size",
      "8x8",
      ...frames,
      "-define",
      "webp:lossless=true",
      `${format}:-`,
    ]);
    // ImageMagick 6 gives each frame of a WebP file the delay of another.
    for (let frame = 0, at = 0; format === "webp" && frame < 3; frame++) {
      file.writeUIntLE(10 * delays[frame], (at = file.indexOf("ANMF", at + 1)) + 20, 3);
    }
    return file;
  }
  const control = (at) =>
    chunk(
      "fcTL",
      word(Math.max(2 * at - 1, 0), 8, 8, 0, 0, (delays[at] << 16) | 100),
      Buffer.alloc(2),
    );
  const later = [1, 2].flatMap((at) => [
    control(at),
    chunk("fdAT", word(2 * at), plain(COLORS[at]).subarray(41, -16)),
  ]);
  const first = withChunks(plain(COLORS[0]), chunk("acTL", word(3, 0)), control(0));
  return Buffer.concat([first.subarray(0, -12), ...later, first.subarray(-12)]);
}

test("GIF, APNG and WebP play with their own timing, also beside an atlas", async () => {
  site.files.set("/dot.atlas", "dot.png\ndot\nbounds:0,0,8,8\n");
  site.files.set("/dot.png", plain([0, 0, 0]));
  for (const format of ["gif", "png", "webp"]) {
    site.files.set(`/moving.${format}`, animated(format));
    for (const atlases of [[], ["dot.atlas"]]) {
      const scene = { atlases, layer: [{ image: `moving.${format}` }] };
      for (const [time, frame] of [
        [0.19, 0],
        [0.21, 1],
        [0.69, 1],
        [0.79, 2],
        [0.81, 0],
      ]) {
        const found = pixel(await shot(await site.blank(), scene, { size: [8, 8], time }), 4, 4);
        assert.deepEqual(found, [...COLORS[frame], 255], `${format} at ${time}`);
      }
    }
  }
});

test("with no ImageDecoder, the first frame shows and a warning says to pack", async () => {
  site.files.set("/moving.gif", animated("gif"));
  const page = await site.open("/", { before: () => delete globalThis.ImageDecoder });
  const warning = page.waitForEvent("console", (message) => message.type() === "warning");
  const picture = await shot(
    page,
    { layer: [{ image: "moving.gif" }] },
    { size: [8, 8], time: 0.3 },
  );
  assert.deepEqual(pixel(picture, 4, 4), [255, 0, 0, 255]);
  assert.match((await warning).text(), /moving.gif.*first frame.*crankie pack/);
});

test("an animation past the limit on memory is refused before it is decoded", async () => {
  const gif = animated("gif");
  [6, 8].forEach((at) => gif.writeUInt16LE(12_000, at));
  site.files.set("/large.gif", gif);
  const message = await (
    await site.blank()
  ).evaluate(() => failure(() => load({ layer: [{ image: "large.gif" }] })));
  assert.match(message, /large.gif.*1 GB/);
});

const POSTER = { size: [400, 200] };
const poster = (keys) => ({
  background: "#fff",
  layer: [
    {
      text: "Wide first line\nshort",
      font: "DejaVu Sans",
      font_size: 40,
      anchor: "center",
      ...keys,
    },
  ],
});

const STYLES = {
  plain: { text_align: "right" },
  "full-name": { font: "DejaVu Sans Bold" },
  weight: { font_weight: 700 },
  wrapped: { text: "Many short words and Anunbreakablyverylongone", font_size: 24, max_width: 170 },
  overhanging: {
    text: "jÅf",
    line_height: 12,
    outline: { width: 9, color: "#000" },
    color: "#f00",
  },
};

for (const [name, keys] of Object.entries(STYLES)) {
  test(`${name} text stands where the command puts it, and is as heavy`, async () => {
    const [expected, ...found] = await drawn(name, poster(keys), POSTER);
    for (const actual of found) assertSameInk(name, expected, actual);
  });
}

test("a web font that has not loaded yet is waited for, by its family or its full name", async () => {
  const fileOf = (name) =>
    readFileSync(execFileSync("fc-match", ["--format=%{file}", name]).toString());
  site.files.set("/mono.ttf", fileOf("DejaVu Sans Mono"));
  site.files.set("/mono-bold.ttf", fileOf("DejaVu Sans Mono:bold"));
  const page = await site.open();
  const face = (file, weight) =>
    `@font-face { font-family: Mine; src: url(${file}); font-weight: ${weight} }`;
  await page.addStyleTag({ content: face("mono.ttf", 400) + face("mono-bold.ttf", 700) });
  const written = (font) => shot(page, poster({ font }), POSTER);
  const [regular, bold] = [await written("Mine"), await written("Mine Bold")];
  assertSameInk("web-font", await written("DejaVu Sans Mono"), regular);
  assertSameInk("web-font-bold", await written("DejaVu Sans Mono Bold"), bold);
  assert(inkOf(bold).amount > 1.2 * inkOf(regular).amount);
});

/** A Tiled map of flipped and turned tiles, with a turned object. */
function writeMap() {
  const tileset = {
    firstgid: 1,
    name: "a",
    image: "tile.png",
    imagewidth: 70,
    imageheight: 70,
    tilewidth: 35,
    tileheight: 35,
    columns: 2,
    tilecount: 4,
  };
  const data = Array.from({ length: 48 }, (_, at) => at % 5 && (at % 5) + (at % 8) * 2 ** 29);
  const layers = [
    {
      id: 1,
      type: "tilelayer",
      name: "ground",
      width: 8,
      height: 6,
      data,
      visible: true,
      opacity: 1,
      x: 0,
      y: 0,
    },
    {
      id: 2,
      type: "objectgroup",
      name: "things",
      visible: true,
      opacity: 1,
      x: 0,
      y: 0,
      objects: [
        { id: 1, gid: 2, x: 90, y: 100, width: 70, height: 50, rotation: 30, visible: true },
      ],
    },
  ];
  const map = {
    type: "map",
    orientation: "orthogonal",
    width: 8,
    height: 6,
    tilewidth: 35,
    tileheight: 35,
    tilesets: [tileset],
    layers,
  };
  writeFileSync(host("level.tmj"), JSON.stringify(map));
}

const mapLayer = (layer, keys) => ({ map: { file: "level.tmj", layer }, ...keys });

const SCENES = {
  map: { layer: [mapLayer("ground", { repeat: "x", velocity: [-20, 0] }), mapLayer("things")] },
  "blurred-map": { layer: [mapLayer("ground", { blur: 2 })] },
  "blurred-image": {
    layer: [
      { image: "far.png", blur: 3 },
      { image: "far.png", repeat: "x", offset: [0, 90] },
    ],
  },
  "blurred-frame": { atlases: ["oval.atlas"], layer: [{ image: "egg", blur: 2, spacing: 9 }] },
};

for (const [name, scene] of Object.entries(SCENES)) {
  test(`a ${name} shows as the command draws it`, async () => {
    writeMap();
    writeFileSync(host("oval.atlas"), "oval.png\negg\nbounds:0,0,40,30\n");
    const [expected, ...found] = await drawn(
      name,
      { background: "#246", ...scene },
      { size: [300, 200], time: 1.013 },
    );
    found.forEach((actual, at) => assertSame(`${name}-${KINDS[at]}`, expected, actual));
  });
}

test("blurred text has no sharp edge", async () => {
  const [expected, ...found] = await drawn("blurred-text", poster({ blur: 3 }), POSTER);
  for (const actual of found) assertSame("blurred-text", expected, actual, { mean: 1.5 });
});
