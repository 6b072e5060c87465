import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig({ ignores: ["dist/"] }, js.configs.recommended, {
  files: ["**/*.ts", "**/*.mts"],
  extends: [ts.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { project: true, tsconfigRootDir: import.meta.dirname } },
  rules: {
    // Creator's `on` and `off` take a method and its object, and its flags are enums to combine.
    "@typescript-eslint/unbound-method": "off",
  },
});
