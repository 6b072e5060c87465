// Lays the component out in dist/, whose folders are copied over those of a Creator project.

import { cpSync, readdirSync, rmSync } from "node:fs";
import { chdir } from "node:process";
import { build } from "esbuild";

chdir(import.meta.dirname);
const web = "../../web/dist";

rmSync("dist", { recursive: true, force: true });
cpSync("crankie", "dist/assets/crankie", { recursive: true });
cpSync(`${web}/types`, "dist/assets/crankie/types", { recursive: true });
for (const name of readdirSync(web).filter((name) => name.startsWith("LICENSE"))) {
  cpSync(`${web}/${name}`, `dist/assets/crankie/licenses/${name}.txt`);
}
for (const name of ["crankie", "reader"]) {
  // Creator would load a file named .wasm as text. WeChat takes no other name.
  cpSync(`${web}/${name}.wasm`, `dist/assets/resources/crankie/${name}.bin`);
  cpSync(`${web}/wechat/${name}.wasm`, `dist/build-templates/wechatgame/crankie/${name}.wasm`);
}

// One plain module asks nothing of Creator's support for npm and CommonJS.
await build({
  entryPoints: ["player.js"],
  outfile: "dist/assets/crankie/player.mjs",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2017",
  // The modules come from `resources`, so their URLs are never asked for.
  define: { "import.meta.url": '""' },
  // Only the TOML parser has big integers, and a packed scene never meets it.
  logOverride: { bigint: "silent" },
  logLevel: "warning",
});
