// The diff as a flat list of lines, which is what a virtual list can draw.

import type { Block } from "../lib/bindings";

interface Outlined {
  id: string;
  outline: Block[];
  troubled: ReadonlySet<number>;
}

interface InBlock<R> {
  key: string;
  review: R;
  block: Block;
  /** The key of the block's head. */
  head: string;
  /** The row that the line draws, or takes its card from. */
  row: number;
  /** It closes the block's border. */
  last: boolean;
}

/**
 * A card is a `head` and its `row`s. A folded block is a `head`, one `sample` of the change, the
 * `members` switch, and a `member` for each item while that is on. While it is off, the members
 * that went wrong stand above it, so that no failure is hidden.
 */
export type BlockLine<R> = InBlock<R> & { kind: "head" | "row" | "sample" | "members" | "member" };
export type Line<R> = BlockLine<R> | { kind: "header"; key: string; review: R };

/** `flipped` holds the keys of collapsed heads and of `members` switches that are on. */
export function linesOf<R extends Outlined>(reviews: R[], flipped: ReadonlySet<string>): Line<R>[] {
  const lines: Line<R>[] = [];
  for (const review of reviews) {
    lines.push({ kind: "header", key: review.id, review });
    for (const block of review.outline) addBlock(lines, review, block, flipped);
  }
  return lines;
}

function addBlock<R extends Outlined>(
  lines: Line<R>[],
  review: R,
  block: Block,
  flipped: ReadonlySet<string>,
): void {
  const [first] = block.rows;
  if (first === undefined) return;
  const keyOf = (kind: BlockLine<R>["kind"], row: number) => `${review.id}/${kind}/${row}`;
  const head = keyOf("head", first);
  const add = (kind: BlockLine<R>["kind"], row: number) => {
    const line = { kind, key: keyOf(kind, row), review, block, head, row, last: false };
    lines.push(line);
    return line;
  };

  let latest = add("head", first);
  if (!flipped.has(head)) {
    if (block.folded) {
      add("sample", first);
      if (!flipped.has(keyOf("members", first))) {
        for (const row of block.rows) if (review.troubled.has(row)) add("member", row);
      }
      latest = add("members", first);
    }
    if (!block.folded || flipped.has(latest.key)) {
      for (const row of block.rows) latest = add(block.folded ? "member" : "row", row);
    }
  }
  latest.last = true;
}

/** The rows that a tick on this line stands for. */
export function rowsOf<R>(line: BlockLine<R>): number[] {
  return line.kind === "row" || line.kind === "member" ? [line.row] : line.block.rows;
}

/** The index of the nearest line of one of `kinds` beyond `from`, or -1. */
export function seek<R>(
  lines: Line<R>[],
  from: number,
  by: 1 | -1,
  kinds: Line<R>["kind"][],
): number {
  for (let at = from + by, line = lines[at]; line; at += by, line = lines[at]) {
    if (kinds.includes(line.kind)) return at;
  }
  return -1;
}
