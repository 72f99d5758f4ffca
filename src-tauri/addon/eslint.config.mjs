import js from "@eslint/js";

const globals = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  // A plan is data, never code.
  { rules: { eqeqeq: "error", "no-eval": "error", "no-new-func": "error" } },
  {
    files: ["xpi/**/*.js"],
    languageOptions: {
      sourceType: "commonjs",
      globals: {
        ...globals("crypto TextDecoder TextEncoder"),
        ...globals("setTimeout clearTimeout setInterval clearInterval"),
        ...globals("Zotero Services IOUtils PathUtils ChromeUtils ChromeWorker Localization Cc Ci"),
      },
    },
  },
  {
    files: ["xpi/bootstrap.js"],
    languageOptions: { sourceType: "script", globals: globals("ADDON_DISABLE ADDON_UNINSTALL") },
  },
  {
    files: ["xpi/read/engine.js"],
    languageOptions: { sourceType: "script", globals: globals("self importScripts CSL") },
  },
  { files: ["tests/researcher.js"], languageOptions: { sourceType: "script" } },
  { files: ["tests/**"], languageOptions: { globals: globals("structuredClone Buffer URL") } },
];
