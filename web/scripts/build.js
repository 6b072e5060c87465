// Builds the package into dist/, and then the examples.
//
// --quick      unoptimised modules and no type declarations, for development
// --skip-wasm  keeps the modules and src/generated/ as they are

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { buildExamples } from "./examples.js";
import { generate } from "./generate.js";
import { buildModules } from "./wasm.js";

const flag = { type: "boolean" };
const { values } = parseArgs({ options: { quick: flag, "skip-wasm": flag } });

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

if (!values["skip-wasm"]) {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist/wechat", { recursive: true });
  generate(buildModules("dist", values.quick));
}

const bundle = { bundle: true, minify: !values.quick, charset: "utf8", logLevel: "warning" };
const forBrowsers = { ...bundle, format: "esm", target: "es2022" };

await build({ ...forBrowsers, entryPoints: ["src/index.ts"], outdir: "dist" });

/** The other entry points share the one copy of `index.js`, and its modules. */
const sharedIndex = {
  name: "shared-index",
  setup(bundler) {
    const index = { path: "./index.js", external: true };
    bundler.onResolve({ filter: /^\.\/index\.js$/ }, () => index);
  },
};
const addOns = {
  ...forBrowsers,
  entryPoints: ["src/element.ts", "src/phaser.ts", "src/pixi.ts"],
  external: ["phaser", "pixi.js"],
  plugins: [sharedIndex],
};
await build({ ...addOns, outdir: "dist" });

// The development servers of Vite 6 and 7 move a package's scripts away from its other files, so
// the build for the `development` condition has each module inside a script.
const inlinedModules = {
  name: "inlined-modules",
  setup(bundler) {
    const contents = `export const moduleUrl = async (name) =>
      (await (name === "reader" ? import("./reader.wasm") : import("./crankie.wasm"))).default;`;
    bundler.onLoad({ filter: /module-url\.ts$/ }, () => ({ contents, resolveDir: "dist" }));
  },
};
rmSync("dist/development", { recursive: true, force: true });
await build({
  ...forBrowsers,
  entryPoints: ["src/index.ts"],
  outdir: "dist/development",
  minify: false,
  splitting: true,
  loader: { ".wasm": "dataurl" },
  plugins: [inlinedModules],
});
await build({ ...addOns, outdir: "dist/development", minify: false });

await build({
  ...bundle,
  entryPoints: ["src/wechat.ts"],
  outfile: "dist/wechat/index.js",
  format: "cjs",
  target: "es2017",
});
writeFileSync("dist/wechat/package.json", '{ "type": "commonjs" }\n');
copyFileSync("dist/reader.wasm", "dist/wechat/reader.wasm");

const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
const TYPES = { "tsconfig.json": "dist/types", "tsconfig.wechat.json": "dist/wechat/types" };
for (const [project, folder] of values.quick ? [] : Object.entries(TYPES)) {
  const declare = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
  execFileSync(process.execPath, [tsc, "-p", project, ...declare, "--outDir", folder], {
    stdio: "inherit",
  });
}

for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../${licence}`, `dist/${licence}`);
}
copyFileSync("node_modules/image-dimensions/license", "dist/LICENSE-image-dimensions");
copyFileSync("node_modules/smol-toml/LICENSE", "dist/LICENSE-smol-toml");

await buildExamples();
