// Builds the package into dist/, and then the examples. --skip-wasm keeps the modules that are there.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildExamples } from "./examples.js";
import { buildModule, MODULES } from "./wasm.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

if (!process.argv.includes("--skip-wasm")) {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist/wechat", { recursive: true });
  for (const name of Object.keys(MODULES)) buildModule(name, `dist/${name}.wasm`);
}

/** The header reader's code for AVIF and HEIC is half of it, and a page can measure those itself. */
const fewerFormats = {
  name: "fewer-formats",
  setup(bundler) {
    const filter = /image-dimensions.types.(avif|heic)\.js$/;
    bundler.onLoad({ filter }, () => ({ contents: "export default () => {}" }));
  },
};

const bundle = { bundle: true, minify: true, charset: "utf8", logLevel: "warning" };
await build({
  ...bundle,
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.js",
  plugins: [fewerFormats],
  format: "esm",
  target: "es2022",
});
await build({
  ...bundle,
  entryPoints: ["src/wechat.ts"],
  outfile: "dist/wechat/index.js",
  format: "cjs",
  target: "es2017",
});
writeFileSync("dist/wechat/package.json", '{ "type": "commonjs" }\n');
copyFileSync("dist/atlas.wasm", "dist/wechat/atlas.wasm");

const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
for (const [project, folder] of [
  ["tsconfig.json", "dist/types"],
  ["tsconfig.wechat.json", "dist/wechat/types"],
]) {
  const declare = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
  execFileSync(process.execPath, [tsc, "-p", project, ...declare, "--outDir", folder], {
    stdio: "inherit",
  });
}

for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../${licence}`, `dist/${licence}`);
}
copyFileSync("node_modules/image-dimensions/license", "dist/LICENSE-image-dimensions");

await buildExamples();
