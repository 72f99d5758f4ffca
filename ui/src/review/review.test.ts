import { expect, test, vi } from "vitest";
import type { ProposalView } from "../lib/bindings";
import { Review } from "./review.svelte";

const ask = vi.hoisted(() => vi.fn());
vi.mock("../lib/desk", () => ({ ask, asFailure: (thrown: unknown) => thrown }));

const refusal = { code: "refused", message: "No.", hint: "" };
const view = (revision: number, ticked = [true, true]) =>
  ({
    summary: { state: "pending" },
    revision,
    outline: null,
    plan: { withBridge: true },
    statuses: ["open", "open"],
    ticked,
  }) as unknown as ProposalView;

async function opened() {
  const review = new Review("p");
  const shown = view(1);
  ask.mockReset().mockResolvedValueOnce(shown);
  await review.reload();
  return { review, shown };
}

test("ticks show at once, and Apply quotes the revision that saves the last of them", async () => {
  const { review, shown } = await opened();
  ask.mockResolvedValueOnce(view(2, [false, true])).mockResolvedValueOnce(view(3, [false, false]));
  review.toggle([0]);
  review.toggle([1]);
  expect(review.ticked).toEqual([false, false]);
  expect(await review.reviewed(shown)).toEqual({ id: "p", revision: 3, withBridge: true });
  expect(review.surprises).toBe(1);
});

test("a revision that arrives after the key press is not quoted", async () => {
  const { review, shown } = await opened();
  ask.mockResolvedValueOnce(view(2));
  const [, reviewed] = await Promise.all([review.reload(), review.reviewed(shown)]);
  expect([reviewed.revision, review.surprises]).toEqual([1, 2]);
});

test("a refused tick is taken back, and stops Apply", async () => {
  const { review, shown } = await opened();
  ask.mockRejectedValueOnce(refusal);
  review.toggle([0]);
  await expect(review.reviewed(shown)).rejects.toBe(refusal);
  expect(review.ticked).toEqual([true, true]);
});

test("Apply saves a draft first, and a refused one is kept", async () => {
  const { review, shown } = await opened();
  review.drafts.set(1, "typed");
  ask.mockRejectedValueOnce(refusal);
  await expect(review.reviewed(shown)).rejects.toBe(refusal);
  expect([review.drafts.get(1), review.refusals.get(1)]).toEqual(["typed", refusal]);

  ask.mockResolvedValueOnce(view(2));
  expect((await review.reviewed(shown)).revision).toBe(2);
  expect(ask).toHaveBeenLastCalledWith("Edit", { id: "p", rows: [1], value: "typed" });
  expect(review.drafts.size).toBe(0);
});

test("each decision carries its own note, and a reopened proposal starts without one", async () => {
  const { review, shown } = await opened();
  review.typeNote(" Wrong year ");
  expect((await review.reviewed(shown)).feedback).toBe("Wrong year");

  const rejected = { ...view(1), summary: { state: "rejected" }, feedback: "Wrong year" };
  ask.mockResolvedValueOnce(rejected).mockResolvedValueOnce({ ...view(2), feedback: null });
  await review.reload();
  await review.reload();
  expect((await review.reviewed(shown)).feedback).toBeUndefined();
});

test("a draft for many rows is saved to all of them at once", async () => {
  const { review, shown } = await opened();
  review.drafts.set(0, "bog");
  review.alongWith.set(0, [0, 1]);
  ask.mockResolvedValueOnce(view(2));
  await review.reviewed(shown);
  expect(ask).toHaveBeenLastCalledWith("Edit", { id: "p", rows: [0, 1], value: "bog" });
});

test("statuses that the desk leaves out are the ones that it sent before", async () => {
  const { review, shown } = await opened();
  ask.mockResolvedValueOnce({ ...view(2, [false, true]), statuses: [] });
  review.toggle([0]);
  await review.reviewed(shown);
  expect([review.open(), review.tickedCount]).toEqual([[0, 1], 1]);
});
