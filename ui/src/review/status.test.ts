import { expect, test } from "vitest";
import { statusOf } from "./status";

const tally = (verified: number, unconfirmed: number, declined = 0) => ({
  items: 1,
  added: 1,
  changed: 1,
  removed: 1,
  verified,
  unconfirmed,
  declined,
});
const progress = {
  queued: false,
  call: 1,
  calls: 2,
  current: "Title of a paper",
  stopping: false,
  unprompted: false,
};

test("only a full read-back is called verified", () => {
  expect(statusOf({ state: "applied", undone: "no", tally: tally(3, 0) }, null, true)).toBe(
    "verified",
  );
  expect(statusOf({ state: "applied", undone: "no", tally: tally(0, 1) }, null, true)).toBe(
    "accepted",
  );
  expect(statusOf({ state: "partial", undone: "no", tally: tally(2, 1) }, null, true)).toBe(
    "unconfirmed",
  );
  expect(statusOf({ state: "partial", undone: "no", tally: tally(1, 1) }, null, true)).toBe(
    "partial",
  );
  expect(statusOf({ state: "partial", undone: "no", tally: tally(2, 0, 1) }, null, true)).toBe(
    "chosen",
  );
  expect(statusOf({ state: "partial", undone: "no", tally: tally(1, 0, 1) }, null, true)).toBe(
    "partial",
  );
  expect(statusOf({ state: "partial", undone: "no", tally: tally(0, 0) }, null, true)).toBe(
    "differs",
  );
});

test("it waits for Zotero behind a prompt or another write", () => {
  const applying = { state: "applying", undone: "no", tally: tally(0, 0) } as const;
  expect(statusOf(applying, progress, true)).toBe("waiting");
  expect(statusOf(applying, progress, false)).toBe("applying");
  expect(statusOf(applying, { ...progress, queued: true }, false)).toBe("waiting");
});

test("what was undone is no longer called verified", () => {
  const applied = { state: "applied", tally: tally(3, 0) } as const;
  expect(statusOf({ ...applied, undone: "wholly" }, null, true)).toBe("undone");
  expect(statusOf({ ...applied, undone: "partly" }, null, true)).toBe("partly-undone");
});

test("only the researcher's own undo is cancelled", () => {
  const undo = { state: "rejected", origin: { kind: "undo", of: [] } };
  expect(statusOf({ ...undo, hasAgent: false }, null, true)).toBe("cancelled");
  expect(statusOf({ ...undo, hasAgent: true }, null, true)).toBe("rejected");
  expect(statusOf({ ...undo, origin: { kind: "agent" }, hasAgent: false }, null, true)).toBe(
    "rejected",
  );
});
