// A PixiJS game whose ball bounces between the background's layers.

import { load } from "crankie";
import { Application, Graphics } from "pixi.js";
import { QuadLayer } from "./quad-layer.js";

const app = new Application();
await app.init({ width: 800, height: 450, resolution: devicePixelRatio, autoDensity: true });
document.body.append(app.canvas);

const backdrop = await load("scene.toml");
const [behind, inFront] = [new QuadLayer(), new QuadLayer()];
const ball = new Graphics().circle(0, -24, 24).fill("crimson");
app.stage.addChild(behind, ball, inFront);

app.ticker.add(({ deltaMS }) => {
  const { resolution } = app.renderer;
  backdrop.step(deltaMS / 1000);
  backdrop.setView(app.screen.width, app.screen.height, resolution);
  behind.show(backdrop.quads({ to: "ground" }), resolution);
  inFront.show(backdrop.quads({ from: "tufts" }), resolution);
  ball.position.set(200, 330 - 120 * Math.abs(Math.sin(2 * backdrop.time)));
});
