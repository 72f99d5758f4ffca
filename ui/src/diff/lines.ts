// The diff as a flat list of lines, which is what a virtual list can draw.

import type { Block, Kind } from "../lib/bindings";
import { sum } from "../lib/list";

export interface Outlined {
  id: string;
  pending: boolean;
  outline: Block[];
  kinds: Kind[];
  /** The rows that are flagged while it is pending, and then those that went wrong. */
  urgent: ReadonlySet<number>;
  groupOf(row: number): Block | undefined;
}

/** How one proposal is being looked at. */
export interface Viewed<R> {
  review: R;
  /** All other rows are left out. */
  only: ReadonlySet<number> | undefined;
  asCards: boolean;
  hasTools: boolean;
}

/** A longer group starts with its rows folded away. */
const SHORT_GROUP = 8;
/** A summary of no more lines than this starts with its kinds open. */
const SHORT_TABLE = 12;
/** No more kinds than this stand between the top and the urgent rows, unless they remove. */
const FIRST_KINDS = 5;

interface Stop<R> {
  key: string;
  review: R;
  /** The row that the line draws, or takes its card from. */
  row: number;
  /** It closes a border. */
  last: boolean;
  /** What it unfolds is shown. */
  open: boolean;
  /** The keys for urgent rows stop here. */
  urgent: boolean;
}

/**
 * A card or a group is a `head` and its `row`s. A folded block is a `head`, one `sample` of the
 * change, the `members` switch, and a `member` for each item while that is on. A long group has the
 * switch too, as has one whose `picture` stands for its rows. While it is off, urgent rows stand above it, so that none is hidden.
 */
export interface BlockLine<R> extends Stop<R> {
  kind: "head" | "picture" | "row" | "sample" | "members" | "member";
  block: Block;
  /** The key of the block's head. */
  head: string;
}

/** A summary is `kind`s, then the `urgent` heading. Each stands over `cell`s, which open into cards. */
export type TableLine<R> = Stop<R> &
  (
    | { kind: "kind"; of: Kind; rows: number[] }
    | { kind: "more"; rows: number[]; kinds: number }
    | { kind: "urgent"; rows: number[] }
    | { kind: "cell"; labelled: boolean }
  );

export type RowsLine<R> = BlockLine<R> | TableLine<R>;
export type Line<R> = RowsLine<R> | { kind: "header" | "tools"; key: string; review: R };

/** `flipped` holds the keys of the lines that were opened or closed against how they start. */
export function linesOf<R extends Outlined>(
  all: Viewed<R>[],
  flipped: ReadonlySet<string>,
): Line<R>[] {
  const lines: Line<R>[] = [];
  for (const viewed of all) {
    const { review, hasTools, asCards } = viewed;
    lines.push({ kind: "header", key: review.id, review });
    if (hasTools) lines.push({ kind: "tools", key: `${review.id}/tools`, review });
    const writer = new Writer(lines, viewed, flipped);
    if (asCards) writer.cards();
    else writer.summary();
  }
  return lines;
}

class Writer<R extends Outlined> {
  readonly review: R;
  readonly only: ReadonlySet<number> | undefined;
  readonly urgent: ReadonlySet<number>;
  /** What is open while rows are left out is kept apart, since then more starts open. */
  readonly scope: string;

  constructor(
    readonly lines: Line<R>[],
    { review, only }: Viewed<R>,
    readonly flipped: ReadonlySet<string>,
  ) {
    [this.review, this.only, this.urgent] = [review, only, review.urgent];
    this.scope = only ? `${review.id}/only` : review.id;
  }

  cards(): void {
    const { only } = this;
    for (const whole of this.review.outline) {
      const block = only ? { ...whole, rows: whole.rows.filter((row) => only.has(row)) } : whole;
      const [first] = block.rows;
      if (first === undefined) continue;
      const head = `${this.scope}/head/${first}`;
      this.block(this.scope, head, block, !this.flipped.has(head));
      this.close();
    }
  }

