// One `Review` for each proposal, whichever screen shows it.

import { untrack } from "svelte";
import { Review } from "./review.svelte";

const RECENT = 8;

const known = new Map<string, WeakRef<Review>>();
/** Holds on to the last few, so that going back is instant, and to all that have unsent typing. */
let held: Review[] = [];

export function reviewOf(id: string): Review {
  return untrack(() => {
    const review = known.get(id)?.deref() ?? open(id);
    held = [review, ...held.filter((other) => other !== review)].filter(
      (other, index) => index < RECENT || (other.pending && other.drafts.size),
    );
    return review;
  });
}

function open(id: string): Review {
  const review = new Review(id);
  known.set(id, new WeakRef(review));
  void review.reload();
  return review;
}

function* living(): Generator<Review> {
  for (const [id, reference] of known) {
    const review = reference.deref();
    if (review) yield review;
    else known.delete(id);
  }
}

/** What can be sent and undone depends on the connection, so its change makes every review stale. */
export function reloadReviews(): void {
  for (const review of living()) void review.reload();
}

/** Once an undo or a second offer has ended, earlier proposals read differently too. */
export async function followProposal(id: string): Promise<void> {
  const review = known.get(id)?.deref();
  await review?.reload();
  const summary = review?.view?.summary;
  if (!summary || summary.origin.kind === "agent") return;
  if (!["applied", "partial", "failed"].includes(summary.state)) return;
  for (const other of living()) if (other !== review && !other.pending) void other.reload();
}
