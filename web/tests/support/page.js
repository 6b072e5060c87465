// What tests use inside a page or a Worker, as globals.

import { load, mount } from "/dist/index.js";

/** The context of a new canvas. Saying that it is seldom read keeps it accelerated. */
function newContext(width, height) {
  const canvas = globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
  return Object.assign(canvas, { width, height }).getContext("2d", { willReadFrequently: false });
}

/** A canvas's picture, for `received`. */
function capture({ canvas }) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  let text = "";
  for (let at = 0; at < data.length; at += 8192) {
    text += String.fromCharCode(...data.subarray(at, at + 8192));
  }
  return { width, height, data: btoa(text) };
}

const pixelAt = (context, x, y) => [...context.getImageData(x, y, 1, 1).data];

/** One frame of a scene. */
async function shoot(scene, { size, time = 0, camera = [0, 0], zoom = 1 }, options) {
  const backdrop = await load(scene, options);
  const context = newContext(...size);
  backdrop.seek(time);
  backdrop.setCamera(...camera);
  backdrop.setZoom(zoom);
  backdrop.draw(context);
  backdrop.dispose();
  return capture(context);
}

/** The message with which `action` fails. */
async function failure(action) {
  try {
    await action();
  } catch (error) {
    return error.message;
  }
  return "it did not fail";
}

async function passFrames(count) {
  while (count--) await new Promise(requestAnimationFrame);
}

Object.assign(globalThis, {
  load,
  mount,
  newContext,
  capture,
  pixelAt,
  shoot,
  failure,
  passFrames,
});
