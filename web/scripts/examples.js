// Builds the examples into examples/dist/.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { parse } from "smol-toml";

/** Leaves an import of the package to the copy that lies beside the bundle. */
const copiedPackage = {
  name: "copied-package",
  setup(bundler) {
    const copy = { path: "./crankie/index.js", external: true };
    bundler.onResolve({ filter: /^crankie(\/wechat)?$/ }, () => copy);
    // A plug-in is bundled with its engine.
    bundler.onResolve({ filter: /^crankie\// }, ({ path }) => ({
      path: resolve(`dist/${path.split("/")[1]}.js`),
    }));
    bundler.onResolve({ filter: /^\.\/index\.js$/ }, ({ resolveDir }) =>
      resolveDir === resolve("dist") ? copy : undefined,
    );
  },
};

const notTypes = (path) => !/[/\\]types$/.test(path);
const bundle = { bundle: true, charset: "utf8", plugins: [copiedPackage], logLevel: "warning" };

async function buildPage(source, output, scene) {
  cpSync(source + "/index.html", output + "/index.html");
  const filter = (path) => notTypes(path) && !/(wechat|development)$/.test(path);
  cpSync("dist", output + "/crankie", { recursive: true, filter });
  if (scene) cpSync(`../scenes/${scene}`, output, { recursive: true });
  await build({ ...bundle, entryPoints: [source + "/main.ts"], outdir: output, format: "esm" });
}

async function buildMiniGame(source, output) {
  for (const file of ["game.json", "project.config.json"]) {
    cpSync(`${source}/${file}`, `${output}/${file}`);
  }
  cpSync("dist/wechat", output + "/crankie", { recursive: true, filter: notTypes });
  // WeChat does not upload TOML.
  const filter = (path) => !path.endsWith(".toml");
  cpSync("../scenes/shooter", output + "/shooter", { recursive: true, filter });
  const scene = parse(readFileSync("../scenes/shooter/scene.toml", "utf8"));
  writeFileSync(output + "/shooter/scene.json", JSON.stringify(scene, null, 2) + "\n");
  const script = { entryPoints: [source + "/game.ts"], format: "cjs", target: "es2017" };
  await build({ ...bundle, ...script, outdir: output });
}

/** Needs dist/ to be built, and web/ to be the working folder. */
export async function buildExamples() {
  rmSync("examples/dist", { recursive: true, force: true });
  for (const name of ["side-scroller", "phaser", "pixi"]) {
    await buildPage(`examples/${name}`, `examples/dist/${name}`, "side-scroller");
  }
  await buildMiniGame("examples/wechat", "examples/dist/wechat");
}
