// Downloads outlive the screen that started them.

import { SvelteMap } from "svelte/reactivity";
import type { SavedFile } from "../lib/bindings";
import { ask } from "../lib/desk";
import { t } from "../lib/language";
import { announce, report } from "../lib/notices.svelte";
import { tracked } from "../lib/transfers.svelte";

export const saved = new SvelteMap<string, SavedFile>();

export async function download(handle: string, task?: string): Promise<void> {
  saved.delete(handle);
  const file = await tracked(handle, () => ask("Download", { handle, task })).catch(report);
  if (!file) return;
  saved.set(handle, file);
  announce(t("files-saved-to", { path: file.path }));
}
