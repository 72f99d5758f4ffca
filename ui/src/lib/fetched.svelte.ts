import type { Failure } from "./bindings";
import { asFailure } from "./desk";
import { coalesce } from "./schedule";

/** An answer of the desk's that can be asked for again. The old one stays until the new one is in. */
export class Fetched<T> {
  value = $state.raw<T>();
  failure = $state.raw<Failure>();
  readonly reload: () => Promise<void>;

  constructor(fetch: () => Promise<T>) {
    this.reload = coalesce(async () => {
      try {
        this.value = await fetch();
        this.failure = undefined;
      } catch (thrown) {
        this.failure = asFailure(thrown);
      }
    });
  }
}
