// Times each feature at its usual size and at ten times that, through both entry points.
//
//     npm run bench:workloads -- [--entry=browser] [--entry=wechat] [FEATURE...]
//
// The canvas is Chromium's software one. "Own" is a frame on a context that does nothing, which
// leaves the package's share. Memory is the growth of the page's process, as Linux tells it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../tests/support/chromium.js";
import { filesIn, gameOf, startGame } from "../tests/support/mini-game.js";
import { root, scratchFolder, writeWorkloads } from "../tests/support/programs.js";
import { serve } from "../tests/support/server.js";
import { ISOLATED } from "./support.js";

/** The title and the decimals of each figure. */
const COLUMNS = {
  start: ["start ms", 1],
  frame: ["frame ms", 2],
  own: ["own ms", 3],
  memory: ["MB", 1],
};

/** Runs in the page or the game. Reading a pixel back makes the canvas do its work. */
async function play(load, context, now, { file, zooms }) {
  let frames = 0;
  const showFrame = (context) => {
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    backdrop.step(1 / 60);
    if (zooms) backdrop.setZoom(1 + 0.3 * Math.sin(frames++ / 20));
    backdrop.draw(context);
    context.getImageData(0, 0, 1, 1);
  };
  const medianOn = (context) => {
    const times = [];
    for (const first = now(); times.length < (now() - first < 500 ? 120 : 5);) {
      const began = now();
      showFrame(context);
      times.push(now() - began);
    }
    return times.sort((a, b) => a - b)[times.length >> 1];
  };
  const began = now();
  const backdrop = await load(`art/${file}`);
  showFrame(context);
  const [start, frame] = [now() - began, medianOn(context)];

  const idle = { canvas: context.canvas, globalAlpha: 1 };
  for (const call of "save restore setTransform transform clearRect drawImage getImageData".split(
    " ",
  )) {
    idle[call] = () => {};
  }
  return { start, frame, own: medianOn(idle) };
}

/** Each starts its modules in a page, and gives a function that plays the workload there. */
const ENTRIES = {
  async browser(page, workload) {
    await page.evaluate(async () => (await load({})).dispose());
    const [size, job] = [workload.size, workload].map((value) => JSON.stringify(value));
    return () =>
      page.evaluate(`(${play})(load, newContext(...${size}), () => performance.now(), ${job})`);
  },

  async wechat(page, workload) {
    const game = gameOf(`
      const context = wx.createCanvas().getContext("2d");
      const now = () => wx.getPerformance().now() / 1000;
      (await load({})).dispose();
      wx.onTouchStart(async (job) => console.log(await (${play})(load, context, now, job)));`);
    const [windowWidth, windowHeight] = workload.size;
    const window = { windowWidth, windowHeight, pixelRatio: 1 };
    const [command] = await startGame(server, page, { ...game, ...art }, window);
    return async () => (await command("emit", "TouchStart", workload)).logs[0];
  },
};

/** Gives a function that tells how many megabytes the page's process has grown by, at its peak. */
async function watchMemory(browser) {
  if (process.platform !== "linux") return () => NaN;
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  const pages = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => `/proc/${id}`);
  const peak = (page) => /VmHWM:\s*(\d+)/.exec(readFileSync(`${page}/status`, "utf8"))[1] * 1024e-6;
  // This sets the peak back to the present size.
  for (const page of pages) writeFileSync(`${page}/clear_refs`, "5");
  const before = pages.map(peak);
  return () => Math.max(...pages.map((page, index) => peak(page) - before[index]));
}

async function measure(entry, workload) {
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.evaluate(() => import("/support/page.js"));
  const run = await ENTRIES[entry](page, workload);
  const growth = await watchMemory(browser);
  const cost = { ...(await run()), memory: growth() };
  await page.close();
  return cost;
}

function printRow(title, cells) {
  console.log(title.padEnd(14) + cells.map((cell) => cell.padStart(18)).join(""));
}

const { values, positionals: named } = parseArgs({
  allowPositionals: true,
  options: { entry: { type: "string", multiple: true, default: Object.keys(ENTRIES) } },
});
const folder = scratchFolder();
const workloads = writeWorkloads(folder).filter(
  ({ feature }) => !named.length || named.includes(feature),
);
const art = filesIn(folder, "art/");
const folders = {
  dist: join(root, "web/dist"),
  support: join(root, "web/tests/support"),
  art: folder,
};
const server = await serve(folders, ISOLATED);
const browser = await launch();
try {
  for (const entry of values.entry) {
    printRow(
      entry,
      Object.values(COLUMNS).map(([title]) => `${title}, growth`),
    );
    for (let at = 0; at < workloads.length; at += 2) {
      const usual = await measure(entry, workloads[at]);
      const tenfold = await measure(entry, workloads[at + 1]);
      const cell = ([key, [, decimals]]) =>
        `${usual[key].toFixed(decimals)}${(tenfold[key] / usual[key]).toFixed(1).padStart(6)}×`;
      printRow(`  ${workloads[at].feature}`, Object.entries(COLUMNS).map(cell));
    }
  }
} finally {
  await browser.close();
  server.close();
}
