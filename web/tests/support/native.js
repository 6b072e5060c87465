// The Rust programs that the package is compared with. CRANKIE and HOST_SCENES name built ones.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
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

/** Writes the scenes that every host is tested with into `folder`, and lists them. */
export function writeHostScenes(folder) {
  run(process.env.HOST_SCENES, "crankie-testkit", "host-scenes", [folder]);
  return JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
}

/** One frame from `crankie render`. */
export function render(scene, { size, time = 0, camera = [0, 0], zoom = 1 }) {
  const options = { size: size.join("x"), time, camera, zoom, frames: 1, output: "-" };
  const args = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const data = run(process.env.CRANKIE, "crankie-cli", "crankie", ["render", scene, ...args]);
  return { width: size[0], height: size[1], data };
}
