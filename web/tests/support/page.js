// What tests use inside a page or a Worker, as globals.

import { load, mount } from "/dist/index.js";

/** The context of a new canvas. Saying that it is seldom read keeps it accelerated. */
function newContext(width, height, kind = "2d") {
  const canvas = globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
  const options = { willReadFrequently: false, antialias: false, preserveDrawingBuffer: true };
  return Object.assign(canvas, { width, height }).getContext(kind, options);
}

/** A canvas's picture, for `received`. */
function capture({ canvas }) {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  return { width, height, data: new Uint8Array(data.buffer).toBase64() };
}

const pixelAt = (context, x, y) => [...context.getImageData(x, y, 1, 1).data];

/** Puts a backdrop at a moment of `crankie render`. A scene may have a camera of its own. */
function pose(backdrop, { time = 0, camera, zoom }) {
  backdrop.seek(time);
  if (camera?.some(Boolean)) backdrop.setCamera(...camera);
  if (zoom && zoom !== 1) backdrop.setZoom(zoom);
}

/** One frame of a scene, on a context of that `kind`. */
async function shoot(scene, { size, kind, ...moment }, options) {
  const backdrop = await load(scene, options);
  const context = newContext(...size, kind);
  pose(backdrop, moment);
  backdrop.draw(context);
  const error = context.getError?.();
  if (error) throw new Error(`WebGL error ${error}`);
  backdrop.dispose();
  const picture = capture(context);
  context.getExtension?.("WEBGL_lose_context").loseContext();
  return picture;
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
  pose,
  shoot,
  failure,
  passFrames,
});
