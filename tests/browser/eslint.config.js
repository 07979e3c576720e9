// For all the course's JavaScript. Paths are from the course's root, where eslint is run.

import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["**/target/", ".course/"] },
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    // A module cannot be loaded from a file: address.
    { files: ["book/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
    // The tests run in Node.js, and send functions to run in the page.
    { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
