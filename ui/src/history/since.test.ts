import { expect, test } from "vitest";
import { fromLocal, startOf, toLocal, type Period } from "./since";

test("periods start on the local clock", () => {
  const now = Date.parse("2027-01-02T00:20:45");
  const start = (period: Period, from?: string) => toLocal(startOf(period, now, from));
  expect(start("hour")).toBe("2027-01-01T23:20");
  expect(start("today")).toBe("2027-01-02T00:00");
  expect(start("week")).toBe("2026-12-26T00:20");
  expect(start("chosen", new Date("2026-07-01T09:15:59").toISOString())).toBe("2026-07-01T09:15");
});

test("a time that is half typed is none", () => {
  expect([fromLocal(""), fromLocal("0020-01-01T00:00")]).toEqual([undefined, undefined]);
  expect(toLocal(fromLocal("2026-07-01T09:15") ?? "")).toBe("2026-07-01T09:15");
});
