import { untrack } from "svelte";
import type { UndoingView } from "../lib/bindings";
import { ask } from "../lib/desk";
import { Fetched } from "../lib/fetched.svelte";
import { follow } from "../lib/follow";

/** What is undone of some proposals, kept up to date for as long as the component is there. */
export function undoingOf(
  proposals: () => { id: string }[] | undefined,
): Fetched<UndoingView | undefined> {
  const ids = $derived(proposals()?.map(({ id }) => id) ?? []);
  const undoing = new Fetched(async () => (ids.length ? ask("Undoing", { ids }) : undefined));
  $effect(() => {
    if (ids.length) void untrack(undoing.reload);
  });
  follow(undoing.reload, "proposal");
  return undoing;
}
