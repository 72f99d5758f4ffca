import { expect, test } from "vitest";
import type { RowView } from "../lib/bindings";
import { RowCache } from "./row-cache";

function recorded() {
  const requests: number[][] = [];
  const cache = new RowCache(
    async (ids) => {
      requests.push(ids);
      return ids.map((id) => ({ id, label: `fetch ${requests.length}` }) as RowView);
    },
    expect.unreachable as () => never,
  );
  return { cache, requests };
}

test("rows in view are fetched together, within the desk's limit", async () => {
  const { cache, requests } = recorded();
  for (let id = 0; id < 250; id += 1) cache.watch(id);
  await cache.refresh();
  expect(requests.map((ids) => ids.length)).toEqual([200, 50]);
});

test("a refresh fetches what is in view, and forgets the rest", async () => {
  const { cache, requests } = recorded();
  await cache.load([1, 2]);
  cache.watch(1)();
  cache.watch(2);
  cache.watch(2)();
  await cache.refresh();
  expect(requests).toEqual([[1, 2], [2]]);
  expect([cache.get(1), cache.get(2)?.label]).toEqual([undefined, "fetch 2"]);
});

test("a row that was on its way during a refresh is fetched again", async () => {
  const { cache } = recorded();
  await Promise.all([cache.load([7]), cache.refresh()]);
  cache.watch(7);
  await expect.poll(() => cache.get(7)?.label).toBe("fetch 2");
});

test("rows that are expected are not fetched again as they come into view", async () => {
  const { cache, requests } = recorded();
  cache.expect([1, 2, 3]);
  await expect.poll(() => cache.get(3)).toBeDefined();
  cache.watch(2);
  cache.expect([2, 3, 4]);
  await expect.poll(() => cache.get(4)).toBeDefined();
  expect(requests).toEqual([[1, 2, 3], [4]]);
});

test("a row that has not changed stays the same object", async () => {
  const cache = new RowCache(async (ids) => ids.map((id) => ({ id })), expect.unreachable);
  cache.watch(1);
  await cache.refresh();
  const before = cache.get(1);
  await cache.refresh();
  expect(cache.get(1)).toBe(before);
});
