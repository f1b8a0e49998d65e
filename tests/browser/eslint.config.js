// Paths are from the top of the repository, where `npm run lint` runs eslint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/web/assets/*.js"], languageOptions: { globals: globals.browser } },
  // A test's callbacks run in the page.
  { files: ["tests/browser/*"], languageOptions: { globals: { ...globals.node, document: "readonly", innerHeight: "readonly" } } },
];
