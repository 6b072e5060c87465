// Times each feature at its usual size and at ten times that, through both entry points.
//
//     npm run bench:workloads -- [--entry=wechat] [--context=webgl] [FEATURE...]
//
// The 2D canvas is Chromium's software one, and WebGL runs on SwiftShader. "Own" is a frame whose
// draw calls do nothing, which leaves the package's share. Memory is the growth of the page's
// process, as Linux tells it.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { filesIn, gameOf, startGame } from "../tests/support/mini-game.js";
import { root, scratchFolder, writeWorkloads } from "../tests/support/programs.js";
import { serve } from "../tests/support/server.js";
import { ISOLATED, launchFor } from "./support.js";
import { finish, median } from "./timing.js";

/** The title and the decimals of each figure. */
const COLUMNS = {
  start: ["start ms", 1],
  frame: ["frame ms", 2],
  own: ["own ms", 3],
  memory: ["MB", 1],
};

/** Runs in the page or the game. */
async function play(load, context, now, { file, zooms }) {
  let frames = 0;
  const is2d = "drawImage" in context;
  const showFrame = () => {
    if (is2d) context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    else context.clear(context.COLOR_BUFFER_BIT);
    backdrop.step(1 / 60);
    if (zooms) backdrop.setZoom(1 + 0.3 * Math.sin(frames++ / 20));
    backdrop.draw(context, { restoreBlending: false });
    finish(context);
  };
  const medianFrame = () => {
    const times = [];
    for (const first = now(); times.length < (now() - first < 500 ? 120 : 5);) {
      const began = now();
      showFrame();
      times.push(now() - began);
    }
    return median(times);
  };
  const began = now();
  const backdrop = await load(`art/${file}`);
  showFrame();
  const [start, frame] = [now() - began, medianFrame()];

  const calls = is2d
    ? "save restore setTransform transform clearRect drawImage getImageData"
    : "clear drawElements readPixels";
  for (const call of calls.split(" ")) context[call] = () => {};
  return { start, frame, own: medianFrame() };
}

/** The source of `play`, with what it calls. */
const PLAY = `((finish, median) => ${play})(${finish}, ${median})`;

/** Each starts its modules in a page, and gives a function that plays the workload there. */
const ENTRIES = {
  async browser(page, workload, kind) {
    await page.evaluate(async () => (await load({})).dispose());
    const [shape, job] = [[...workload.size, kind], workload].map((it) => JSON.stringify(it));
    return () =>
      page.evaluate(`${PLAY}(load, newContext(...${shape}), () => performance.now(), ${job})`);
  },

  async wechat(page, workload, kind) {
    const game = gameOf(`
      const context = wx.createCanvas().getContext("${kind}");
      const now = () => wx.getPerformance().now() / 1000;
      (await load({})).dispose();
      wx.onTouchStart(async (job) => console.log(await ${PLAY}(load, context, now, job)));`);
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
  const before = new Map(pages.map((page) => [page, peak(page)]));
  // The process of the page before may end meanwhile.
  return () => Math.max(...pages.filter(existsSync).map((page) => peak(page) - before.get(page)));
}

async function measure(browser, entry, kind, workload) {
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.evaluate(() => import("/support/page.js"));
  const run = await ENTRIES[entry](page, workload, kind);
  const growth = await watchMemory(browser);
  const cost = { ...(await run()), memory: growth() };
  await page.close();
  return cost;
}

function printRow(title, cells) {
  console.log(title.padEnd(14) + cells.map((cell) => cell.padStart(18)).join(""));
}

async function printTable(browser, entry, kind) {
  printRow(
    `${entry}, ${kind}`,
    Object.values(COLUMNS).map(([title]) => `${title}, growth`),
  );
  for (let at = 0; at < workloads.length; at += 2) {
    const usual = await measure(browser, entry, kind, workloads[at]);
    const tenfold = await measure(browser, entry, kind, workloads[at + 1]);
    const cell = ([key, [, decimals]]) =>
      `${usual[key].toFixed(decimals)}${(tenfold[key] / usual[key]).toFixed(1).padStart(6)}×`;
    printRow(`  ${workloads[at].feature}`, Object.entries(COLUMNS).map(cell));
  }
}

const { values, positionals: named } = parseArgs({
  allowPositionals: true,
  options: {
    entry: { type: "string", multiple: true, default: Object.keys(ENTRIES) },
    context: { type: "string", multiple: true, default: ["2d", "webgl"] },
  },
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
try {
  for (const kind of values.context) {
    const browser = await launchFor(kind);
    try {
      for (const entry of values.entry) await printTable(browser, entry, kind);
    } finally {
      await browser.close();
    }
  }
} finally {
  server.close();
}
