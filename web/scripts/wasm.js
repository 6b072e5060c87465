// Builds the WebAssembly modules from crates/ffi.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { TARGET, toolchainPath } from "./toolchain.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const work = join(root, "target/web");
const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));

/**
 * The cargo features of each module, by its place in dist/. A module keeps to WebAssembly's MVP,
 * as WeChat needs, unless it names later `proposals`.
 */
export const MODULES = {
  // Every browser that has `OffscreenCanvas` has these, and they make the module smaller.
  crankie: { features: "web", proposals: ["bulk-memory", "nontrapping-fptoint", "sign-ext"] },
  "wechat/crankie": { features: "web" },
  toml: { features: "web-reader,toml" },
  atlas: { features: "web-reader,atlas" },
  "toml-atlas": { features: "web-reader,toml,atlas" },
};

const isPlayer = (name) => MODULES[name].features === "web";

const FLAGS = "-Ctarget-cpu=mvp -Zunstable-options -Cpanic=immediate-abort -Zinline-mir=no";

/** The passes that make the player smallest. The readers are larger, and get quick ones. */
const SQUEEZE = [
  ...[
    "--low-memory-unused",
    "--zero-filled-memory",
    "--always-inline-max-function-size=6",
    "-Oz",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
  ],
  // Functions of like names have like code, which compresses better side by side.
  "--reorder-functions-by-name",
];

function compile(name) {
  const player = 'profile.wasm.package.crankie-core.rustflags=["--cfg=crankie_player"]';
  const { features, proposals = [] } = MODULES[name];
  const RUSTFLAGS = [FLAGS, ...proposals.map((one) => `-Ctarget-feature=+${one}`)].join(" ");
  const PATH = toolchainPath(process.env.CRANKIE_WASM_TOOLCHAIN ?? join(work, "toolchain"));
  execFileSync(
    "cargo",
    [
      ...["rustc", "--package=crankie-ffi", "--crate-type=cdylib", "--locked", "--profile=wasm"],
      ...["--no-default-features", `--features=${features}`],
      ...[`--target=${TARGET}`, `--target-dir=${work}`],
      ...["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"],
      ...(isPlayer(name) ? ["-Zprofile-rustflags", `--config=${player}`] : []),
    ],
    { cwd: root, stdio: "inherit", env: { ...process.env, PATH, RUSTFLAGS, RUSTC_BOOTSTRAP: "1" } },
  );
  return join(work, TARGET, "wasm/crankie_ffi.wasm");
}

/** The exports of a module that src/wasm/abi.ts does not declare for it. */
function unusedExports(name, bytes) {
  const abi = readFileSync(join(root, "web/src/wasm/abi.ts"), "utf8");
  const declared = (type) => new RegExp(`interface ${type} [^]*?\n}`).exec(abi)[0];
  const used = declared("Common") + declared(isPlayer(name) ? "Player" : "Reader");
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(bytes));
  return exported.map((item) => item.name).filter((item) => !new RegExp(` ${item}[(:]`).test(used));
}

/** Builds a module as `output`. Optimising is slow, so its last result is kept. */
export function buildModule(name, output) {
  const compiled = compile(name);
  const bytes = readFileSync(compiled);
  const options = [
    ...(MODULES[name].proposals ? [] : ["--mvp-features"]),
    `--remove-exports=${unusedExports(name, bytes).join()}`,
    ...(isPlayer(name) ? SQUEEZE : ["-O1"]),
    ...["--strip-debug", "--strip-producers", "--strip-target-features"],
  ];
  const hash = createHash("sha256").update(bytes).update(options.join()).digest("hex");
  const kept = join(work, "optimised", name.replace("/", "-"), `${hash}.wasm`);
  if (!existsSync(kept)) {
    rmSync(dirname(kept), { recursive: true, force: true });
    mkdirSync(dirname(kept), { recursive: true });
    execFileSync(process.execPath, [wasmOpt, compiled, ...options, "-o", `${kept}.part`]);
    renameSync(`${kept}.part`, kept);
  }
  copyFileSync(kept, output);
}
