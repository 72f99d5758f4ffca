import { expect, test } from "vitest";
import { isPlain, reveal } from "./reveal";

const draw = (text: string, changed: boolean) =>
  reveal(text, changed)
    .map(({ text, sign }) => (sign ? `<${sign === "invisible" ? text : sign}>` : text))
    .join("");

test.each([
  ["soil\u200bcarbon", "soil<U+200B>carbon"],
  ["a\u202eb", "a<U+202E>b"],
  ["a\u{e0041}b", "a<U+E0041>b"],
  ["a\u3164b\u0000", "a<U+3164>b<U+0000>"],
])("case %# is revealed even where it has not changed", (text, drawn) => {
  expect(draw(text, false)).toBe(drawn);
});

test.each(["two  spaces\n", "می\u200cخواهم", "👩\u200d🔬", "苔藓𠮷🌱", "Oui\u00a0!"])(
  "ordinary writing is left alone: %s",
  (text) => expect(reveal(text, false)).toEqual([{ text }]),
);

test.each([
  ["new words here", "new words here"],
  [" ", "<space>"],
  ["a  b ", "a<space><space>b<space>"],
  ["a\tb\n", "a<tab>b<newline>"],
  ["a\u00a0b", "a<U+00A0>b"],
])("changed whitespace in %j shows where it could be missed", (text, drawn) => {
  expect(draw(text, true)).toBe(drawn);
});

test("the space that comes with a new word has no sign, unless it doubles one or stands alone", () => {
  const signs = (text: string, after: string) =>
    reveal(text, true, ["in ", after]).filter(({ sign }) => sign).length;
  expect([signs("upland ", "soil"), signs(" upland", ""), signs("upland ", "")]).toEqual([0, 1, 1]);
  expect(reveal(" ", true, ["top", "soil"])[0]?.sign).toBe("space");
});

test("plain text is text in which nothing gets a sign", () => {
  const letters = ["", "a", "~", " ", "\t", "\n", "\u007f", "\u00a0", "\u200b"];
  const longer = (texts: string[]) => texts.flatMap((text) => letters.map((it) => text + it));
  for (const text of longer(longer(longer(letters)))) {
    for (const changed of [false, true]) {
      if (isPlain(text, changed)) expect(draw(text, changed)).toBe(text);
    }
  }
  expect([isPlain("Soil carbon", true), isPlain(" carbon ", false)]).toEqual([true, true]);
});
