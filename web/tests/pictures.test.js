// What a canvas shows, against `crankie render`.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { render, root } from "./support/programs.js";
import {
  assertSame,
  crop,
  paint,
  pixel,
  received,
  toleranceOf,
  toPng,
} from "./support/pictures.js";
import { useSite } from "./support/site.js";

/** The repository's scenes, but for those with text, which each platform draws in its own way. */
const gallery = readdirSync(join(root, "scenes"), { recursive: true }).filter(
  (file) =>
    file.endsWith(".toml") && !/^text =/m.test(readFileSync(join(root, "scenes", file), "utf8")),
);

const rendered = new Map();

/** The command's picture of a scene, which all targets share. */
function expectedOf(name, path, moment) {
  if (!rendered.has(name)) rendered.set(name, render(path, moment));
  return rendered.get(name);
}

/** Which Chromium, and which kind of context. */
const TARGETS = {
  "software canvas": ["software", "2d"],
  "accelerated canvas": ["accelerated", "2d"],
  "WebGL 1": ["accelerated", "webgl"],
  "WebGL 2": ["accelerated", "webgl2"],
};

for (const [title, [chromium, kind]] of Object.entries(TARGETS)) {
  describe(title, () => {
    const [site, canvas] = [useSite(chromium), title.replace(" ", "-")];
    const shot = async (page, scene, moment) =>
      received(await page.evaluate((all) => shoot(...all), [scene, { ...moment, kind }]));

    for (const { name, file, ...moment } of site.hostScenes) {
      test(`shows ${name} as the command does`, async () => {
        const actual = await shot(await site.blank(), `/host/${file}`, moment);
        assertSame(
          `${canvas}-${name}`,
          expectedOf(name, join(site.folder, file), moment),
          actual,
          toleranceOf(name, kind),
        );
      });
    }

    for (const file of kind === "webgl" ? [] : gallery) {
      test(`shows scenes/${file} as the command does`, async () => {
        const moment = { size: file.includes("map") ? [640, 1136] : [960, 540], time: 2.37 };
        const actual = await shot(await site.blank(), `/scenes/${file}`, moment);
        const name = `${canvas}-${file.replace(/\W/g, "-")}`;
        assertSame(
          name,
          expectedOf(file, join(root, "scenes", file), moment),
          actual,
          toleranceOf(file, kind),
        );
      });
    }

    // The hardest case known: a halved copy is crisper than the command's average (docs/hosts.md).
    test("fine detail at half size is within a level and a half", async () => {
      const [file, moment] = ["scenes/scrolling-map/scene.toml", { size: [320, 568], time: 2.37 }];
      const actual = await shot(await site.blank(), `/${file}`, moment);
      assertSame(`${canvas}-half-map`, render(join(root, file), moment), actual, { mean: 1.5 });
    });

    test("a plain tile has no seam under any transform", async () => {
      const plain = [200, 150, 100, 255];
      writeFileSync(join(site.folder, "plain.png"), toPng(paint(700, 700, () => plain)));
      const page = await site.blank();
      const transforms = [
        [1.37, 0, 0, 1.37, -0.4, -3.3],
        [-2, 0, 0, 2, 300.3, 0],
        [0, 1.5, -1.5, 0, 300, -0.5],
        [1.7, 0, 0, 1.1, -0.3, -0.3],
        [1.2, 0.3, -0.3, 1.2, 0, -100],
      ];
      for (const transform of transforms) {
        const sent = await page.evaluate(
          async ([[a, b, c, d, e, f], kind]) => {
            const layer = [{ image: "/host/plain.png", scale: 0.1434, velocity: [-20.3, 7] }];
            const [backdrop, context] = [await load({ layer }), newContext(300, 300, kind)];
            backdrop.seek(1.013);
            const transform = { a, b, c, d, e, f };
            context.setTransform?.(transform);
            backdrop.draw(context, {
              width: 600,
              height: 600,
              ...(kind !== "2d" && { transform }),
            });
            return capture(context);
          },
          [transform, kind],
        );
        const wrong = received(sent).data.findIndex((v, at) => Math.abs(v - plain[at % 4]) > 1);
        assert.equal(wrong, -1, `under ${transform}`);
      }
    });

    test("draw snaps to device pixels under a scale and a shift", async () => {
      const sent = await (
        await site.blank()
      ).evaluate(async (kind) => {
        const [backdrop, context] = [await load("/host/parallax.json"), newContext(500, 300, kind)];
        backdrop.seek(1.013);
        const transform = { a: 1.5, b: 0, c: 0, d: 1.5, e: 4.3, f: 5.8 };
        backdrop.draw(context, { x: 4, y: 2, width: 320, height: 180, transform });
        return capture(context);
      }, kind);
      const expected = render(join(site.folder, "parallax.json"), {
        size: [480, 270],
        time: 1.013,
      });
      const actual = received(sent);
      assertSame(`${canvas}-snapped`, expected, crop(actual, 10, 9, 480, 270));
      for (const [x, y] of [
        [9, 100],
        [490, 100],
        [100, 8],
        [100, 279],
      ]) {
        assert.equal(pixel(actual, x, y)[3], 0, `nothing is drawn at ${x}, ${y}`);
      }
    });

    test("art that is wider than a texture has no seam", async () => {
      const ramp = (x) =>
        [128 + 100 * Math.sin(x / 9), 90, 128 + 100 * Math.cos(x / 31), 255].map(Math.round);
      writeFileSync(join(site.folder, "wide.png"), toPng(paint(5789, 40, ramp)));
      const scene = { layer: [{ image: "wide.png", velocity: [-100.3, 0] }] };
      writeFileSync(join(site.folder, "wide.json"), JSON.stringify(scene));
      const moment = { size: [3000, 60], time: 31 };
      const actual = await shot(await site.blank(), "/host/wide.json", moment);
      assertSame(`${canvas}-wide`, render(join(site.folder, "wide.json"), moment), actual);
    });
  });
}
