import { expect, test } from "vitest";
import { byDay } from "./days";

test("entries group by local day, across the end of a year", () => {
  const times = ["2027-01-01T00:05", "2026-12-31T23:55", "2026-12-31T00:00", "2026-12-30T23:59"];
  const entries = times.map((local) => ({ at: new Date(local).toISOString() }));
  const days = byDay(entries, Date.parse("2027-01-01T00:10"));
  expect(days.map(({ title, entries }) => [title, entries.length])).toEqual([
    ["Today", 1],
    ["Yesterday", 2],
    ["Wednesday, December 30, 2026", 1],
  ]);
});
