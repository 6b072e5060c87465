// A game with its own loop. Its boards, each with a step and a draw, run between the layers.

import { load } from "crankie";

interface Board {
  step(seconds: number): void;
  draw(): void;
}

const canvas = document.querySelector("canvas")!;
const progress = document.querySelector("progress")!;
canvas.width *= devicePixelRatio;
canvas.height *= devicePixelRatio;
const context = canvas.getContext("2d")!;

const onProgress = (share: number) => (progress.value = share);
const backdrop = await load("scene.toml", { onProgress }).catch((error: Error) => {
  progress.parentElement!.textContent = `The scene did not load: ${error.message}`;
  throw error;
});
progress.remove();
backdrop.setSeed("tufts", Date.now());

const distance: Board = {
  step: (seconds) => backdrop.step(seconds),
  draw: () => backdrop.draw(context, { to: "ground" }),
};

let flown = 0;
const vehicles: Board = {
  step: (seconds) => (flown += seconds),
  draw() {
    const [travelled] = backdrop.travelled("ground");
    backdrop.drawSprite(context, "barrel", 820 + (travelled % 900), 276);
    backdrop.drawSprite(context, "biplane", 160, 120 + 20 * Math.sin(flown));
  },
};

const tufts: Board = { step() {}, draw: () => backdrop.draw(context, { from: "tufts" }) };

const blast = backdrop.sprite("explosion");
let blasts: { x: number; y: number; age: number }[] = [];
const explosions: Board = {
  step: (seconds) => (blasts = blasts.filter((one) => (one.age += seconds) < blast.duration)),
  draw() {
    for (const { x, y, age } of blasts) {
      backdrop.drawSprite(context, "explosion", x, y, (age / blast.duration) * blast.frames);
    }
  },
};
canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  const [x, y] = backdrop.fromScreen(offsetX * scale, offsetY * scale);
  blasts.push({ x: x - blast.width / 2, y: y - blast.height / 2, age: 0 });
});

const boards = [distance, vehicles, tufts, explosions];
let last: number | undefined;
requestAnimationFrame(function frame(now) {
  const seconds = Math.min((now - (last ?? now)) / 1000, 0.1);
  last = now;
  for (const board of boards) board.step(seconds);
  for (const board of boards) board.draw();
  requestAnimationFrame(frame);
});
