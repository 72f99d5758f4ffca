import { expect, test } from "vitest";
import { coalesce } from "./schedule";

test("calls during a run share one later run", async () => {
  let runs = 0;
  let during: Promise<void>[] = [];
  const job: () => Promise<void> = coalesce(async () => {
    runs += 1;
    if (runs === 1) during = [job(), job(), job()];
  });
  await Promise.all([job(), job()]);
  await Promise.all(during);
  expect(runs).toBe(2);
});

test("a failed run does not stop the next", async () => {
  let runs = 0;
  const job = coalesce(async () => {
    if ((runs += 1) === 1) throw new Error("first");
  });
  await expect(job()).rejects.toThrow("first");
  await expect(job()).resolves.toBeUndefined();
});
