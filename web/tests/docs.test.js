// The manual's JavaScript and HTML, taken from its pages and run on the package's tarball.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { transformSync } from "esbuild";
import { marked } from "marked";
import { build, preview } from "vite";
import { filesIn, startGame } from "./support/mini-game.js";
import { assertSame, crop, difference, fromPng, pixel } from "./support/pictures.js";
import { installPackage, render, root, scratchFolder } from "./support/programs.js";
import { useSite } from "./support/site.js";

const site = useSite();
const project = scratchFolder();
const art = join(project, "public");
const SIZE = [640, 360];
const CANVAS = '<canvas width="640" height="360"></canvas>';

before(() => {
  installPackage(project);
  cpSync(join(root, "scenes/side-scroller"), art, { recursive: true });
  for (const engine of ["phaser", "pixi.js"]) {
    symlinkSync(join(root, "web/node_modules", engine), join(project, "node_modules", engine));
  }
  const standIns = { grass: "oval", sea: "sky" };
  for (const [name, file] of Object.entries(standIns)) {
    cpSync(join(site.folder, `${file}.png`), join(art, `${name}.png`));
  }
});

/** The fenced blocks of a page whose language matches. */
function blocksOf(page, language) {
  const blocks = [];
  marked.walkTokens(marked.lexer(readFileSync(join(root, page), "utf8")), (token) => {
    if (token.type === "code" && language.test(token.lang)) blocks.push(token.text);
  });
  return blocks;
}

const snippetsOf = (page) => blocksOf(page, /^([mc]?[jt]sx?|(java|type)script|html)\b/i);

/** Saves a scene beside the art, and gives its path. */
function saveScene(name, text) {
  writeFileSync(join(art, name), text);
  return join(art, name);
}

/** Builds a page with Vite, and opens it for a reader to whom time stands still. */
async function openPage(t, html) {
  writeFileSync(join(project, "index.html"), `<!doctype html>${html}`);
  const config = { root: project, configFile: false, logLevel: "error" };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  const viewport = { width: SIZE[0], height: SIZE[1] };
  const page = await site.open(server.resolvedUrls.local[0], { viewport, reducedMotion: "reduce" });
  await page.waitForFunction(() => "result" in globalThis);
  return page;
}

/** A page with a canvas, whose script ends by setting `result`. */
const pageOf = (script, result) =>
  `<body style="margin: 0">${CANVAS}<script type="module">${script}\nglobalThis.result = ${result};</script>`;

