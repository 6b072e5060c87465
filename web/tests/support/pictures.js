// Makes and compares pictures. A picture is `{ width, height, data }`, in RGBA with straight alpha.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { root } from "./programs.js";

/** A picture as a page has sent it, with its data in base 64. */
export const received = (sent) => ({ ...sent, data: Buffer.from(sent.data, "base64") });

export const toPng = (picture) => PNG.sync.write(Object.assign(new PNG(picture), picture));
export const fromPng = (bytes) => PNG.sync.read(bytes);

/** A picture whose pixels `color` gives. */
export function paint(width, height, color) {
  const data = Buffer.alloc(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    data.set(color(at % width, Math.floor(at / width)), 4 * at);
  }
  return { width, height, data };
}

export function pixel({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

export function crop(picture, left, top, width, height) {
  const row = (_, y) => {
    const start = 4 * ((top + y) * picture.width + left);
    return picture.data.subarray(start, start + 4 * width);
  };
  assert(left + width <= picture.width && top + height <= picture.height, "it lies outside");
  return { width, height, data: Buffer.concat(Array.from({ length: height }, row)) };
}

/** How far one of the columns or rows stands out from both of its neighbours, in levels. */
function worstSeam(lines) {
  const standsOut = (line, at) => {
    const [before, after] = [line - (lines[at - 1] ?? 0), line - (lines[at + 1] ?? 0)];
    return before * after > 0 ? Math.min(Math.abs(before), Math.abs(after)) : 0;
  };
  return Math.max(...lines.map(standsOut));
}

/** Calls `visit` with the index and the error of each premultiplied level that differs. */
function forEachError({ data: expected }, { data: actual }, visit) {
  for (let at = 0; at < expected.length; at += 4) {
    const [wanted, found] = [expected[at + 3], actual[at + 3]];
    for (let level = at; level < at + 3; level++) {
      const error = actual[level] * found - expected[level] * wanted;
      if (error) visit(level, error / 255);
    }
    if (wanted !== found) visit(at + 3, found - wanted);
  }
}

/** The mean difference in premultiplied levels, and the worst seam in it. */
export function difference(expected, actual) {
  const { width, height } = expected;
  assert.deepEqual([actual.width, actual.height], [width, height]);
  assert.equal(actual.data.length, expected.data.length);
  const [columns, rows] = [new Float64Array(width), new Float64Array(height)];
  let sum = 0;
  forEachError(expected, actual, (at, error) => {
    sum += Math.abs(error);
    columns[(at >> 2) % width] += error / (3 * height);
    rows[Math.floor(at / 4 / width)] += error / (3 * width);
  });
  return { mean: sum / (3 * width * height), seam: Math.max(worstSeam(columns), worstSeam(rows)) };
}

function pictureOfErrors(expected, actual) {
  const shown = paint(expected.width, expected.height, () => [0, 0, 0, 255]);
  forEachError(expected, actual, (at, error) => {
    if (at % 4 !== 3) shown.data[at] = Math.min(Math.abs(error) * 8, 255);
  });
  return shown;
}

/** A failure leaves the two pictures and their difference in target/web/failures. */
export function assertSame(name, expected, actual, { mean = 1, seam = 3 } = {}) {
  const found = difference(expected, actual);
  if (found.mean <= mean && found.seam <= seam) return;
  const folder = join(root, "target/web/failures");
  mkdirSync(folder, { recursive: true });
  const pictures = { expected, actual, difference: pictureOfErrors(expected, actual) };
  for (const [kind, picture] of Object.entries(pictures)) {
    writeFileSync(join(folder, `${name}-${kind}.png`), toPng(picture));
  }
  const figures = `mean ${found.mean.toFixed(2)}, seam ${found.seam.toFixed(1)}`;
  assert.fail(`${name} differs (${figures}); see ${folder}`);
}

/** The box around the pixels that differ clearly from the top-left one, and how many they are. */
export function inkOf(picture) {
  const { width, data } = picture;
  const ink = { left: Infinity, top: Infinity, right: 0, bottom: 0, amount: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const strength = Math.max(
      ...[0, 1, 2, 3].map((channel) => Math.abs(data[at + channel] - data[channel])),
    );
    ink.amount += strength / 255;
    if (strength < 100) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    [ink.left, ink.top] = [Math.min(ink.left, x), Math.min(ink.top, y)];
    [ink.right, ink.bottom] = [Math.max(ink.right, x), Math.max(ink.bottom, y)];
  }
  return ink;
}

/** For text, whose edges each platform smooths in its own way: it lies within a pixel, and is as heavy. */
export function assertSameInk(name, expected, actual) {
  const [wanted, found] = [inkOf(expected), inkOf(actual)];
  const isPlaced = ["left", "top", "right", "bottom"].every(
    (side) => Math.abs(wanted[side] - found[side]) <= 1,
  );
  const isAlike = isPlaced && Math.abs(found.amount / wanted.amount - 1) < 0.1;
  assert(isAlike, `${name}: ${JSON.stringify(found)} is not ${JSON.stringify(wanted)}`);
}

/** How far a scene, drawn on that `kind` of context, may differ from the command's picture. */
export function toleranceOf(name, kind) {
  // A software canvas rounds down in each filtered copy, and a floor's rows take three.
  if (name === "floor" && kind === "2d") return { mean: 1.2 };
  // Quads shrink art with a narrower filter than the command, which shows in level edges.
  return name === "drive/scene.toml" ? { seam: 5 } : {};
}
