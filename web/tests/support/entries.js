// The two entry points behind one face, so that a test of input runs through both.

import { gameOf, startGame } from "./mini-game.js";
import { received } from "./pictures.js";

/** Runs in the page, and notes each image that is decoded. */
function watchDecoding() {
  const decode = createImageBitmap;
  globalThis.decoded = [];
  globalThis.createImageBitmap = (...args) => (globalThis.decoded.push(args[0]), decode(...args));
}

/**
 * Each puts `files` into a folder `in`, and gives `run(action, argument)`. That calls
 * `action({ load, mount, canvas, context }, argument)` there, on a canvas of 480×270, and gives its
 * `result` or the message of its `failure`, and how many images were `decoded`. `screen` gives the
 * canvas's picture.
 */
export const ENTRIES = {
  async browser(site, files) {
    for (const [path, body] of Object.entries(files)) site.files.set(`/in/${path}`, body);
    const page = await site.open("/", { before: watchDecoding });
    await page.evaluate(() => {
      const context = newContext(480, 270);
      globalThis.given = {
        load,
        mount,
        context,
        canvas: document.body.appendChild(context.canvas),
      };
    });
    const run = (action, argument) =>
      page.evaluate(`(${attempt})(${action}, given, ${JSON.stringify(argument)})
        .then((outcome) => ({ ...outcome, decoded: decoded.splice(0).length }))`);
    const screen = async () =>
      received(await page.evaluate(() => capture(globalThis.given.context)));
    return { run, screen };
  },

  async wechat(site, files) {
    const game = gameOf(`
      const canvas = wx.createCanvas();
      globalThis.given = { load, mount, canvas, context: canvas.getContext("2d") };`);
    for (const [path, body] of Object.entries(files)) game[`in/${path}`] = body;
    const window = { windowWidth: 480, windowHeight: 270, pixelRatio: 1 };
    const [command] = await startGame(site, await site.open(), game, window);
    const run = async (action, argument) => {
      const script = `(${attempt})(${action}, given, ${JSON.stringify(argument)}).then(console.log)`;
      const { logs, decoded } = await command("script", script);
      return { ...logs[0], decoded: decoded.length };
    };
    return { run, screen: () => command("screen") };
  },
};

async function attempt(action, ...args) {
  try {
    return { result: await action(...args) };
  } catch (error) {
    return { failure: error.message };
  }
}
