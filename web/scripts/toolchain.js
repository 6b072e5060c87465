// Finds a Rust toolchain that can rebuild `std` for WebAssembly, or installs conda-forge's.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";
export const root = fileURLToPath(new URL("../..", import.meta.url));
export const work = join(root, "target/web");

const prefix = process.env.CRANKIE_WASM_TOOLCHAIN ?? join(work, "toolchain");
const RUST = ["rust", "rust-src", `rust-std-${TARGET}`].map((name) => `${name}=1.96.0`);

function isComplete(sysroot) {
  const parts = [TARGET, "src/rust/library"];
  return parts.every((part) => existsSync(join(sysroot, "lib/rustlib", part)));
}

/** The `PATH` under which `cargo` is such a toolchain. */
export function toolchainPath() {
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
    execFileSync("micromamba", [...create, ...RUST, "binaryen=121"], { stdio: "inherit" });
  }
  return join(prefix, "bin") + delimiter + process.env.PATH;
}

/** Runs one of Binaryen's tools: the installed toolchain's, or else npm's, which is far slower. */
export function binaryen(tool, args) {
  const native = join(prefix, "bin", tool);
  const script = fileURLToPath(import.meta.resolve(`binaryen/bin/${tool}`));
  const [program, ...first] = existsSync(native) ? [native] : [process.execPath, script];
  execFileSync(program, [...first, ...args], { stdio: ["ignore", "ignore", "pipe"] });
}
