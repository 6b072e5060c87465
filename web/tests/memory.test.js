// Garbage in a frame, and memory over many loads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./support/site.js";

const site = useSite();

/** Runs in the page before anything else, and keeps count of what holds pixels or memory. */
function watch() {
  const [memories, bitmaps] = [[], new Set()];
  const spy = (owner, name, see) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      Promise.resolve(result).then(
        (value) => see(value, this),
        () => {},
      );
      return result;
    };
  };
  spy(WebAssembly, "instantiate", ({ instance }) => memories.push(instance.exports.memory));
  spy(window, "createImageBitmap", (bitmap) => bitmaps.add(bitmap));
  spy(OffscreenCanvas.prototype, "transferToImageBitmap", (bitmap) => bitmaps.add(bitmap));
  spy(ImageBitmap.prototype, "close", (_, bitmap) => bitmaps.delete(bitmap));
  window.held = async () => {
    await passFrames(2);
    return { wasm: memories.map((memory) => memory.buffer.byteLength), bitmaps: bitmaps.size };
  };
}

test("memory stays flat over 1,000 loads and disposals", async (t) => {
  const page = await site.open("/", { before: watch });
  const session = await page.context().newCDPSession(page);
  const after = async (count) => {
    const held = await page.evaluate(async (count) => {
      const canvas = document.body.appendChild(newContext(64, 64).canvas);
      const images = { "oval.png": await (await fetch("/host/oval.png")).blob() };
      const layer = [{ image: "oval.png", tint: "#f80" }, { text: "Hi" }];
      for (let round = 0; round < count; round++) {
        (await mount(canvas, { layer }, { images })).dispose();
        // Now and then a load fails, and goes through a reader.
        if (round % 10) continue;
        await failure(() =>
          load({ layer: [...layer, { image: "oval.png", opacity: 2 }] }, { images }),
        );
      }
      canvas.remove();
      return window.held();
    }, count);
    await session.send("HeapProfiler.collectGarbage");
    return { held, heap: (await session.send("Runtime.getHeapUsage")).usedSize };
  };
  const [early, late] = [await after(200), await after(1000)];
  t.diagnostic(`the heap grew by ${late.heap - early.heap} bytes`);
  assert.deepEqual(late.held, { wasm: early.held.wasm, bitmaps: 0 });
  assert(late.heap - early.heap < 200_000);
});

test("a backdrop that fades from scene to scene lets go of the old ones", async () => {
  const page = await site.open("/", { before: watch });
  const [early, late, disposed] = await page.evaluate(async () => {
    const scene = { layer: [{ image: "/host/oval.png" }] };
    const [backdrop, context] = [await load(scene), newContext(64, 64)];
    const after = async (count) => {
      while (count--) {
        const next = await load(scene);
        backdrop.fadeTo(next, 1);
        next.dispose();
        for (let frame = 0; frame < 200; frame++) {
          backdrop.step(0.02);
          backdrop.draw(context);
        }
      }
      return (await window.held()).bitmaps;
    };
    return [await after(5), await after(20), (backdrop.dispose(), await after(0))];
  });
  assert(late <= early, `${early} bitmaps have become ${late}`);
  assert.equal(disposed, 0);
});

test("a steady frame makes no garbage of its own", async (t) => {
  const page = await site.open();
  await page.evaluate(async () => {
    const [backdrop, context] = [await load("/host/parallax.json"), newContext(48, 27)];
    const transform = context.getTransform();
    const { a, b, c, d, e, f } = transform;
    const [back, front] = [{ to: "far" }, { from: "near" }].map((range) => ({
      ...range,
      transform: { a, b, c, d, e, f },
    }));
    // Chromium boxes each fraction that any caller gives to drawImage, so that call is left out.
    context.drawImage = () => {};
    const point = [0.5, 0.5];
    window.run = (count) => {
      while (count--) {
        backdrop.step(1 / 60);
        backdrop.draw(context, back);
        backdrop.drawSprite(context, "blink", 100, 100, count, back);
        backdrop.draw(context, front);
        backdrop.travelled("near", point);
        if (count % 100 === 0) context.reset();
      }
    };
    // Until it is optimised, V8 boxes every fraction.
    for (let round = 0; round < 30; round++) await passFrames((window.run(1000), 1));
  });
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await page.evaluate(() => window.run(5000));
  const { profile } = await session.send("HeapProfiler.stopSampling");
  const inPackage = (node, within) => {
    within ||= node.callFrame.url.includes("/dist/");
    return node.children.reduce(
      (sum, child) => sum + inPackage(child, within),
      within ? node.selfSize : 0,
    );
  };
  const perFrame = inPackage(profile.head, false) / 5000;
  t.diagnostic(`${perFrame} bytes a frame`);
  assert(perFrame < 8, "not even one number a frame may be boxed");
});
