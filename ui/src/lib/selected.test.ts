import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Selected } from "./selected.svelte";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** An id is the number of milliseconds that its answer takes. */
const selection = () =>
  new Selected((id) => new Promise((answer) => setTimeout(() => answer(`of ${id}`), Number(id))));

async function shownAfter(selected, milliseconds) {
  await vi.advanceTimersByTimeAsync(milliseconds);
  return [selected.shown?.id, selected.shown?.answer.value];
}

test("the last entry stays until a quick answer is in, and gives way to a slow one", async () => {
  const selected = selection();
  void selected.open("1");
  expect(await shownAfter(selected, 1)).toEqual(["1", "of 1"]);
  void selected.open("5");
  expect(await shownAfter(selected, 4)).toEqual(["1", "of 1"]);
  expect(await shownAfter(selected, 1)).toEqual(["5", "of 5"]);
  void selected.open("500");
  expect(await shownAfter(selected, 20)).toEqual(["500", undefined]);
  expect(await shownAfter(selected, 480)).toEqual(["500", "of 500"]);
});

test.each([
  ["2", "of 2"],
  [undefined, undefined],
])("a late answer does not replace the later choice of %s", async (id, value) => {
  const selected = selection();
  void selected.open("10");
  void selected.open(id);
  expect(await shownAfter(selected, 20)).toEqual([id, value]);
});
