// Builds the whole site into dist/. The exported page's player comes from ../web/dist/.
//
// --skip-wasm  takes the module as it was last compiled

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { root, TARGET, toolchainPath } from "../../web/scripts/toolchain.js";

const { values } = parseArgs({ options: { "skip-wasm": { type: "boolean" } } });
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const FONTS = "node_modules/@expo-google-fonts";
/** What every project has beside its scene, by its name in `stock/`. */
const STOCK = {
  "NotoSans-Regular.ttf": `${FONTS}/noto-sans/400Regular/NotoSans_400Regular.ttf`,
  "NotoSans-Bold.ttf": `${FONTS}/noto-sans/700Bold/NotoSans_700Bold.ttf`,
  "NotoSansSC-Regular.ttf": `${FONTS}/noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf`,
  "flake.png": "../scenes/snowfall/flake.png",
  "drop.png": "../scenes/runner/drop.png",
  "star.png": "../scenes/runner/star.png",
};

/** Gives the module's path. */
function compileModule() {
  const folder = join(root, "target/studio");
  const args = ["build", "--package=crankie-studio", "--profile=studio", "--locked"];
  if (!values["skip-wasm"]) {
    execFileSync("cargo", [...args, `--target=${TARGET}`, `--target-dir=${folder}`], {
      stdio: "inherit",
      env: { ...process.env, PATH: toolchainPath(), RUSTFLAGS: "-Ctarget-feature=+simd128" },
    });
  }
  return join(folder, TARGET, "studio/crankie_studio.wasm");
}

/** Copies each scene that has a picture in the gallery, and gives the names of its files. */
function copyGallery() {
  const picture = (name) => `../docs/images/${name}.webp`;
  const names = readdirSync("../scenes").filter((name) => existsSync(picture(name)));
  return names.map((name) => {
    cpSync(`../scenes/${name}`, `dist/gallery/${name}`, { recursive: true });
    copyFileSync(picture(name), `dist/gallery/${name}.webp`);
    const isOtherScene = (file) => file.endsWith(".toml") && file !== "scene.toml";
    return { name, files: readdirSync(`../scenes/${name}`).filter((it) => !isOtherScene(it)) };
  });
}

/** The licences of the fonts, and of the packages that the bundle holds. */
function writeLicences(inputs) {
  const folders = inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const files = [...new Set(folders)].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (/^licen[cs]e/i.test(name) ? `${folder}/${name}` : [])),
  );
  files.push(`${FONTS}/noto-sans/LICENSE_FONT`, `${FONTS}/noto-sans-sc/LICENSE_FONT`);
  const section = (file) => `== ${file.replace(/^(node_modules|\.\.)\//, "")}\n\n`;
  const texts = ["../LICENSE-MIT", ...files].map((file) => section(file) + readFileSync(file));
  writeFileSync("dist/licences.txt", texts.join("\n\n"));
}

if (!existsSync("../web/dist/index.js")) throw new Error("Run `npm run build` in web/ first.");
const compiled = compileModule();
rmSync("dist", { recursive: true, force: true });
for (const folder of ["stock", "page"]) mkdirSync(`dist/${folder}`, { recursive: true });
copyFileSync(compiled, "dist/studio.wasm");
copyFileSync("src/index.html", "dist/index.html");
copyFileSync("src/icon.svg", "dist/icon.svg");
for (const [name, path] of Object.entries(STOCK)) copyFileSync(path, `dist/stock/${name}`);
for (const name of ["crankie.wasm", "reader.wasm"]) {
  copyFileSync(`../web/dist/${name}`, `dist/page/${name}`);
}

const common = { bundle: true, minify: true, charset: "utf8", target: "es2022" };
const { metafile } = await build({
  ...common,
  entryPoints: { main: "src/main.tsx", worker: "src/engine/worker.ts", style: "src/style/all.css" },
  outdir: "dist",
  format: "esm",
  splitting: true,
  metafile: true,
  define: { GALLERY: JSON.stringify(copyGallery()), STOCK: JSON.stringify(Object.keys(STOCK)) },
});
writeLicences(Object.keys(metafile.inputs));

// A page that is opened from a disk can fetch nothing, and import no module.
await build({
  ...common,
  entryPoints: ["src/export/player.ts"],
  outdir: "dist/page",
  format: "iife",
  alias: { crankie: "../web/dist/index.js" },
  inject: ["./src/export/embedded.ts"],
  define: { "import.meta.url": "document.baseURI" },
});
