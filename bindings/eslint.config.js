import javascript from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/dist", "**/generated", "**/target"]),
  javascript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // What these tests hand to the page runs in the browser.
  { files: ["web/tests/**/*.js", "wasm/tests/hosts.test.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from files must stay text.",
        })),
      ],
    },
  },
);
