// From a drop to each kind of export, as every browser has to do it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { assertSame, fromPng } from "../../../web/tests/support/pictures.js";
import { render } from "../../../web/tests/support/programs.js";
import { scene, SCENE_TEXT } from "./art.js";
import { crankie } from "./studio.js";

const SIZE = [160, 90];

/** Each frame of a video or an animation. */
export function framesOf(path, [width, height] = SIZE, ...options) {
  const args = [
    "-v",
    "error",
    ...options,
    "-i",
    path,
    "-vsync",
    "0",
    "-f",
    "rawvideo",
    "-pix_fmt",
    "rgba",
    "-",
  ];
  const [all, bytes] = [execFileSync("ffmpeg", args, { maxBuffer: 1 << 28 }), width * height * 4];
  const frame = (_, at) => ({ width, height, data: all.subarray(at * bytes, (at + 1) * bytes) });
  return Array.from({ length: all.length / bytes }, frame);
}

/**
 * `reload` loads the page again, and `mayLack` has the videos that the browser may refuse.
 * Gives the exported page, and the scene that it has to show.
 */
export async function journey(t, studio, reload, mayLack = ["mp4"]) {
  await studio.drop(scene());
  await studio.click("near");
  await studio.fill("Opacity", "0.75");
  await reload();
  await studio.settle();
  const { folder, path, text } = await studio.assertAgrees();
  assert.equal(text, SCENE_TEXT.replace("opacity = 1 ", "opacity = 0.75 "));

  await studio.fill("Length in seconds", "2");
  for (const format of ["gif", "apng"]) {
    crankie(folder, "render", "scene.toml", "--loop=2", "-o", `loop.${format}`);
    const [own, wanted] = [(await studio.export(format)).path, join(folder, `loop.${format}`)].map(
      (it) => framesOf(it),
    );
    assert.equal(own.length, 60);
    // The processor's rounding may lead to a slightly different palette.
    const tolerance = { mean: format === "gif" ? 1.5 : 0, seam: format === "gif" ? 3 : 0 };
    for (const at of [0, 31, 59]) assertSame(`studio-${format}`, wanted[at], own[at], tolerance);
  }

  for (const format of ["webm", "mp4"]) {
    const { path: video, refusal } = await studio.export(format);
    if (refusal) {
      assert.match(refusal, /This browser has no usable encoder for/);
      assert(mayLack.includes(format), refusal);
      t.diagnostic(refusal);
      continue;
    }
    const frames = framesOf(video);
    assert.equal(frames.length, 60);
    for (const at of [0, 45]) {
      const wanted = render(path, { size: SIZE, time: at / 30 });
      assertSame(`studio-${format}`, wanted, frames[at], { mean: 4, seam: 12 });
    }
  }

  await studio.click("Whole scene");
  await studio.fill("Speed factor", "0");
  return { page: (await studio.export("page")).path, scene: path };
}

/** A screenshot of the exported page comes to show what the command draws. */
export async function assertPlays(name, scene, screenshot) {
  for (let tries = 30; ; tries--) {
    const shown = fromPng(await screenshot());
    const wanted = render(scene, { size: [shown.width, shown.height] });
    try {
      return assertSame(name, wanted, shown, { mean: 1.5, seam: 8 });
    } catch (error) {
      if (!tries) throw error;
    }
  }
}