  summary(): void {
    const urgent = this.only ? [] : this.onePerGroup([...this.urgent]);
    const kinds = this.review.kinds
      .map((of) => ({ of, rows: this.only ? of.rows.filter(this.matches) : of.rows }))
      .filter(({ rows }) => rows.length);
    const isShort = sum(kinds, ({ rows }) => rows.length) <= SHORT_TABLE;
    const startsOpen = !!this.only || (!urgent.length && (isShort || kinds.length < 2));
    const more = `${this.scope}/more`;
    const first = Math.max(FIRST_KINDS, kinds.filter(({ of }) => of.removes).length);
    const isCut = urgent.length && kinds.length > first + 1 && !this.flipped.has(more);
    const rest = isCut ? kinds.splice(first) : [];

    for (const { of, rows } of kinds) {
      const key = `${this.scope}/kind/${of.key}`;
      const open = this.flipped.has(key) !== startsOpen;
      this.lines.push({ ...this.stop(key, rows, open), kind: "kind", of, rows });
      if (open) this.cells(key, rows, false);
    }
    if (rest.length) {
      const rows = rest.flatMap(({ rows }) => rows);
      this.lines.push({ ...this.stop(more, rows, false), kind: "more", rows, kinds: rest.length });
    }
    this.close();

    if (!urgent.length) return;
    const key = `${this.scope}/urgent`;
    const open = !this.flipped.has(key);
    this.lines.push({ ...this.stop(key, urgent, open), kind: "urgent", rows: urgent });
    if (open) this.cells(key, urgent, true);
    this.close();
  }

  private readonly matches = (row: number) =>
    (this.review.groupOf(row)?.rows ?? [row]).some((one) => this.only?.has(one));

  private onePerGroup(rows: number[]): number[] {
    const seen = new Set<Block>();
    return rows.filter((row) => {
      const group = this.review.groupOf(row);
      return !group || (!seen.has(group) && seen.add(group));
    });
  }

  private stop(key: string, [row = 0]: number[], open: boolean): Stop<R> {
    return { key, review: this.review, row, last: false, open, urgent: false };
  }

  private cells(scope: string, rows: number[], labelled: boolean): void {
    const { review, lines, flipped } = this;
    for (const row of rows) {
      const key = `${scope}/${row}`;
      if (flipped.has(key)) {
        this.block(key, key, review.groupOf(row) ?? { folded: false, rows: [row] }, true);
        continue;
      }
      const urgent = labelled || (!!this.only && this.urgent.has(row));
      lines.push({ kind: "cell", key, review, row, last: false, open: false, urgent, labelled });
    }
  }

  private block(scope: string, head: string, block: Block, open: boolean): void {
    const { review, lines } = this;
    const [first = 0] = block.rows;
    const add = (kind: BlockLine<R>["kind"], row: number, open = false, urgent = false) => {
      const key = kind === "head" ? head : `${scope}/${kind}/${row}`;
      lines.push({ kind, key, review, block, head, row, last: false, open, urgent });
    };
    const urgent = block.rows.filter((row) => this.urgent.has(row));
    add("head", first, open, !open && urgent.length > 0);
    if (!open) return;

    const own = block.folded ? "member" : "row";
    // The sample shows a warning that all members share.
    const allAlike = block.folded && review.pending && urgent.length === block.rows.length;
    // So does a picture for the rows of its group.
    const pictured = !!block.pictured && block.rows.length === review.groupOf(first)?.rows.length;
    const isTold = allAlike || (pictured && review.pending);
    if (pictured) add("picture", first, false, isTold && urgent.length > 0);
    if (block.folded) add("sample", first, false, allAlike);
    if (
      block.folded ||
      pictured ||
      (block.group !== undefined && block.rows.length > SHORT_GROUP)
    ) {
      const on = this.flipped.has(`${scope}/members/${first}`) !== !!this.only;
      if (!on && !isTold) for (const row of urgent) add(own, row, false, true);
      add("members", first, on);
      if (!on) return;
    }
    for (const row of block.rows) add(own, row, false, !allAlike && this.urgent.has(row));
  }

  private close(): void {
    const line = this.lines.at(-1);
    if (line && "last" in line) line.last = true;
  }
}

/** The rows that a tick on this line stands for. */
export function rowsOf<R>(line: RowsLine<R>): number[] {
  if ("rows" in line) return line.rows;
  if (line.kind === "cell") return [line.row];
  const isOwn = (line.kind === "row" || line.kind === "member") && line.block.group === undefined;
  return isOwn ? [line.row] : line.block.rows;
}

/** The index of the nearest line beyond `from` that passes `test`, or -1. */
export function seek<R>(
  lines: Line<R>[],
  from: number,
  by: 1 | -1,
  test: (line: RowsLine<R>) => boolean,
): number {
  for (let at = from + by, line = lines[at]; line; at += by, line = lines[at]) {
    if ("row" in line && test(line)) return at;
  }
  return -1;
}
