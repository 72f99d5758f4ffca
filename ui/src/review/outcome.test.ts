import { expect, test } from "vitest";
import type { ProposalState, ProposalView, RowStatus } from "../lib/bindings";
import { noticeOf, outcomeOf } from "./outcome";
import { leftInPlace } from "./status";

const view = (state: ProposalState, statuses: RowStatus[], code?: string, origin = "agent") =>
  ({
    summary: { state, origin: { kind: origin } },
    statuses,
    undoneRows: [] as number[],
    cause: code ? { code, message: "Why.", hint: "Next." } : null,
  }) as ProposalView;

test("the outcome names each way that rows ended", () => {
  expect(outcomeOf(view("applied", ["verified", "unchanged"]))).toBe(
    "1 change confirmed in Zotero",
  );
  expect(outcomeOf(view("partial", ["skipped", "differs", "failed", "failed"]))).toBe(
    "1 change stored differently · 2 failed · 1 not sent",
  );
});

test("rows that were undone since are counted as such", () => {
  const applied = view("applied", ["verified", "verified"]);
  expect(outcomeOf({ ...applied, undoneRows: [0, 1] })).toBe("2 changes undone");
});

test("an operation that Zotero took is not called unconfirmed", () => {
  expect(outcomeOf(view("applied", ["unconfirmed"]))).not.toContain("not confirmed");
  expect(outcomeOf(view("partial", ["unconfirmed"]))).toBe("1 change not confirmed");
});

test("only a failure is red, and a doubt keeps the remedy for its cause", () => {
  expect(noticeOf(view("applied", []))).toBeUndefined();
  expect(noticeOf(view("partial", [], "denied"))?.tone).toBe("bad");
  expect(noticeOf(view("partial", [], "stopped"))?.tone).toBe("neutral");
  expect(noticeOf(view("uncertain", []))?.tone).toBe("warn");
  expect(noticeOf(view("uncertain", [], "offline"))).toMatchObject({ tone: "warn", hint: "Next." });
});

test("blocked rows are changes left in place only on an undo", () => {
  const statuses: RowStatus[] = ["blocked", "open", "blocked"];
  expect(leftInPlace(view("pending", statuses, undefined, "undo"))).toBe(2);
  expect(leftInPlace(view("pending", statuses))).toBe(0);
});
