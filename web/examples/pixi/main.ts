// A PixiJS game whose ball jumps between the background's layers.

import { load } from "crankie";
import { CrankieContainer } from "crankie/pixi";
import { Application, Container, Graphics } from "pixi.js";

const [main, progress] = [document.querySelector("main")!, document.querySelector("progress")!];
const app = new Application();
await app.init({ resizeTo: main, resolution: devicePixelRatio, autoDensity: true });
main.append(app.canvas);

// `Assets.load` would do too, but it counts the scene and all its art as one file.
const onProgress = (share: number) => (progress.value = share);
const scene = await load("scene.toml", { onProgress }).catch((error: Error) => {
  progress.parentElement!.textContent = `The scene did not load: ${error.message}`;
  throw error;
});
progress.remove();

const world = app.stage.addChild(new Container());
const background = new CrankieContainer(scene, { camera: world, ticker: app.ticker });
const ball = new Graphics({ x: 200 }).circle(0, -24, 24).fill("crimson");
world.addChild(background, ball, background.split("tufts"));

const GROUND = 330;
let [height, rise] = [0, 0];
main.addEventListener("pointerdown", () => (rise = height ? rise : 600));
app.ticker.add(({ deltaMS }) => {
  rise -= 1.5 * deltaMS;
  height = Math.max(height + (rise * deltaMS) / 1000, 0);
  ball.y = GROUND - height;
  app.stage.scale.set(app.screen.width / 800);
});
