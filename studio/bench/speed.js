// Times the studio in Chromium: a drop, edits, and a GIF beside the command on one thread.
//
// CRANKIE=../target/release/crankie npm run bench -- FOLDER

import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { launch } from "../../web/tests/support/chromium.js";
import { scratchFolder } from "../../web/tests/support/programs.js";
import { crankie, driven, serveStudio } from "../tests/support/studio.js";
import { addUser } from "../tests/support/user.js";

const GIF_SECONDS = 10;
const EDITS = {
  Speed: (step) => 100 + 10 * step,
  "Position 2": (step) => 3 * step,
  Opacity: (step) => 1 - step / 20,
  Scale: (step) => 1 + step / 20,
  Angle: (step) => step,
  Blur: (step) => step,
};

const folder = resolve(process.argv[2]);
const [server, browser] = [await serveStudio(), await launch()];
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 },
  reducedMotion: "reduce",
});
const studio = driven(page);
const report = (what, figure) => console.log(`${what.padEnd(28)}${figure}`);

await page.addInitScript(addUser);
await page.addInitScript(() => {
  // `shown` resolves to the time at which the preview next gets a picture.
  const { putImageData } = CanvasRenderingContext2D.prototype;
  let show;
  window.shown = () => new Promise((resolve) => (show = resolve));
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    putImageData.apply(this, args);
    if (this.canvas.matches(".easel canvas")) show?.(performance.now());
  };
});
await page.goto(`${server.url}/studio/`, { waitUntil: "networkidle" });

await page.evaluate(() => {
  const time = async ({ timeStamp }) => (await window.shown()) - timeStamp;
  window.dropped = new Promise((resolve) =>
    addEventListener("drop", (it) => resolve(time(it)), true),
  );
});
const session = await page.context().newCDPSession(page);
const data = { items: [], files: [folder], dragOperationsMask: 1 };
for (const type of ["dragEnter", "dragOver", "drop"]) {
  await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
}
report(
  `${basename(folder)}, drop to picture`,
  `${Math.round(await page.evaluate(() => window.dropped))} ms`,
);
const checked = () => page.waitForSelector("[data-checked=true]", { timeout: 0 });
await checked();

await studio.fill("Length in seconds", GIF_SECONDS);
const saved = await studio.saved();
await studio.chooseExport("gif");
const size = (await page.textContent(".summary b")).split(",")[0].replace(" × ", "x");
const [own, bytes] = await page.evaluate(async () => {
  const start = performance.now();
  document.querySelector("dialog footer button").click();
  const file = await user.until(() => user.downloads.pop());
  return [performance.now() - start, file.size];
});
await studio.click("Close");
const [gif, start] = [join(scratchFolder(), "loop.gif"), performance.now()];
crankie(
  saved.folder,
  "render",
  "scene.toml",
  `--loop=${GIF_SECONDS}`,
  `--size=${size}`,
  "--threads=1",
  "-o",
  gif,
);
const command = performance.now() - start;
const figures = (time, bytes) => `${Math.round(time)} ms, ${(bytes / 1e6).toFixed(1)} MB`;
report(`GIF, ${size}, ${GIF_SECONDS} s`, figures(own, bytes));
report("  the command, one thread", figures(command, statSync(gif).size));
report("  ratio", (own / command).toFixed(2));

const layers = await studio.layers();
await studio.click(layers[layers.length >> 1]);
for (const [name, valueAt] of Object.entries(EDITS)) {
  const times = [];
  for (let step = 1; step <= 9; step++) {
    const timed = async ([name, value]) => {
      const [start, shown] = [performance.now(), window.shown()];
      await user.fill(name, value);
      return (await shown) - start;
    };
    times.push(Math.round(await page.evaluate(timed, [name, valueAt(step)])));
  }
  times.sort((a, b) => a - b);
  report(`edit of ${name}`, `median ${times[4]} ms, worst ${times[8]} ms`);
  await studio.click("Undo");
}
await browser.close();
server.close();
