import js from "@eslint/js";
import typescript from "typescript-eslint";

// The type checker knows the browser's globals, so it reports undefined names instead.
export default [js.configs.recommended, ...typescript.configs.strict, { rules: { "no-undef": "off" } }];
