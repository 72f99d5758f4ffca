import js from "@eslint/js";

const globals = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals("crypto", "TextEncoder") },
    // A plan's rows are data, never code.
    rules: { eqeqeq: "error", "no-eval": "error", "no-new-func": "error" },
  },
  { files: ["hook/**"], languageOptions: { globals: globals("IOUtils", "PathUtils") } },
  { files: ["tests/**"], languageOptions: { globals: globals("structuredClone", "URL") } },
];
