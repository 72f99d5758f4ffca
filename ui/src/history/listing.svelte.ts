// History's filters, pages and selection.

import { SvelteSet } from "svelte/reactivity";
import { app } from "../frame/app.svelte";
import type { HistoryPage, HistoryQuery, ProposalState } from "../lib/bindings";
import { ask } from "../lib/desk";
import { Fetched } from "../lib/fetched.svelte";
import { afterPaint } from "../lib/schedule";

interface Filters {
  text: string;
  state: ProposalState | null;
  agent: string | null;
  task: { id: string; request: string } | null;
  /** An instant. */
  since: string | null;
}

const NO_FILTERS: Filters = { text: "", state: null, agent: null, task: null, since: null };
const NO_ROWS: number[] = [];

class Listing {
  filters = $state.raw(NO_FILTERS);
  selected = $state<string>();
  /** The entries to undo together, while they are being chosen. */
  picked = $state.raw<SvelteSet<string>>();
  /** An entry that a link led to. It may lie beyond the pages that have been read. */
  #linked = $state.raw<{ id: string; rows: number[] }>();
  #pages = 1;

  /** All the pages that have been read, as one, with the latest to be written first. */
  readonly page = new Fetched(async () => {
    const page = await this.#read();
    page.entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    const isKnown = [this.#linked, ...page.entries].some((it) => it && it.id === this.selected);
    if (!isKnown) this.selected = page.entries[0]?.id;
    return page;
  });

  readonly papers = new Fetched(async () => {
    const { text } = this.filters;
    return text.trim() ? ask("Papers", { text }) : [];
  });

  readonly entry = $derived(this.page.value?.entries.find(({ id }) => id === this.selected));

  /** As text, so that a page which is read again does not move the pane. */
  readonly #matched = $derived(
    (this.#linked?.id === this.selected ? this.#linked : this.entry)?.rows.join() ?? "",
  );
  /** The rows at which the selected entry opens. */
  readonly rows = $derived(this.#matched ? this.#matched.split(",").map(Number) : NO_ROWS);

  get filtered(): boolean {
    return Object.values(this.filters).some(Boolean);
  }

  get #query(): HistoryQuery {
    return { ...this.filters, task: this.filters.task?.id ?? null, after: null };
  }

  filter(change: Partial<Filters> = NO_FILTERS): void {
    this.filters = { ...this.filters, ...change };
    this.#pages = 1;
    this.#linked = undefined;
    // Nothing is undone that the list no longer shows.
    this.picked?.clear();
    void this.page.reload().then(() => afterPaint(this.papers.reload));
  }

  /** Opens History on one task. */
  showTask(id: string, request: string): void {
    this.filter({ ...NO_FILTERS, task: { id, request } });
    app.go("history");
  }

  /** Opens History on one entry, at these of its rows. */
  show(id: string, rows: number[] = []): void {
    if (!this.page.value?.entries.some((entry) => entry.id === id)) this.filter();
    this.#linked = { id, rows };
    this.selected = id;
    app.go("history");
  }

  showEarlier(): void {
    this.#pages += 1;
    void this.page.reload();
  }

  startPicking(): SvelteSet<string> {
    return (this.picked ??= new SvelteSet());
  }

  flip(id: string): void {
    const picked = this.startPicking();
    if (!picked.delete(id)) picked.add(id);
  }

  /** Picks all that the filters list, also on pages that have not been read. */
  async pickAll(): Promise<void> {
    const { filters } = this;
    const ids = await ask("AllWritten", { query: this.#query });
    if (filters === this.filters) this.picked = new SvelteSet(ids);
  }

  /** Reads from the top each time, since an older entry's outcome can change too. */
  async #read(): Promise<HistoryPage> {
    const query = this.#query;
    const read = (after: string | null) => ask("History", { query: { ...query, after } });
    let all = await read(null);
    for (let pages = 1; pages < this.#pages && all.next; pages += 1) {
      const page = await read(all.next);
      const byId = new Map([...all.entries, ...page.entries].map((it) => [it.id, it]));
      all = { ...page, entries: [...byId.values()] };
    }
    return all;
  }
}

export const listing = new Listing();
