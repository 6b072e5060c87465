// Files as people really save them, through both entry points, against `crankie render`.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { ENTRIES } from "./support/entries.js";
import { convert, render } from "./support/programs.js";
import { assertSame } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();
const sky = readFileSync(join(site.folder, "sky.png"));

const ENCODINGS = {
  marked: (text) => "\ufeff" + text,
  little: (text) => Buffer.from("\ufeff" + text, "utf16le"),
  big: (text) => Buffer.from("\ufeff" + text, "utf16le").swap16(),
};

const IMAGES = {
  "palette.png": convert(sky, "png8"),
  "grey.png": convert(sky, "png", "-colorspace", "Gray"),
  "deep.png": convert(sky, "png64"),
  "interlaced.png": convert(sky, "png", "-interlace", "PNG"),
  "grey.jpg": convert(sky, "jpg", "-colorspace", "Gray"),
  "cmyk.JPG": convert(sky, "jpg", "-colorspace", "CMYK", "-quality", "98"),
  "progressive.jpeg": convert(sky, "jpg", "-interlace", "JPEG", "-quality", "98"),
  "plain.gif": convert(sky, "gif"),
  "plain.BMP": convert(sky, "bmp3"),
  "jpeg-in-fact.png": convert(sky, "jpg", "-quality", "98"),
};

const ART = ".\\美术 art\\天 空#1 50%.PNG";
const crlf = (text) => text.replaceAll("\n", "\r\n");
const json = (scene) => crlf(JSON.stringify(scene, null, 2));

/** The scenes that an entry point reads, by their files' names. */
function scenesFor(entry) {
  const scenes = {};
  for (const [kind, encode] of Object.entries(ENCODINGS)) {
    scenes[`场景 ${kind}.JSON`] = encode(json({ layer: [{ image: ART, name: "😀" }] }));
    scenes[`atlas-${kind}.json`] = json({
      atlases: [`图集\\${kind}.ATLAS`],
      layer: [{ image: "云" }],
    });
    if (entry === "browser") scenes[`${kind}.TOML`] = encode(crlf(`[[layer]]\nimage = '${ART}'\n`));
  }
  for (const image of Object.keys(IMAGES)) scenes[`${image}.json`] = json({ layer: [{ image }] });
  return scenes;
}

const FILES = { "美术 art/天 空#1 50%.PNG": sky, ...IMAGES };
for (const [kind, encode] of Object.entries(ENCODINGS)) {
  FILES[`图集/${kind}.ATLAS`] = encode(crlf(`.${ART}\n云\nbounds:3,4,90,70\n`));
}

async function show({ load, context }, scene) {
  const backdrop = await load(scene);
  context.clearRect(0, 0, 480, 270);
  backdrop.draw(context);
  backdrop.dispose();
}

for (const [name, enter] of Object.entries(ENTRIES)) {
  describe(`the ${name} entry`, () => {
    test("shows files from Windows and every kind of image as the command does", async () => {
      const scenes = scenesFor(name);
      const files = { ...FILES, ...scenes };
      for (const [path, bytes] of Object.entries(files)) {
        mkdirSync(dirname(join(site.folder, "in", path)), { recursive: true });
        writeFileSync(join(site.folder, "in", path), bytes);
      }
      const { run, screen } = await enter(site, files);
      for (const scene of Object.keys(scenes)) {
        const query = name === "browser" ? "?version=2" : "";
        assert.equal((await run(show, `in\\${scene}${query}`)).failure, undefined);
        const expected = render(join(site.folder, "in", scene), { size: [480, 270] });
        assertSame(`${name}-${scene}`, expected, await screen());
      }
    });

    test("says that an image is cut off, and that a text is not UTF-8", async () => {
      const halves = Object.entries(IMAGES).map(([path, bytes]) => [
        path,
        bytes.subarray(0, bytes.length >> 1),
      ]);
      const chinese = Buffer.from('{ "layer": [{ "text": "\xcc\xec\xbf\xd5" }] }', "latin1");
      const { run } = await enter(site, {
        ...Object.fromEntries(halves),
        "gbk.json": chinese,
        "empty.png": "",
      });
      for (const image of [...Object.keys(IMAGES), "empty.png"]) {
        const { failure = "it loaded" } = await run(show, { layer: [{ image: `in/${image}` }] });
        assert.match(failure, new RegExp(`${image}: it is cut off`), `${image}: ${failure}`);
      }
      assert.match((await run(show, "in/gbk.json")).failure, /gbk.json:1:24: this is not UTF-8/);
    });
  });
}
