// What an engine needs whose files have no URLs, and which draws the batches itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./support/site.js";

const site = useSite();

test("modules and maps come from the caller, and are not downloaded", async () => {
  const page = await site.open();
  const [asked, fetched, drawn] = await page.evaluate(async () => {
    const { setModules } = await import("/dist/index.js");
    const [asked, fetched, plainFetch] = [[], [], fetch];
    globalThis.fetch = (url, options) => (fetched.push(url), plainFetch(url, options));
    setModules(async (name) => {
      asked.push(name);
      return (await plainFetch(`/dist/${name}.wasm`)).arrayBuffer();
    });
    const map = JSON.stringify({
      ...{ crankie_map: 1, size: [32, 16], grid: [2, 1], cell: [16, 16], reversed: [false, false] },
      ...{ images: ["page.png"], sprites: [[[0, [0, 0, 16, 16], 1]]], tiles: [[0, [0, 0]]] },
      ...{
        cells: [
          [1, 1],
          [1, 0],
        ],
        objects: [],
      },
    });
    const art = newContext(16, 16);
    art.fillStyle = "red";
    art.fillRect(0, 0, 16, 16);
    const backdrop = await load(
      { background: "#00f", layer: [{ map: { file: "map.json" } }] },
      { images: { "page.png": art.canvas }, files: { "map.json": new TextEncoder().encode(map) } },
    );
    const context = newContext(32, 16);
    backdrop.draw(context);
    return [asked, fetched, [pixelAt(context, 8, 8), pixelAt(context, 24, 8)].join(" ")];
  });
  assert.deepEqual(asked, ["crankie", "reader"]);
  assert.deepEqual(fetched, []);
  assert.equal(drawn, "255,0,0,255 0,0,255,255");
});

test("batches say when blending and colours can be left out, unless they are faded", async () => {
  const page = await site.open();
  const [whole, faded, behind] = await page.evaluate(async () => {
    const layer = [{ color: "#f00" }, { name: "sky", image: "host/sky.png" }];
    const backdrop = await load({ layer });
    backdrop.setView(480, 270);
    const flags = ({ batches }) => batches.map(({ opaque, plain }) => ({ opaque, plain }));
    return [
      flags(backdrop.quads()),
      flags(backdrop.quads({}, 0.5)),
      flags(backdrop.quads({ before: "sky" })),
    ];
  });
  assert.deepEqual(whole, [{ opaque: true, plain: true }]);
  assert.deepEqual(faded, Array(2).fill({ opaque: false, plain: false }));
  assert.deepEqual(behind, [{ opaque: true, plain: false }]);
});
