import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";

const folder = new URL("../../xpi/locale/", import.meta.url);

function namesIn(locale) {
  const text = readFileSync(new URL(`${locale}/carrel-bridge.ftl`, folder), "utf8");
  return new Set(text.match(/^[\w-]+(?= =)|\$\w+/gm));
}

test("every language has the same messages and variables", () => {
  const locales = readdirSync(folder);
  assert.deepEqual(locales, ["en-US", "ja-JP", "zh-CN"]);
  for (const locale of locales) assert.deepEqual(namesIn(locale), namesIn("en-US"));
});
