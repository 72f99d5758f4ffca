// Which pending proposals are about the same values as others.

import type { Overlap } from "../lib/bindings";
import { ask } from "../lib/desk";
import { report } from "../lib/notices.svelte";
import { coalesce } from "../lib/schedule";

class Overlaps {
  #all = $state.raw<Overlap[]>([]);
  #isPossible = false;
  readonly #byId = $derived(index(this.#all));

  of(id: string): (Overlap & { has: ReadonlySet<number> }) | undefined {
    return this.#byId.get(id);
  }

  /** It takes two pending proposals to overlap. */
  follow(pending: number): void {
    this.#isPossible = pending > 1;
    if (this.#isPossible || this.#all.length) void this.#reload();
  }

  readonly #reload = coalesce(async () => {
    try {
      const all = await ask("Overlaps", {});
      this.#all = this.#isPossible ? all : [];
    } catch (thrown) {
      report(thrown);
    }
  });
}

const index = (all: Overlap[]) =>
  new Map(all.map((overlap) => [overlap.id, { ...overlap, has: new Set(overlap.rows) }]));

export const overlaps = new Overlaps();
