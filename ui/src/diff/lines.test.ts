import { expect, test } from "vitest";
import type { Block, Kind } from "../lib/bindings";
import { linesOf, rowsOf, seek, type Outlined } from "./lines";

function proposal(outline: Block[], more: Partial<Outlined> = {}): Outlined {
  const groupOf = (row: number) =>
    outline.find(({ group, rows }) => group !== undefined && rows.includes(row));
  return { id: "p", pending: true, urgent: new Set(), kinds: [], outline, groupOf, ...more };
}

const blocks = [
  { folded: false, rows: [0, 3] },
  { folded: true, rows: [1, 2] },
];
const small = proposal(blocks);
const kind = (key: string, rows: number[], removes = false) => ({ key, rows, removes }) as Kind;
const large = proposal(blocks, {
  kinds: [kind("a", [0, 3]), kind("b", [1, 2])],
  urgent: new Set([3, 1]),
});

const viewed = (review: Outlined, only?: number[]) => ({
  review,
  only: only && new Set(only),
  asCards: !review.kinds.length,
  hasTools: false,
});
const lines = (review: Outlined, flipped: string[] = [], only?: number[]) =>
  linesOf([viewed(review, only)], new Set(flipped)).filter((line) => "row" in line);
const draw = (...given: Parameters<typeof lines>) =>
  lines(...given)
    .map(({ kind, row, last }) => {
      const own = ["row", "member", "cell"].includes(kind);
      return `${kind}${own ? row : ""}${last ? "." : ""}`;
    })
    .join(" ");

test("cards start open, and folded blocks start without their members", () => {
  expect(draw(small)).toBe("head row0 row3. head sample members.");
  expect(draw(small, ["p/members/1"])).toBe("head row0 row3. head sample members member1 member2.");
});

test("a collapsed block is its head alone", () => {
  expect(draw(small, ["p/head/0", "p/head/1", "p/members/1"])).toBe("head. head.");
});

test("a member that went wrong shows while its block is folded, and never twice", () => {
  const ended = proposal(blocks, { pending: false, urgent: new Set([2]) });
  expect(draw(ended)).toContain("sample member2 members.");
  expect(draw(ended, ["p/members/1"])).toContain("sample members member1 member2.");
});

test("every line of a group ticks all of it, and a long one shows only its flagged rows", () => {
  const group = (n: number) => [{ folded: false, group: 0, rows: [...Array(n).keys()] }];
  expect(lines(proposal(group(2))).map(rowsOf)).toEqual(Array(3).fill([0, 1]));
  expect(draw(proposal(group(20), { urgent: new Set([7]) }))).toBe("head row7 members.");
});

test("a summary opens on its kinds and its flagged rows, each of which opens in place", () => {
  expect(draw(large)).toBe("kind kind. urgent cell3 cell1.");
  expect(draw(large, ["p/kind/b", "p/urgent/3"])).toBe(
    "kind kind cell1 cell2. urgent head row3 cell1.",
  );
});

test("many kinds make room for the flagged rows, but never one that removes", () => {
  const kinds = (removes: boolean) => [...Array(9).keys()].map((n) => kind(`${n}`, [n], removes));
  const urgent = new Set([0]);
  const cut = lines(proposal([], { kinds: kinds(false), urgent }));
  expect(cut.filter((line) => line.kind === "more").map(rowsOf)).toEqual([[5, 6, 7, 8]]);
  expect(draw(proposal([], { kinds: kinds(true), urgent }))).not.toContain("more");
});

test("a search shows its rows at once, and a tick then stands for them alone", () => {
  expect(draw(large, [], [2])).toBe("kind cell2.");
  expect(draw(small, [], [2])).toBe("head sample members member2.");
  expect(lines(large, [], [2]).map(rowsOf)).toEqual([[2], [2]]);
});

test("keys stay distinct across stacked proposals, and seeking crosses between them", () => {
  const all = linesOf([viewed(large), viewed({ ...small, id: "q" })], new Set(["p/kind/a"]));
  expect(new Set(all.map(({ key }) => key)).size).toBe(all.length);
  expect(all[seek(all, 1, 1, (line) => line.kind === "head")]?.key).toBe("q/head/0");
  expect(all[seek(all, 0, 1, (line) => line.urgent)]?.key).toBe("p/urgent/3");
  expect(seek(all, 1, -1, () => true)).toBe(-1);
});
