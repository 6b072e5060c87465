// crankie/pixi and crankie/phaser, against `crankie render`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { render } from "./support/programs.js";
import { assertSame, crop, pixel, received } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite("accelerated");

/**
 * Each runs in the page, and gives `start(url, options)`. That gives the scene's `object`, and calls that
 * `look` through the engine's camera, add a red `bar`, let time `pass` and `draw`, and `stop`.
 */
async function pixi() {
  const { Application, AlphaFilter, Assets, Container, CrankieContainer, Graphics } =
    await import("/engine.js");
  const app = new Application();
  await app.init({
    width: 240,
    height: 135,
    resolution: 2,
    autoStart: false,
    preserveDrawingBuffer: true,
  });
  app.stage.scale.set(0.5);
  window.start = async (src, { fit }) => {
    const world = app.stage.addChild(new Container());
    const scene = await Assets.load({ src, parser: "crankie" });
    const object = world.addChild(
      new CrankieContainer(scene, { camera: fit ? undefined : world, ticker: app.ticker }),
    );
    return {
      object,
      look(x, y, angle) {
        Object.assign(world, { x: 240, y: 135, angle: -angle }).pivot.set(240 + x, 135 + y);
      },
      bar: (layer) =>
        world.addChild(new Graphics().rect(0, 0, 40, 270).fill("red"), object.split(layer)),
      filter: () => (world.filters = [new AlphaFilter({ resolution: 2 })]),
      pass: (milliseconds) => app.ticker.update((app.ticker.lastTime = 0) + milliseconds),
      draw: () => (app.render(), capture(app)),
      stop: () => (world.destroy({ children: true }), Assets.unload(src)),
    };
  };
}

async function phaser(type) {
  const { Phaser } = await import("/engine.js");
  const render = { antialiasGL: false, preserveDrawingBuffer: true };
  const game = new Phaser.Game({
    type: Phaser[type],
    width: 480,
    height: 270,
    banner: false,
    render,
    audio: { noAudio: true },
  });
  await new Promise((go) => game.events.once("poststep", go));
  game.loop.sleep();
  window.start = async (url, { fit }) => {
    const scene = await new Promise((go) => {
      function preload() {
        this.load.crankie(url, url);
      }
      game.scene.add(
        "level",
        {
          preload,
          create() {
            go(this);
          },
        },
        true,
      );
    });
    const [object, camera] = [scene.add.crankie(url, { fit }), scene.cameras.main];
    return {
      object,
      look: (x, y, angle) => camera.setScroll(x, y).setAngle(-angle),
      bar: (layer) => (scene.add.rectangle(20, 135, 40, 270, 0xff0000), object.split(layer)),
      filter: () => camera.filters?.internal.addColorMatrix() ?? camera.postFX?.addColorMatrix(),
      pass: (milliseconds) => game.step(0, milliseconds),
      draw: () => (game.step(0, 0), capture(game)),
      stop: () => (game.scene.remove("level"), game.cache.custom.crankie.remove(url)),
    };
  };
}

const PHASER = 'import "./dist/phaser.js"; export * as Phaser from "phaser";';
const ENGINES = {
  "PixiJS 8": [pixi, 'export * from "pixi.js"; export * from "./dist/pixi.js";'],
  "Phaser 4": [phaser, PHASER, {}, "WEBGL"],
  "Phaser 3": [phaser, PHASER, { phaser: "phaser3" }, "WEBGL"],
  "Phaser 3 on a canvas": [phaser, PHASER, { phaser: "phaser3" }, "CANVAS"],
};

const MOMENT = { size: [480, 270], time: 1.013 };
const parallax = join(site.folder, "parallax.json");

for (const [name, [setUp, source, alias, type]] of Object.entries(ENGINES)) {
  describe(name, () => {
    const open = async () => {
      await site.bundle("/engine.js", source, alias);
      const page = await site.open();
      await page.evaluate(setUp, type);
      return page;
    };

    test("shows every host's scenes as the command does", async () => {
      const page = await open();
      for (const host of type === "CANVAS" ? site.hostScenes.slice(0, 2) : site.hostScenes) {
        const sent = await page.evaluate(async ({ file, time, camera, zoom }) => {
          const game = await window.start(`/host/${file}`, { fit: true });
          game.draw();
          game.object.backdrop.seek(time);
          if (camera.some(Boolean)) game.object.backdrop.setCamera(...camera);
          if (zoom !== 1) game.object.backdrop.setZoom(zoom);
          const picture = game.draw();
          await game.stop();
          return picture;
        }, host);
        assertSame(
          `${name}-${host.name}`,
          render(join(site.folder, host.file), host),
          received(sent),
        );
      }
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
