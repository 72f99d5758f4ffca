// What the buttons and keys of the decision bar do, and the guard that stands before them.

import { app } from "../frame/app.svelte";
import { inbox } from "../inbox/queue.svelte";
import { ask, quietly } from "../lib/desk";
import { Activity } from "../lib/notices.svelte";
import type { LoadedReview } from "./review.svelte";

/** Nobody has read a card this soon after it appeared: the key or click was meant for another. */
const GUARD_MS = 400;

export class Decision extends Activity {
  /** For the page to show. A busy machine runs timers late, so `make` asks the clock instead. */
  armed = $state(false);
  #shownAt = Infinity;

  /** Create it while a component initialises. */
  constructor(private readonly reviews: () => LoadedReview[]) {
    super();
    const shown = $derived(
      reviews()
        .map(({ id, surprises }) => `${id}:${surprises}`)
        .join(),
    );
    $effect.pre(() => {
      void shown;
      this.#shownAt = performance.now();
      this.armed = false;
      const timer = setTimeout(() => (this.armed = true), GUARD_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Carries out a decision, unless the card is too new. The bar is busy until the outcome shows. */
  make(send: () => Promise<unknown>): void {
    if (!this.armed && performance.now() - this.#shownAt < GUARD_MS) return;
    const reviews = this.reviews();
    void this.run(async () => {
      try {
        await send();
      } finally {
        await Promise.all([app.reload(), ...reviews.map((review) => review.reload())]);
      }
    });
  }

  /** Opens the proposal that an undo or a second offer makes. Nothing is written yet. */
  propose(send: () => Promise<string>): void {
    void this.run(async () => inbox.show(await send()));
  }
}

export async function apply(reviews: LoadedReview[]): Promise<void> {
  const proposals = await Promise.all(reviews.map((review) => review.reviewed(review.view)));
  await quietly(ask("Apply", { proposals }));
}

export async function reject(reviews: LoadedReview[]): Promise<void> {
  for (const { id, feedback } of reviews) {
    await ask("Reject", { id, feedback: feedback.trim() || null });
  }
}
