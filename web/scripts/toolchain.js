// Finds a Rust toolchain that can rebuild `std` for WebAssembly, or installs conda-forge's.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";

const PACKAGES = ["rust", "rust-src", `rust-std-${TARGET}`].map((name) => `${name}=1.96.0`);

function isComplete(sysroot) {
  const parts = [TARGET, "src/rust/library"];
  return parts.every((part) => existsSync(join(sysroot, "lib/rustlib", part)));
}

/** The `PATH` under which `cargo` is such a toolchain. An installed one goes to `prefix`. */
export function toolchainPath(prefix) {
  const own = spawnSync("rustc", ["--print", "sysroot"], { encoding: "utf8" });
  if (own.status === 0 && isComplete(own.stdout.trim())) return process.env.PATH;
  if (!isComplete(prefix)) {
    if (spawnSync("micromamba", ["--version"]).status !== 0) {
      throw new Error(
        `Rust needs its WebAssembly target and its source. Run \`rustup target add ${TARGET}\` ` +
          "and `rustup component add rust-src`, or install micromamba.",
      );
    }
    const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge"];
    execFileSync("micromamba", [...create, ...PACKAGES], { stdio: "inherit" });
  }
  return join(prefix, "bin") + delimiter + process.env.PATH;
}
