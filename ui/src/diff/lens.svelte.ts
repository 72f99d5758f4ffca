// Which rows of a proposal a pane shows, and in what form.

import { ask } from "../lib/desk";
import { report } from "../lib/notices.svelte";
import { coalesce } from "../lib/schedule";
import type { LoadedReview } from "../review/review.svelte";
import type { Viewed } from "./lines";

/** This many rows are taken in without a search, and are best read as cards. */
const FEW = 10;

export class Lens implements Viewed<LoadedReview> {
  query = $state("");
  /** Rows that something else has pointed at, such as a hit in History. */
  pointed = $state.raw<number[]>();
  wantsCards = $state(false);
  #found = $state.raw<number[]>();

  readonly only: ReadonlySet<number> | undefined;
  readonly asCards: boolean;
  readonly hasTools: boolean;

  constructor(readonly review: LoadedReview) {
    this.only = $derived(setOf(this.#found ?? this.pointed));
    this.asCards = $derived(
      this.wantsCards || !review.kinds.length || (this.pointed?.length ?? Infinity) <= FEW,
    );
    this.hasTools = $derived(
      !!this.only || review.kinds.length > 0 || review.view.statuses.length > FEW,
    );
  }

  search(query: string): void {
    [this.query, this.pointed] = [query, undefined];
    void this.#find();
  }

  /** Without `rows`, or with all of them, nothing is left out. */
  pointAt(rows?: number[]): void {
    const some = rows?.length && rows.length < this.review.view.statuses.length;
    [this.query, this.#found, this.pointed] = ["", undefined, some ? rows : undefined];
  }

  readonly #find = coalesce(async () => {
    const text = this.query;
    try {
      const found = text.trim() ? await ask("FindRows", { id: this.review.id, text }) : undefined;
      if (text === this.query) this.#found = found;
    } catch (thrown) {
      report(thrown);
    }
  });
}

const setOf = (rows: number[] | undefined): ReadonlySet<number> | undefined =>
  rows && new Set(rows);
