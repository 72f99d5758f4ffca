import { expect, test } from "vitest";
import { linesOf, rowsOf, seek } from "./lines";

const review = {
  id: "p",
  troubled: new Set<number>(),
  outline: [
    { folded: false, rows: [0, 3] },
    { folded: true, rows: [1, 2] },
  ],
};
const draw = (...flipped: string[]) =>
  linesOf([review], new Set(flipped))
    .map((line) => (line.kind !== "header" && line.last ? `${line.kind}.` : line.kind))
    .join(" ");

test("cards start open, and folded blocks start without their members", () => {
  expect(draw()).toBe("header head row row. head sample members.");
});

test("a collapsed block is its head alone", () => {
  expect(draw("p/head/0", "p/head/1", "p/members/1")).toBe("header head. head.");
});

test("with its members shown, each row has exactly one line of its own", () => {
  expect(draw("p/members/1")).toBe("header head row row. head sample members member member.");
  const own = linesOf([review], new Set(["p/members/1"])).flatMap((line) =>
    line.kind === "row" || line.kind === "member" ? rowsOf(line) : [],
  );
  expect(own).toEqual([0, 3, 1, 2]);
});

test("a member that went wrong shows while its block is folded, and never twice", () => {
  const members = (...flipped: string[]) =>
    linesOf([{ ...review, troubled: new Set([2]) }], new Set(flipped)).flatMap((line) =>
      line.kind === "member" ? [line.row] : [],
    );
  expect([members(), members("p/members/1")]).toEqual([[2], [1, 2]]);
});

test("keys stay distinct across stacked proposals, and seeking crosses between them", () => {
  const lines = linesOf([review, { ...review, id: "q" }], new Set());
  expect(new Set(lines.map(({ key }) => key)).size).toBe(lines.length);
  expect(lines[seek(lines, 4, 1, ["head"])]?.key).toBe("q/head/0");
  expect(seek(lines, 1, -1, ["head"])).toBe(-1);
});
