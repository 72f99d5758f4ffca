// One proposal in the window: what the desk last said of it, and what the researcher is doing to it.

import { tick } from "svelte";
import { SvelteMap, SvelteSet } from "svelte/reactivity";
import type { Block, Failure, Outline, ProposalView, Reviewed, RowView } from "../lib/bindings";
import { asFailure, ask } from "../lib/desk";
import { report } from "../lib/notices.svelte";
import { coalesce } from "../lib/schedule";
import { RowCache } from "./row-cache";
import { rowsWith, statusesNow, troubledRows } from "./status";

/** Blocks whose rows arrive with the proposal, so that the first screen is drawn whole. */
const FIRST_BLOCKS = 10;
const FIRST_ROWS_PER_BLOCK = 8;
const FIRST_CELLS = 30;
/** A note is stored once typing has paused for this long. */
const NOTE_PAUSE_MS = 300;

export class Review {
  view = $state.raw<ProposalView>();
  failure = $state.raw<Failure>();
  /** The proposal went with its task. */
  deleted = false;
  /** The desk sends it only when it has changed. */
  #outline = $state.raw<Outline>({ stamp: "", blocks: [], kinds: [], flagged: [], hasTree: false });
  /** By row id, with the ticks that are still being saved. */
  ticked = $state.raw<boolean[]>([]);
  /** Counts the changes that the researcher did not make, each of which needs a fresh look. */
  surprises = $state(0);

