import assert from "node:assert/strict";
import test from "node:test";

import { tidy } from "../../xpi/read/tidy.js";

test("the syntax of a pasted text is mended, and its values stay", () => {
  const ris = "\ufeffTY  – BOOK\rTI  – Sol\u00a0: eau – air\0\rER  -";
  assert.equal(tidy(ris), "TY  - BOOK\nTI  - Sol\u00a0: eau – air\nER  - \n");
  assert.equal(tidy("TY  - BOOK\nTI  - A b".replaceAll(" ", "\u00a0")), "TY  - BOOK\nTI  - A b\n");
  const bibtex = "@book{a,\r\n\u00a0author\u00a0=\u00a0{A\u00a0and\u00a0B\u00a0C}}";
  assert.equal(tidy(bibtex), "@book{a,\n author = {A and B\u00a0C}}");
});

test("a name in CSL JSON keeps its particles and suffix", () => {
  const author = [
    { family: "Berg", "non-dropping-particle": "van der", given: "Piet" },
    { family: "Alembert", "non-dropping-particle": "d'", given: "Jean", "dropping-particle": "le" },
    { family: "King", given: "Mo", suffix: "Jr." },
  ];
  const [record] = JSON.parse(tidy(`\`\`\`json\n${JSON.stringify([{ author }])}\n\`\`\``));
  assert.deepEqual(
    record.author.map(({ family, given }) => `${family}|${given}`),
    ["van der Berg|Piet", "d'Alembert|Jean le", "King|Mo, Jr."],
  );
});

test("a refusal names its cause", () => {
  assert.throws(() => tidy(" \n"), /empty/);
  assert.throws(() => tidy('[{"type": "book",}]'), /not valid JSON/);
});
