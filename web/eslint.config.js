import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const projects = ["tsconfig.json", "tsconfig.pages.json", "examples/wechat/tsconfig.json"];

/** The globals that tests/support/page.js adds to a page. */
const helpers = "load mount newContext capture pixelAt shoot failure passFrames".split(" ");
const inPage = Object.fromEntries(helpers.map((name) => [name, "readonly"]));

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
  { files: ["tests/support/wx.js"], languageOptions: { globals: globals.worker } },
);
