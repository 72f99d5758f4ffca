// The rows of one proposal, fetched only while something on screen shows them.

import { SvelteMap } from "svelte/reactivity";
import type { RowView } from "../lib/bindings";
import { coalesce } from "../lib/schedule";

/** The most rows that the desk answers at once. */
const PAGE = 200;
/** Rows that scrolled out of view are kept up to this many, for scrolling back. */
const KEPT = 600;

export class RowCache {
  readonly #rows = new SvelteMap<number, RowView>();
  readonly #watchers = new Map<number, number>();
  #fresh = new Set<number>();
  #expected: number[] = [];

  constructor(
    private readonly fetch: (ids: number[]) => Promise<RowView[]>,
    private readonly onerror: (thrown: unknown) => void,
  ) {}

  get(id: number): RowView | undefined {
    return this.#rows.get(id);
  }

  /** Keeps a row current until the returned function is called. */
  watch(id: number): () => void {
    this.#watchers.set(id, (this.#watchers.get(id) ?? 0) + 1);
    if (!this.#fresh.has(id)) void this.#fill();
    return () => {
      const others = (this.#watchers.get(id) ?? 1) - 1;
      if (others) this.#watchers.set(id, others);
      else this.#watchers.delete(id);
    };
  }

  /** Fetches rows that are about to come into view. */
  expect(ids: number[]): void {
    this.#expected = ids;
    if (ids.some((id) => !this.#fresh.has(id))) void this.#fill();
  }

  /** Fetches the rows in view again. They stay on screen meanwhile; the others are forgotten. */
  refresh(): Promise<void> {
    this.#fresh = new Set();
    this.#trim(0);
    return this.#fill();
  }

  async load(ids: number[]): Promise<void> {
    // A refresh during the fetch replaces the set, so these rows do not count as fresh for it.
    const fresh = this.#fresh;
    for (let start = 0; start < ids.length; start += PAGE) {
      for (const row of await this.fetch(ids.slice(start, start + PAGE))) {
        // A row that is as it was need not be drawn again.
        const held = this.#rows.get(row.id);
        if (!held || JSON.stringify(row) !== JSON.stringify(held)) this.#rows.set(row.id, row);
        fresh.add(row.id);
      }
    }
  }

  readonly #fill = coalesce(async () => {
    this.#trim(KEPT);
    const wanted = new Set([...this.#watchers.keys(), ...this.#expected.splice(0)]);
    const stale = [...wanted].filter((id) => !this.#fresh.has(id));
    await this.load(stale).catch(this.onerror);
  });

  #trim(limit: number): void {
    for (const id of [...this.#rows.keys()]) {
      if (this.#rows.size <= limit) return;
      if (this.#watchers.has(id)) continue;
      this.#rows.delete(id);
      this.#fresh.delete(id);
    }
  }
}