  /** Whether a value was edited since the proposal was opened. */
  edited = $state(false);
  /** What the researcher has typed for the agent. */
  feedback = $state("");
  noteTyped = $state(false);
  /** Values that are being typed, and why the desk refused one, by row id. */
  readonly drafts = new SvelteMap<number, string>();
  readonly refusals = new SvelteMap<number, Failure>();
  /** For a draft that is meant for many rows: all of them, by the first. */
  readonly alongWith = new SvelteMap<number, number[]>();
  /** The notes that are shown as their HTML source. */
  readonly sources = new SvelteSet<number>();
  readonly rows = new RowCache((rows) => this.#fetch(rows), report);

  readonly pending = $derived(this.view?.summary.state === "pending");
  /** It keeps its identity across ticks, so nothing that walks it runs again. */
  readonly statuses = $derived(this.view?.statuses ?? []);
  readonly statusesNow = $derived(
    this.view?.undoneRows.length ? statusesNow(this.view) : this.statuses,
  );
  /** These walk every row, so they are kept for as long as what they come from. */
  readonly #allOpen = $derived(this.pending ? rowsWith(this.statuses, "open") : []);
  readonly tickedCount = $derived(this.countTicked(this.#allOpen));
  readonly #flagged = $derived(setOf(this.#outline.flagged));
  readonly urgent = $derived(this.pending ? this.#flagged : troubledRows(this.view));
  readonly #groups = $derived(groupsByRow(this.#outline.blocks));

  #unsavedTicks: { rows: number[]; ticked: boolean }[] = [];
  /** A choice renumbers the rows after its merge, so no row can be named until it is in. */
  #choosing = false;
  #noteTimer: ReturnType<typeof setTimeout> | undefined;
  #writes: Promise<ProposalView>[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(readonly id: string) {}

  get outline(): Outline["blocks"] {
    return this.#outline.blocks;
  }

  get kinds(): Outline["kinds"] {
    return this.#outline.kinds;
  }

  get hasTree(): boolean {
    return this.#outline.hasTree;
  }

  groupOf(row: number): Block | undefined {
    return this.#groups.get(row);
  }

  /** A row counts too if another of its group is urgent. */
  countUrgent(rows: number[]): number {
    const [groups, urgent] = [this.#groups, this.urgent];
    const isUrgent = (row: number) => urgent.has(row);
    return rows.filter((row) => groups.get(row)?.rows.some(isUrgent) ?? isUrgent(row)).length;
  }

  /** Those of `rows` that can be ticked. Without `rows`, of the whole proposal. */
  open(rows?: number[]): number[] {
    if (!rows) return this.#allOpen;
    const statuses = this.pending ? this.statuses : [];
    return rows.filter((row) => statuses[row] === "open");
  }

  countTicked(rows: number[]): number {
    const { ticked } = this;
    let count = 0;
    for (const row of rows) if (ticked[row]) count += 1;
    return count;
  }

  readonly reload = coalesce(() =>
    this.#inTurn(async () => {
      const before = this.view;
      const view = await ask("Proposal", { id: this.id, known: this.#outline.stamp });
      await (before ? this.rows.refresh() : this.rows.load(firstRows(view.outline)));
      const revised = view.summary.state === "pending" && view.revision !== before?.revision;
      if (revised || view.summary.state !== before?.summary.state) this.surprises += 1;
      // A note belongs to one decision, so the desk says what it is whenever one begins.
      if (view.summary.state !== before?.summary.state) this.feedback = view.feedback ?? "";
      this.#show(view);
    }).catch((thrown: unknown) => {
      const failure = asFailure(thrown);
      this.deleted = failure.code === "proposal_not_found";
      if (!this.view) this.failure = failure;
      else if (!this.deleted) report(failure);
    }),
  );

  /** Ticks all of `rows`, or unticks them if all are ticked. It shows at once, and is then saved. */
  toggle(candidates?: number[]): void {
    const rows = this.open(candidates);
    if (!rows.length || this.#choosing) return;
    const change = { rows, ticked: this.countTicked(rows) < rows.length };
    this.#unsavedTicks.push(change);
    this.#drawTicks();
    this.#write(() =>
      ask("Tick", { id: this.id, known: this.#outline.stamp, ...change }).finally(() =>
        this.#unsavedTicks.shift(),
      ),
    ).catch((thrown: unknown) => {
      this.#drawTicks();
      report(thrown);
    });
  }

  typeNote(note: string): void {
    [this.feedback, this.noteTyped] = [note, true];
    clearTimeout(this.#noteTimer);
    // If it fails, the note still goes out with the decision.
    const keep = () => this.pending && Promise.allSettled([ask("KeepNote", { id: this.id, note })]);
    this.#noteTimer = setTimeout(keep, NOTE_PAUSE_MS);
  }

  /** Opens an editor for these rows, which make the same change. */
  startDraft(rows: number[], asOne: boolean): void {
    const [first] = rows;
    const text = first === undefined ? undefined : this.rows.get(first)?.editable;
    const open = this.open(rows);
    if (first === undefined || typeof text !== "string" || !open.length) return;
    if (!this.drafts.has(first)) this.drafts.set(first, text);
    if (asOne) this.alongWith.set(first, open);
    else this.alongWith.delete(first);
  }

  /** Saves a value, or with null goes back to the agent's. A refused draft stays, with the reason. */
  async edit(
    row: number,
    value: string | null,
    rows = this.alongWith.get(row) ?? [row],
  ): Promise<void> {
    try {
      await this.#write(async () => {
        const view = await ask("Edit", { id: this.id, rows, value });
        await this.rows.refresh();
        return view;
      });
      this.edited = true;
      if (value === null || this.drafts.get(row) === value) this.discard(row);
    } catch (thrown) {
      if (this.drafts.has(row)) this.refusals.set(row, asFailure(thrown));
      else report(thrown);
    }
  }

  /** In the merge that has this row, takes a field from a copy, or without one keeps that copy. */
  async choose(row: number, copy: number, field: string | null): Promise<void> {
    if (this.#choosing) return;
    this.#choosing = true;
    this.saveDrafts();
    try {
      await this.#write(() =>
        ask("Choose", { id: this.id, revision: this.view?.revision ?? 0, row, copy, field }),
      );
      this.edited = true;
      for (const later of [...this.drafts.keys()]) if (later >= row) this.discard(later);
      this.sources.clear();
      await tick();
      await this.rows.refresh();
    } catch (thrown) {
      report(thrown);
    }
    this.#choosing = false;
  }

  /** Saves a draft, or drops one that changes nothing. */
  save(row: number): void {
    const draft = this.drafts.get(row);
    if (draft === undefined) return;
    if (draft === this.rows.get(row)?.editable) this.discard(row);
    else void this.edit(row, draft);
  }

  saveDrafts(): void {
    for (const row of this.open([...this.drafts.keys()])) this.save(row);
  }

  discard(row: number): void {
    this.drafts.delete(row);
    this.refusals.delete(row);
    this.alongWith.delete(row);
  }

  /** A note comes as plain text while its source is shown. */
  isNote(row: number): boolean {
    return this.sources.has(row) || this.rows.get(row)?.shape === "note";
  }

  toggleSource(row: number): void {
    if (!this.sources.delete(row)) this.sources.add(row);
    void this.rows.refresh();
  }

  /**
   * The revision on screen, moved on only by the researcher's own ticks and edits. A change that
   * arrives meanwhile is not quoted, so the desk refuses it. Rejects if a tick or edit is refused.
   */
  async reviewed(shown: ProposalView): Promise<Reviewed> {
    this.saveDrafts();
    const saved = await Promise.all(this.#writes);
    const { revision } = saved.at(-1) ?? shown;
    const feedback = this.feedback.trim() || undefined;
    return { id: this.id, revision, withBridge: shown.plan.withBridge, feedback };
  }

  async #fetch(ids: number[]): Promise<RowView[]> {
    const answers = [false, true].map((source) => {
      const rows = ids.filter((row) => this.sources.has(row) === source);
      return rows.length ? ask("Rows", { id: this.id, rows, source }) : [];
    });
    return (await Promise.all(answers)).flat();
  }

  /** Reads and writes take turns, so that an older answer never replaces a newer one. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = Promise.allSettled([result]);
    return result;
  }

  #write(send: () => Promise<ProposalView>): Promise<ProposalView> {
    const write = this.#inTurn(async () => {
      const view = await send().finally(() => void this.#writes.shift());
      this.#show(view);
      return view;
    });
    this.#writes.push(write);
    return write;
  }

  #show(view: ProposalView): void {
    if (view.outline && view.outline.stamp !== this.#outline.stamp) this.#outline = view.outline;
    this.view = view.statuses.length ? view : { ...view, statuses: this.statuses };
    this.#drawTicks();
  }

  #drawTicks(): void {
    const ticked = this.view?.ticked.slice() ?? [];
    for (const change of this.#unsavedTicks) {
      for (const row of change.rows) ticked[row] = change.ticked;
    }
    this.ticked = ticked;
  }
}

function firstRows(outline: Outline | null): number[] {
  if (!outline) return [];
  const { blocks, kinds, flagged } = outline;
  if (!kinds.length) {
    return blocks
      .slice(0, FIRST_BLOCKS)
      .flatMap(({ folded, rows }) => rows.slice(0, folded ? 1 : FIRST_ROWS_PER_BLOCK));
  }
  const samples = kinds.flatMap(({ alike, rows }) => rows.slice(0, alike ? 1 : 0));
  const cells = flagged.length || kinds.length > 1 ? flagged : (kinds[0]?.rows ?? []);
  return [...samples.slice(0, FIRST_CELLS), ...cells.slice(0, FIRST_CELLS)];
}

const setOf = (rows: number[]): ReadonlySet<number> => new Set(rows);

const groupsByRow = (blocks: Block[]): ReadonlyMap<number, Block> =>
  new Map(
    blocks
      .filter(({ group }) => group !== undefined)
      .flatMap((block) => block.rows.map((row) => [row, block])),
  );

/** A review whose proposal has arrived. */
export type LoadedReview = Review & { view: ProposalView };

export const isLoaded = (review: Review): review is LoadedReview => review.view !== undefined;
