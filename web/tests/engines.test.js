// crankie/pixi and crankie/phaser, against `crankie render`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { ENGINES, shownByEngine, startEngine } from "./support/hosts.js";
import { render } from "./support/programs.js";
import { assertSame, crop, pixel, received } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite("accelerated");

const MOMENT = { size: [480, 270], time: 1.013 };
const parallax = join(site.folder, "parallax.json");

for (const name of Object.keys(ENGINES)) {
  describe(name, () => {
    const open = async () => {
      const page = await site.open();
      await startEngine(site, page, name);
      return page;
    };

    test("shows every host's scenes as the command does", async () => {
      const page = await open();
      for (const scene of site.hostScenes.slice(0, name.includes("canvas") ? 2 : undefined)) {
        const expected = render(join(site.folder, scene.file), scene);
        assertSame(`${name}-${scene.name}`, expected, await shownByEngine(page, scene));
      }
    });

    test("leaves the engine's sprites their own blend mode", async () => {
      const layer = [{ color: "blue" }, { color: "gray", blend: "multiply" }];
      layer.push({ name: "front", color: "transparent" });
      site.files.set("/multiplied.json", JSON.stringify({ layer }));
      const sent = await (
        await open()
      ).evaluate(async () => {
        const game = await window.start("/multiplied.json", { fit: true });
        game.bar("front");
        return (game.draw(), game.draw());
      });
      assert.deepEqual(pixel(received(sent), 20, 20), [255, 0, 0, 255]);
      assert.deepEqual(pixel(received(sent), 60, 20), [0, 0, 128, 255]);
    });

    test("follows the engine's clock and camera, has a sprite between layers, and is freed", async () => {
      const found = await (
        await open()
      ).evaluate(async () => {
        const game = await window.start("/host/parallax.json", { fit: false });
        const { backdrop } = game.object;
        game.draw();
        game.pass(50);
        const { time } = backdrop;
        backdrop.seek(1.013);
        game.look(70, -20, 0);
        const moved = game.draw();
        game.look(70, -20, 20);
        const turned = game.draw();
        game.look(0, 0, 0);
        game.bar("near");
        const split = game.draw();
        game.filter();
        const filtered = (game.draw(), game.draw());
        await game.stop();
        return { time, moved, turned, split, filtered, freed: await failure(() => backdrop.time) };
      });
      assert(Math.abs(found.time - 0.05) < 1e-6, `${found.time} s have passed`);
      const moved = { ...MOMENT, camera: [70, -20] };
      assertSame(`${name}-moved`, render(parallax, moved), received(found.moved));
      const turned = join(site.folder, "turned-camera.json");
      writeFileSync(
        turned,
        JSON.stringify({ ...JSON.parse(readFileSync(parallax)), camera_angle: 20 }),
      );
      assertSame(`${name}-turned`, render(turned, moved), received(found.turned), { mean: 1.5 });
      const expected = render(parallax, MOMENT);
      for (const split of [found.split, found.filtered].map(received)) {
        assertSame(`${name}-split`, crop(expected, 40, 0, 440, 270), crop(split, 40, 0, 440, 270));
        assert.deepEqual(pixel(split, 20, 20), [255, 0, 0, 255], "the sprite hides the sky");
        assertSame(`${name}-front`, crop(expected, 0, 262, 40, 8), crop(split, 0, 262, 40, 8));
      }
      assert.match(found.freed, /disposed/);
    });
  });
}
