// The Inbox's queue and selection. They live here so that they outlast a visit to another screen.

import { app } from "../frame/app.svelte";
import type { ProposalSummary, ProposalView } from "../lib/bindings";
import { t } from "../lib/language";
import { announce } from "../lib/notices.svelte";
import { briefly } from "../lib/schedule";
import { matcher } from "../lib/search";
import type { Review } from "../review/review.svelte";
import { reviewOf } from "../review/reviews";
import { nextSelection } from "./selection";

/** How many finished proposals stay under "Just decided". History has them all. */
const FINISHED_KEPT = 12;

interface Decided {
  id: string;
  review: Review;
  /** Stands in until the review has loaded. */
  summary: ProposalSummary;
}

const idsOf = (list: { id: string }[]) => list.map(({ id }) => id);
const pendingOf = (open: ProposalSummary[]) => open.filter(({ state }) => state === "pending");

class Queue {
  pending = $state.raw<ProposalSummary[]>([]);
  /** Newest first. */
  decided = $state.raw<Decided[]>([]);
  /** Those that came back from "Just decided", such as after a denial in Zotero. */
  #returned = $state.raw<Decided[]>([]);
  selected = $state<string>();
  #filter = $state("");
  /** Fixed when the researcher asks for it, so that no arrival joins a decision unseen. */
  #stack = $state.raw<string[]>([]);

  get filter(): string {
    return this.#filter;
  }

  /** What the filter hides is never on screen, nor part of a decision. */
  set filter(text: string) {
    this.#filter = text;
    this.#stack = [];
    this.#keepSelectionListed();
  }

  get listedPending(): ProposalSummary[] {
    return this.#filtered(this.pending);
  }

  get listedDecided(): ProposalSummary[] {
    return this.#filtered(
      this.decided.map(({ review, summary }) => review.view?.summary ?? summary),
    );
  }

  /** Those that Zotero is still busy with, unless they are on screen. */
  get underway(): ProposalView[] {
    return this.decided.flatMap(({ id, review: { view } }) => {
      const isBusy = view?.summary.state === "applying" || view?.summary.state === "uncertain";
      return isBusy && !this.shown.includes(id) ? [view] : [];
    });
  }

  /** The proposals that the next decision is about. */
  get shown(): string[] {
    if (this.#stack.length) return this.#stack;
    return this.selected === undefined ? [] : [this.selected];
  }

  /** The pending proposals of the selected one's task, itself included. */
  get siblings(): string[] {
    const task = this.pending.find(({ id }) => id === this.selected)?.task;
    return idsOf(this.listedPending.filter((summary) => summary.task === task));
  }

  /** Whether the last attempt to apply this pending proposal wrote nothing. */
  wasNotApplied(id: string): boolean {
    return this.#returned.some((entry) => entry.id === id && entry.review.view?.cause);
  }

  select(id: string): void {
    this.selected = id;
    this.#stack = [];
  }

  toggleTogether(): void {
    this.#stack = this.#stack.length ? [] : this.siblings;
  }

  /** Brings the Inbox forward, on this proposal if one is named. */
  async show(id?: string): Promise<void> {
    if (id !== undefined) {
      const review = reviewOf(id);
      await Promise.all([app.reload(), review.reload()]);
      const listed = idsOf([...this.pending, ...this.decided]).includes(id);
      if (!listed && review.view) {
        this.decided = [{ id, review, summary: review.view.summary }, ...this.decided];
      }
      this.#filter = "";
      this.select(id);
    }
    app.go("inbox");
  }

  /** Takes out of "Just decided" the proposals that were deleted with their tasks. */
  async dropDeleted(): Promise<void> {
    await Promise.all(this.decided.map(({ review }) => review.reload()));
    this.decided = this.decided.filter(({ review }) => !review.deleted);
    this.#keepSelectionListed();
  }

  /** Gives the proposal that `follow` will select a moment to load, so that the list and its pane are drawn at once. */
  async prepare(open: ProposalSummary[]): Promise<void> {
    const next = this.#selectionAmong(pendingOf(open));
    const review = next !== undefined && next !== this.selected && reviewOf(next);
    if (review && !review.view) await briefly(review.reload());
  }

  /** Takes in the desk's open proposals. */
  follow(open: ProposalSummary[]): void {
    const [before, pending] = [this.pending, pendingOf(open)];
    this.selected = this.#selectionAmong(pending);
    this.pending = pending;
    const [was, now] = [idsOf(before), idsOf(pending)];
    const stack = this.#stack.filter((id) => now.includes(id));
    this.#stack = stack.length > 1 && stack.includes(this.selected ?? "") ? stack : [];
    this.#listDecided(before, open);
    this.#keepSelectionListed();

    const arrival = this.pending.findLast(({ id }) => !was.includes(id));
    if (arrival) announce(t("inbox-arrived", { title: arrival.title }));
  }

  #selectionAmong(pending: ProposalSummary[]): string | undefined {
    return nextSelection(this.selected, idsOf(this.listedPending), idsOf(this.#filtered(pending)));
  }

  #filtered(all: ProposalSummary[]): ProposalSummary[] {
    const matches = matcher(this.#filter);
    return all.filter(({ title, agent }) => matches(`${title} ${agent}`));
  }

  #keepSelectionListed(): void {
    const listed = idsOf([...this.listedPending, ...this.listedDecided]);
    if (!listed.includes(this.selected ?? "")) this.selected = listed[0];
    if (!this.pending.length && !this.decided.length) this.#filter = "";
  }

  #listDecided(before: ProposalSummary[], open: ProposalSummary[]): void {
    const [pending, unfinished] = [idsOf(this.pending), idsOf(open)];
    this.#returned = [...this.#returned, ...this.decided].filter(({ id }) => pending.includes(id));
    const list = this.decided.filter(({ id }) => !pending.includes(id));
    for (const summary of [...open, ...before]) {
      const { id } = summary;
      if (pending.includes(id) || list.some((entry) => entry.id === id)) continue;
      list.unshift({ id, review: reviewOf(id), summary });
    }
    this.decided = list.filter(
      ({ id }, index) => index < FINISHED_KEPT || unfinished.includes(id) || id === this.selected,
    );
  }
}

export const inbox = new Queue();
