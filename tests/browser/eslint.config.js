import js from "@eslint/js";
import globals from "globals";

/** Text from a record must stay text, so the page never parses markup. */
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": ["error", ...MARKUP],
      "no-sequences": ["error", { allowInParentheses: false }],
      "prefer-const": "error",
    },
  },
  { files: ["benches/**", "tests/**"], languageOptions: { globals: globals.node } },
];
