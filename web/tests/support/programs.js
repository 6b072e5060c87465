// The programs that tests run: npm, ImageMagick, and the Rust ones that the package is compared with.
// CRANKIE, HOST_SCENES and WORKLOADS name built ones.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

function run(built, crate, binary, args) {
  const cargo = ["run", "--quiet", "--release", `--package=${crate}`, `--bin=${binary}`, "--"];
  const [program, all] = built ? [built, args] : ["cargo", [...cargo, ...args]];
  return execFileSync(program, all, { cwd: root, maxBuffer: 1 << 30, stdio: "pipe" });
}

/** A new folder, which goes when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "crankie-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes each feature at its usual size and at ten times that into `folder`, and lists them. */
export function writeWorkloads(folder) {
  run(process.env.WORKLOADS, "crankie-testkit", "workloads", [folder]);
  return JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
}

/** Writes the scenes that every host is tested with into `folder`, and lists them. */
export function writeHostScenes(folder) {
  run(process.env.HOST_SCENES, "crankie-testkit", "host-scenes", [folder]);
  return JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
}

/** One frame from `crankie render`. */
export function render(scene, { size, time = 0, camera, zoom }) {
  const options = { size: size.join("x"), time, frames: 1, output: "-" };
  // A scene may have a camera of its own.
  if (camera?.some(Boolean)) options.camera = camera;
  if (zoom && zoom !== 1) options.zoom = zoom;
  const args = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const data = run(process.env.CRANKIE, "crankie-cli", "crankie", ["render", scene, ...args]);
  return { width: size[0], height: size[1], data };
}

/** A PNG file in another format and with no colour profile, by ImageMagick. */
export function convert(png, format, ...options) {
  return execFileSync("convert", ["png:-", "-strip", ...options, `${format}:-`], { input: png });
}

/** Makes `folder` a project that has only the package, from the tarball of `npm pack`. */
export function installPackage(folder) {
  const npm = (...args) => execFileSync("npm", args, { cwd: folder, encoding: "utf8" }).trim();
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  const tarball = npm("pack", "--silent", join(root, "web"));
  npm("install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
}
