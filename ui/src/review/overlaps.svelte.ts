// Which pending proposals are about the same values as others.

import type { Overlap } from "../lib/bindings";
import { ask } from "../lib/desk";
import { report } from "../lib/notices.svelte";
import { coalesce } from "../lib/schedule";

class Overlaps {
  #all = $state.raw<Overlap[]>([]);
  readonly #byId = $derived(index(this.#all));

  of(id: string): (Overlap & { has: ReadonlySet<number> }) | undefined {
    return this.#byId.get(id);
  }

  readonly reload = coalesce(async () => {
    try {
      this.#all = await ask("Overlaps", {});
    } catch (thrown) {
      report(thrown);
    }
  });
}

const index = (all: Overlap[]) =>
  new Map(all.map((overlap) => [overlap.id, { ...overlap, has: new Set(overlap.rows) }]));

export const overlaps = new Overlaps();
