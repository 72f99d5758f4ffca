import { Fetched } from "./fetched.svelte";
import { briefly } from "./schedule";

interface Entry<T> {
  id: string;
  answer: Fetched<T>;
}

/**
 * What the pane beside a list shows. The last entry stays for a moment while the next one loads, so
 * that no empty pane is drawn between them.
 */
export class Selected<T> {
  shown = $state.raw<Entry<T>>();
  #latest: Entry<T> | undefined;

  constructor(private readonly fetch: (id: string) => Promise<T>) {}

  async open(id: string | undefined): Promise<void> {
    const entry = id === undefined ? undefined : { id, answer: new Fetched(() => this.fetch(id)) };
    this.#latest = entry;
    if (entry) await briefly(entry.answer.reload());
    if (entry === this.#latest) this.shown = entry;
  }

  readonly reload = (): Promise<void> | undefined => this.#latest?.answer.reload();
}
