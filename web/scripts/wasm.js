// Builds the two WebAssembly modules from crates/ffi, and WeChat's copies of them.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { binaryen, root, TARGET, toolchainPath, work } from "./toolchain.js";

const { code } = transformSync(readFileSync(join(root, "web/src/wasm/exports.ts")), {
  loader: "ts",
});
const { PLAYER, READER } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** Every page downloads the player, so it gets the slow passes that make it smallest. */
const SQUEEZE = [
  ...["--low-memory-unused", "--zero-filled-memory", "--always-inline-max-function-size=6"],
  ...["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"],
  // Functions of like names have like code, which compresses better side by side.
  "--reorder-functions-by-name",
];

/** Every browser that has `OffscreenCanvas` has these, and they make a module smaller and quicker. */
const PROPOSALS = ["bulk-memory", "nontrapping-fptoint", "sign-ext"];

/** By their places in dist/. One with no `proposals` keeps to WebAssembly's MVP, as WeChat needs. */
const MODULES = {
  crankie: { features: "web", exports: PLAYER, passes: SQUEEZE, proposals: PROPOSALS },
  "wechat/crankie": { features: "web", exports: PLAYER, passes: ["-Oz"] },
  reader: { features: "web-reader", exports: READER, passes: ["-O1"] },
};

/** The standard library is built again, for those proposals and without the wording of panics. */
const OPTIMISED = {
  folder: "wasm",
  options: [
    ...["--profile=wasm", "-Zbuild-std=std,panic_abort"],
    "-Zbuild-std-features=optimize_for_size",
  ],
  flags: "-Ctarget-cpu=mvp -Zunstable-options -Cpanic=immediate-abort -Zinline-mir=no",
};

/** Only the dependencies, which seldom change, are optimised. */
const QUICK = {
  folder: "debug",
  options: ["core", "assets", "ffi"].map(
    (name) => `--config=profile.dev.package.crankie-${name}.opt-level=0`,
  ),
  flags: "",
};

function compile({ features, proposals = [] }, { folder, options, flags }) {
  const RUSTFLAGS = [flags, ...proposals.map((name) => `-Ctarget-feature=+${name}`)]
    .join(" ")
    .trim();
  const env = { ...process.env, PATH: toolchainPath(), RUSTFLAGS, RUSTC_BOOTSTRAP: "1" };
  execFileSync(
    "cargo",
    [
      ...["rustc", "--package=crankie-ffi", "--crate-type=cdylib", "--locked", ...options],
      ...["--no-default-features", `--features=${features}`],
      ...[`--target=${TARGET}`, `--target-dir=${work}`],
    ],
    { cwd: root, stdio: "inherit", env },
  );
  return join(work, TARGET, folder, "crankie_ffi.wasm");
}

/** Leaves out what the package does not call, and optimises. That is slow, so the result is kept. */
function optimise(name, compiled) {
  const { exports, passes, proposals } = MODULES[name];
  const allowed = proposals ? ["--detect-features"] : ["--mvp-features"];
  const hash = createHash("sha256").update(readFileSync(compiled));
  const kept = join(
    work,
    "optimised",
    name.replace("/", "-"),
    hash.update(`${exports}${passes}`).digest("hex"),
  );
  if (existsSync(kept)) return kept;
  rmSync(dirname(kept), { recursive: true, force: true });
  mkdirSync(dirname(kept), { recursive: true });
  const [graph, part] = [`${kept}.json`, `${kept}.part`];
  const roots = ["memory", ...exports].map((name) => ({ name, export: name, root: true }));
  writeFileSync(graph, JSON.stringify(roots));
  binaryen("wasm-metadce", [compiled, ...allowed, "-g", "--graph-file", graph, "-o", part]);
  const strip = ["--strip-debug", "--strip-producers", "--strip-target-features"];
  binaryen("wasm-opt", [part, ...allowed, ...passes, ...strip, "-o", part]);
  renameSync(part, kept);
  return kept;
}

/**
 * Writes the modules into `folder`, and gives the path of one that still has every export.
 * With `quick`, one unoptimised module stands in for all.
 */
export function buildModules(folder, quick) {
  let compiled = quick && compile(MODULES.reader, QUICK);
  for (const [name, module] of Object.entries(MODULES)) {
    if (!quick) compiled = compile(module, OPTIMISED);
    copyFileSync(quick ? compiled : optimise(name, compiled), join(folder, `${name}.wasm`));
  }
  return compiled;
}
