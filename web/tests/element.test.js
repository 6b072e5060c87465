// <crankie-scene>, on its own and in React and Vue.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gridSize, shownByElements } from "./support/hosts.js";
import { render } from "./support/programs.js";
import { assertSame, fromPng, pixel, toleranceOf } from "./support/pictures.js";
import { useSite } from "./support/site.js";

const site = useSite();

/** A page whose `next(type)` waits for that event of any element, and gives the element. */
async function pageWith(html, options) {
  const page = await site.open("/", { viewport: { width: 480, height: 400 }, ...options });
  await page.evaluate(async (html) => {
    window.next = (type) =>
      new Promise((go) =>
        document.addEventListener(type, ({ target }) => go(target), { capture: true, once: true }),
      );
    document.body.innerHTML = html;
    const loading = html.includes("src") && window.next("load");
    await import("/dist/element.js");
    window.element = await loading;
  }, html);
  return page;
}

test("with no children, it is a full-width block in the shape of its scene", async () => {
  const page = await pageWith('<crankie-scene src="/host/parallax.json"> </crankie-scene>', {
    reducedMotion: "reduce",
  });
  await page.evaluate(() => passFrames(3));
  const shown = fromPng(await page.locator("crankie-scene").screenshot());
  assertSame("element", render(join(site.folder, "parallax.json"), { size: [480, 270] }), shown);
});

test("it shows every host's scenes as the command does", async () => {
  const scenes = site.hostScenes;
  const page = await site.open("/", { viewport: gridSize(scenes.length) });
  (await shownByElements(page, scenes)).forEach((shown, at) => {
    const { name, file, ...moment } = scenes[at];
    assertSame(
      `element-${name}`,
      render(join(site.folder, file), moment),
      shown,
      toleranceOf(name, "2d"),
    );
  });
});

test("it lies behind its children, and only they reach a screen reader", async () => {
  const button =
    '<button style="display: block; width: 99px; height: 50px; background: red; border: 0">Go</button>';
  const page = await pageWith(`<crankie-scene src="/host/parallax.json">${button}</crankie-scene>`);
  assert.deepEqual(await page.locator("crankie-scene").boundingBox(), {
    x: 0,
    y: 0,
    width: 480,
    height: 50,
  });
  assert.deepEqual(pixel(fromPng(await page.screenshot()), 5, 5), [255, 0, 0, 255]);
  await page.getByRole("button").click();
  assert.equal(await page.locator("body").ariaSnapshot(), '- button "Go"');
  assert.equal(await page.locator("canvas").getAttribute("aria-hidden"), "true");
});

test("it follows its attributes, reports a failure, and cleans up when it is removed", async () => {
  const page = await pageWith('<crankie-scene src="/host/parallax.json"></crankie-scene>');
  await page.evaluate(() => {
    window.first = window.element.backdrop;
    window.first.pause();
    window.element.setAttribute("pointer", "30");
    document.body.append(window.element);
  });
  await page.mouse.move(0, 135);
  await page.waitForFunction(() => window.first.camera[0] === -30);
  const found = await page.evaluate(async () => {
    const { element, first, next } = window;
    element.src = "/none.json";
    await next("error");
    const playsOn = element.backdrop === first;
    element.src = "/host/tiny-tile.json";
    const second = (await next("load")).backdrop;
    const [{ length }, canvases] = [
      second.layers,
      element.shadowRoot.querySelectorAll("canvas").length,
    ];
    element.remove();
    await passFrames(1);
    const disposed = [await failure(() => first.time), await failure(() => second.time)];
    return {
      playsOn,
      length,
      canvases,
      disposed: disposed.every((why) => /disposed/.test(why)),
      left: element.backdrop,
    };
  });
  assert.deepEqual(found, {
    playsOn: true,
    length: 1,
    canvases: 1,
    disposed: true,
    left: undefined,
  });
});

const APPS = {
  React: `import { createElement as h, StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    export const start = (props) =>
      createRoot(document.querySelector("main")).render(h(StrictMode, null, h("crankie-scene", props, "Hi")));`,
  Vue: `import { createApp, h } from "vue";
    export const start = (props) => void createApp(() => h("crankie-scene", props, "Hi")).mount("main");`,
};

for (const [name, app] of Object.entries(APPS)) {
  test(`it works as it is in ${name}`, async () => {
    await site.bundle("/app.js", app);
    const page = await pageWith(
      '<main style="position: fixed; width: 480px"></main><div style="height: 3000px">',
    );
    await page.evaluate(async () => {
      (await import("/app.js")).start({ src: "/host/parallax.json", scroll: true });
      window.element = await window.next("load");
      window.element.scroll(0, 0);
      scrollTo(0, 100);
    });
    await page.waitForFunction(() => Math.abs(window.element.backdrop.camera[1] - 100) < 1e-6);
  });
}
