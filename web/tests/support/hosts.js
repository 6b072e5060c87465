// The hosts that build on the main entry point, set up in the same way in any browser.

import { crop, fromPng, received } from "./pictures.js";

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

/** How each is set up, the script that it imports, that script's aliases, and Phaser's renderer. */
export const ENGINES = {
  "PixiJS 8": { setUp: pixi, source: 'export * from "pixi.js"; export * from "./dist/pixi.js";' },
  "Phaser 4": { setUp: phaser, source: PHASER, type: "WEBGL" },
  "Phaser 3": { setUp: phaser, source: PHASER, alias: { phaser: "phaser3" }, type: "WEBGL" },
};
ENGINES["Phaser 3 on a canvas"] = { ...ENGINES["Phaser 3"], type: "CANVAS" };

/** Starts an engine in a blank page. */
export async function startEngine(site, page, name) {
  const { setUp, source, alias, type } = ENGINES[name];
  await site.bundle("/engine.js", source, alias);
  await page.evaluate(setUp, type);
}

/** One of the host scenes, as the page's engine shows it. */
export async function shownByEngine(page, scene) {
  const show = async (scene) => {
    const game = await window.start(`/host/${scene.file}`, { fit: true });
    game.draw();
    pose(game.object.backdrop, scene);
    const picture = game.draw();
    await game.stop();
    return picture;
  };
  return received(await page.evaluate(show, scene));
}

const [WIDTH, HEIGHT, COLUMNS] = [480, 270, 4];

/** The viewport that a grid of `count` host scenes needs. */
export const gridSize = (count) => ({
  width: WIDTH * COLUMNS,
  height: HEIGHT * Math.ceil(count / COLUMNS),
});

/** The pictures of such a grid, from a screenshot of the page. */
export async function cellsOf(page, count) {
  const screen = fromPng(await page.screenshot());
  return Array.from({ length: count }, (_, at) =>
    crop(screen, WIDTH * (at % COLUMNS), HEIGHT * Math.floor(at / COLUMNS), WIDTH, HEIGHT),
  );
}

/** The host scenes as one `<crankie-scene>` each shows them, all in one page of their `gridSize`. */
export async function shownByElements(page, scenes) {
  await page.evaluate(async (scenes) => {
    await import("/dist/element.js");
    document.body.style = "margin: 0; display: grid; grid-template-columns: repeat(4, 480px)";
    const show = async (scene) => {
      const element = document.body.appendChild(document.createElement("crankie-scene"));
      Object.assign(element, { style: "height: 270px", src: `/host/${scene.file}` });
      await new Promise((onload, onerror) => Object.assign(element, { onload, onerror }));
      element.backdrop.pause();
      pose(element.backdrop, scene);
    };
    await Promise.all(scenes.map(show));
    await passFrames(3);
  }, scenes);
  return cellsOf(page, scenes.length);
}