const awaited = (snippet) => snippet.replace(/^mount\(/m, "await $&");

const screenOf = async (page) => fromPng(await page.locator("canvas").screenshot());

async function readmeMounts(t, snippet, page) {
  const scene = saveScene("forest.toml", blocksOf(page, /^toml$/)[0]);
  const script = `const canvas = document.querySelector("canvas");\n${awaited(snippet)}`;
  const shown = await screenOf(await openPage(t, pageOf(script, true)));
  assertSame("docs-readme", render(scene, { size: SIZE }), shown);
}

async function packageReadmeMounts(t, snippet) {
  const page = await openPage(
    t,
    pageOf(awaited(snippet).replace("=> playing", "=> (globalThis.playing = playing)"), "playing"),
  );
  const written = new Function(`return ${/\{\n[^]*\n\}/.exec(snippet)[0]}`)();
  const scene = saveScene("written.json", JSON.stringify(written));
  assertSame("docs-package", render(scene, { size: SIZE }), await screenOf(page));
  assert.equal(await speedAfterRamp(page), 4);
}

const speedAfterRamp = (page) =>
  page.evaluate(() => (globalThis.result.step(9), globalThis.result.speed()));

async function guideMounts(t, snippet, guide) {
  const scene = saveScene("scene.json", blocksOf(guide, /^json$/)[0]);
  const page = await openPage(
    t,
    snippet.replace("addEventListener", "globalThis.result = playing;$&"),
  );
  const [expected, shown] = [render(scene, { size: SIZE }), fromPng(await page.screenshot())];
  assertSame("docs-guide", crop(expected, 0, 80, 640, 280), crop(shown, 0, 80, 640, 280));
  const heading = [expected, shown].map((picture) => crop(picture, 0, 0, 200, 80));
  assert(difference(...heading).mean > 5, "the page's own text lies over it");
  for (let y = 215; y < 360; y++) {
    const [red, , blue] = pixel(shown, 320, y);
    assert(blue < 225 || red > blue, `the sky shows through at row ${y}`);
  }
  await page.mouse.click(9, 9);
  assert.equal(await speedAfterRamp(page), 4);
}

async function guideDrawsBetweenLayers(t, snippet, guide) {
  const scene = saveScene("scene.json", blocksOf(guide, /^json$/)[0]);
  const game = `const [bar, context] = [{}, document.querySelector("canvas").getContext("2d")];
    const drawPlayer = (context) => context.fillRect(0, 0, 40, 360);
    const onEachFrame = (frame) => frame(2);`;
  const page = await openPage(t, pageOf(`${game}\n${snippet}\nawait startGame();`, "bar.value"));
  assert.equal(await page.evaluate(() => globalThis.result), 1);
  const [expected, shown] = [render(scene, { size: SIZE, time: 2 }), await screenOf(page)];
  assertSame("docs-loop", crop(expected, 40, 0, 600, 360), crop(shown, 40, 0, 600, 360));
  assert.deepEqual(pixel(shown, 20, 20), [0, 0, 0, 255], "the player hides the sky");
  assert.deepEqual(pixel(shown, 20, 340), pixel(expected, 20, 340), "the ground hides the player");
}

async function effectMounts(t, snippet, guide) {
  const scene = saveScene("scene.json", blocksOf(guide, /^json$/)[0]);
  // As under StrictMode, it is run, cleaned up and run again.
  const react = `import { mount } from "crankie";
    const canvasRef = { current: document.querySelector("canvas") };
    const mounted = new Promise((go) => (globalThis.setBackdrop = go));
    const useEffect = (effect) => (effect()(), effect());`;
  const page = await openPage(t, pageOf(`${react}\n${snippet}`, "await mounted"));
  assertSame("docs-effect", render(scene, { size: SIZE }), await screenOf(page));
}

async function guideDrawsInGl(t, snippet, guide) {
  const scene = saveScene("scene.json", blocksOf(guide, /^json$/)[0]);
  const game = `import { load } from "crankie";
    const gl = document.querySelector("canvas").getContext("webgl2", { preserveDrawingBuffer: true });
    const renderer = { getContext: () => gl, clear() {}, render() {} };
    const [backdrop, scene, camera] = [await load("scene.json")];`;
  const page = await openPage(t, pageOf(`${game}\n${snippet}\nframe(2);`, true));
  assertSame("docs-gl", render(scene, { size: SIZE, time: 2 }), await screenOf(page));
}

async function elementPlays(t, snippet) {
  saveScene("scene.json", blocksOf("docs/web.md", /^json$/)[0]);
  const listen =
    '<script>document.addEventListener("load", (e) => e.target.backdrop && (globalThis.result = e.target.backdrop), true)</script>';
  const page = await openPage(t, listen + snippet);
  assert.deepEqual(await page.evaluate(() => globalThis.result.layers), ["", "hills", "ground"]);
  assert.equal((await page.locator("crankie-scene").boundingBox()).width, SIZE[0] - 16);
}

/** The snippet shows the side-scroller, whose sky stands still, on a canvas of 800×450. */
async function enginePlays(t, snippet) {
  const page = await openPage(
    t,
    `<script type="module">${snippet}\nglobalThis.result = true;</script>`,
  );
  await page.setViewportSize({ width: 900, height: 600 });
  const expected = crop(render(join(art, "scene.toml"), { size: [800, 450] }), 0, 0, 800, 8);
  const isShown = async () =>
    difference(expected, crop(await screenOf(page), 0, 0, 800, 8)).mean < 1;
  for (let tries = 0; !(await isShown()); tries++) assert(tries < 100, "the scene never shows");
}

async function miniGamePlays(t, snippet, guide) {
  const [written] = blocksOf(guide, /^json$/);
  const [command] = await startGame(site, await site.open(), {
    ...filesIn(join(project, "node_modules/crankie/dist/wechat"), "crankie/"),
    ...filesIn(art, "background/"),
    "background/scene.json": written,
    "game.js": snippet,
  });
  // A frame of no length, from which `mount` counts, and then one second.
  await command("frames", 1, Infinity);
  await command("frames", 60, 60);
  const scene = saveScene(
    "phone.json",
    JSON.stringify({ ...JSON.parse(written), size: [375, 667] }),
  );
  assertSame("docs-wechat", render(scene, { size: [750, 1334], time: 1 }), await command("screen"));
}

/** Cocos Creator is not here to run it, so it stands in a file whose types are checked. */
function creatorChecksTypes(t, snippet) {
  const checked = readFileSync(join(root, "integrations/cocos-creator/guide.ts"), "utf8");
  for (const line of snippet.split("\n")) {
    assert.ok(checked.includes(line.split("//")[0].trim()), `guide.ts lacks ${line}`);
  }
}

/** What runs each snippet of a page, in their order. */
const RUNNERS = {
  "README.md": [readmeMounts],
  "README.zh-CN.md": [readmeMounts],
  "web/README.md": [packageReadmeMounts],
  "docs/web.md": [guideMounts, guideDrawsBetweenLayers, effectMounts, guideDrawsInGl],
  "docs/cocos-creator.md": [creatorChecksTypes],
  "docs/cocos-creator.zh-CN.md": [creatorChecksTypes],
  "docs/element.md": [elementPlays],
  "docs/phaser.md": [enginePlays],
  "docs/pixi.md": [enginePlays],
  "docs/wechat.md": [miniGamePlays, miniGamePlays],
  "docs/wechat.zh-CN.md": [miniGamePlays, miniGamePlays],
};

test("every snippet of the manual has a runner", () => {
  for (const folder of ["", "docs/", "web/"]) {
    for (const name of readdirSync(join(root, folder)).filter((name) => name.endsWith(".md"))) {
      const page = folder + name;
      assert.equal(snippetsOf(page).length, RUNNERS[page]?.length ?? 0, `in RUNNERS, for ${page}`);
    }
  }
});

test("no snippet awaits at the top level, which a build by Vite 6 refuses", () => {
  for (const page of Object.keys(RUNNERS).filter((page) => !page.includes("creator"))) {
    for (const snippet of snippetsOf(page)) {
      const code = /<script type="module">([^]*)<\/script>/.exec(snippet)?.[1] ?? snippet;
      assert.doesNotThrow(() => transformSync(code, { target: "es2020" }), `in ${page}`);
    }
  }
});

for (const [page, runners] of Object.entries(RUNNERS)) {
  runners.forEach((run, index) => {
    test(`snippet ${index + 1} of ${page}`, (t) => run(t, snippetsOf(page)[index], page));
  });
}
