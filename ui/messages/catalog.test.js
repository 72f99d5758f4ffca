import { expect, test } from "vitest";
import { languages, messages } from "./catalog.js";

const english = messages("en");
const ids = english.map(({ id }) => id);
const lines = (all) => all.map(({ id, variables }) => `${id}(${variables})`).sort();

const sources = import.meta.glob(["../src/**/*.{ts,svelte}", "!**/*.{test,d}.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});
// Inside an attribute, Svelte code has single quotes.
const code = Object.values(sources).join("\n").replaceAll("'", '"');

test.each(languages.filter((language) => language !== "en"))(
  "%s has the English messages, with the same variables",
  (language) => expect(lines(messages(language))).toEqual(lines(english)),
);

test("no id is defined twice", () => {
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test("every message is used", () => {
  // An id such as `status-${status}` counts for each ending that the code names somewhere.
  const families = [...code.matchAll(/`([a-z-]+-)\$\{[^}]*\}([a-z-]*)/g)];
  const named = (ending) => new RegExp(`"${ending}"|\\b${ending}\\??:`).test(code);
  const used = (id) =>
    code.includes(`"${id}"`) ||
    families.some(
      ([, start, end]) =>
        id.startsWith(start) &&
        id.endsWith(end) &&
        named(id.slice(start.length, id.length - end.length)),
    );
  expect(ids.filter((id) => !used(id))).toEqual([]);
});
