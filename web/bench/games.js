// Runs in the page: a game in each engine, which can `play` a backdrop or show the same by its own
// means. Each of those gives a contestant for `race`.

import * as engine from "/engine.js";

/** A layer's art without its clear rows, and where that stands. */
export async function tileOf({ image, scale = 1, offset = [0, 0], velocity = [0, 0] }, base) {
  const bitmap = await createImageBitmap(await (await fetch(base + image)).blob());
  const context = newContext(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  const { width, height } = bitmap;
  const texels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  const rowOf = (index) => Math.floor(index / width);
  const [first, last] = [texels.findIndex(Boolean), texels.findLastIndex(Boolean)].map(rowOf);
  const art = newContext(width, last + 1 - first);
  art.drawImage(bitmap, 0, -first);
  const [top, rows] = [offset[1] + first * scale, art.canvas.height * scale];
  return { art: art.canvas, top, rows, scale, shiftAt: (time) => offset[0] + velocity[0] * time };
}

export async function pixiGame({ size: [width, height], filter }) {
  const app = new engine.Application();
  await app.init({ width, height, autoStart: false });
  const contestant = (move) => [app.renderer.gl, (time) => (move(time), app.render())];
  return {
    play(scene) {
      const { backdrop } = app.stage.addChild(new engine.CrankieContainer(scene, { ticker: null }));
      return contestant((time) => backdrop.seek(time));
    },
    tile(tiles) {
      const sprites = tiles.map(({ art, top, rows, scale }) => {
        const texture = engine.Texture.from(art);
        const scaleMode = filter === "nearest" ? filter : "linear";
        Object.assign(texture.source, { scaleMode, addressMode: "repeat" });
        const sprite = new engine.TilingSprite({ texture, width, height: rows, y: top });
        sprite.tileScale.set(scale);
        return app.stage.addChild(sprite);
      });
      return contestant((time) =>
        sprites.forEach((sprite, at) => (sprite.tilePosition.x = tiles[at].shiftAt(time))),
      );
    },
  };
}

export async function phaserGame({ size: [width, height], filter }) {
  const { Phaser } = engine;
  const render = { antialias: filter !== "nearest", antialiasGL: false };
  const settings = { type: Phaser.WEBGL, width, height, render, banner: false };
  const scene = await new Promise((created) => {
    function create() {
      created(this);
    }
    new Phaser.Game({ ...settings, audio: { noAudio: true }, scene: { create } });
  });
  const { game } = scene;
  game.loop.stop();
  const contestant = (move) => [game.renderer.gl, (time) => (move(time), game.step(0, 0))];
  return {
    play(loaded) {
      game.cache.addCustom("crankie").add("scene", loaded);
      const { backdrop } = scene.add.crankie("scene", { fit: true });
      return contestant((time) => backdrop.seek(time));
    },
    tile(tiles) {
      const sprites = tiles.map(({ art, top, rows, scale }, at) => {
        scene.textures.addImage(`${at}`, art);
        return scene.add.tileSprite(0, top, width, rows, `${at}`).setOrigin(0).setTileScale(scale);
      });
      return contestant((time) =>
        tiles.forEach(
          ({ shiftAt, scale }, at) => (sprites[at].tilePositionX = -shiftAt(time) / scale),
        ),
      );
    },
    rain(drop, { scatter, angle, velocity }) {
      const layer = scene.add.spriteGPULayer(scene.textures.addImage("drop", drop), scatter.count);
      const within = ([min, max]) => min + (max - min) * Math.random();
      const rotation = (angle * Math.PI) / 180;
      const drift = -height * Math.tan(rotation);
      for (let left = scatter.count; left--;) {
        const duration = (1000 * height) / (velocity[1] * within(scatter.speed));
        const fall = { ease: "Linear", duration, delay: within([0, duration]), yoyo: false };
        // Each stays in view, as all of crankie's `count` do.
        const base = within([-drift, width]);
        const x = angle ? { ...fall, base, amplitude: drift } : base;
        const y = { ...fall, base: 0, amplitude: height };
        layer.addMember({ x, y, rotation, alpha: within(scatter.opacity) });
      }
      return contestant((time) => (layer.timeElapsed = 1000 * time));
    },
  };
}
