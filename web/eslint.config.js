import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const projects = ["tsconfig.json", "tsconfig.pages.json", "examples/wechat/tsconfig.json"];

const readonly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));
/** The globals that tests/support/page.js adds to a page. */
const inPage = readonly("load mount newContext capture pixelAt pose shoot failure passFrames");

export default defineConfig(
  { ignores: ["**/dist/", "src/generated/"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: projects, tsconfigRootDir: import.meta.dirname } },
  },
  { files: ["*.js", "scripts/**"], languageOptions: { globals: globals.node } },
  {
    // These run in Node, and hand functions to the browser.
    files: ["tests/**", "bench/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ...inPage } },
  },
  {
    files: ["bench/{changes,engines,loop}.js"],
    languageOptions: { globals: readonly("finish race") },
  },
  { files: ["tests/support/wx.js"], languageOptions: { globals: globals.worker } },
);
