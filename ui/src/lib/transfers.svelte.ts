// How far long work has come, by the handle of its file or the id of its bundle.

import { SvelteMap } from "svelte/reactivity";
import { onDesk } from "./desk";

export const transfers = new SvelteMap<string, { done: number; total: number | null }>();

onDesk((event) => {
  if (event.kind === "transfer" && transfers.has(event.name)) transfers.set(event.name, event);
});

/** Keeps `name` among the transfers for as long as `work` runs. */
export async function tracked<T>(name: string, work: () => Promise<T>): Promise<T> {
  transfers.set(name, { done: 0, total: null });
  try {
    return await work();
  } finally {
    transfers.delete(name);
  }
}
