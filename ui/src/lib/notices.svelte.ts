// What the window says outside any screen: a failed action, or a change for a screen reader.

import type { Failure } from "./bindings";
import { asFailure } from "./desk";

export const notices = $state({ failure: undefined as Failure | undefined, spoken: "" });

export function announce(text: string): void {
  notices.spoken = text;
}

export function report(thrown: unknown): void {
  notices.failure = asFailure(thrown);
}

/** Runs one action at a time, and shows the failure of one that fails. */
export class Activity {
  busy = $state(false);

  async run(action: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    notices.failure = undefined;
    await action().catch(report);
    this.busy = false;
  }
}
