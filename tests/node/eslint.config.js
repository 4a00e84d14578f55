// For all the project's JavaScript. `make lint` runs it from the root, where these paths start.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["python/**/*.js", "tests/viewer/**/*.js", "wasm/**/*.js", "examples/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "max-lines": ["error", 600],
      "max-lines-per-function": ["error", 80],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A user's names and seeds must stay text: use textContent.",
        })),
      ],
    },
  },
];
