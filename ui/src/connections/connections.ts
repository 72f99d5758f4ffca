import { onMount } from "svelte";
import { app } from "../frame/app.svelte";
import type { ConnectionsView } from "../lib/bindings";
import { ask } from "../lib/desk";
import { Fetched } from "../lib/fetched.svelte";
import { follow } from "../lib/follow";
import { report } from "../lib/notices.svelte";

/**
 * Every connection, kept up to date while the component is on screen. The Zotero on this computer
 * is looked for even when it is not in use, since only then does the desk follow it.
 */
export function followConnections(): Fetched<ConnectionsView> {
  const connections = new Fetched(async () => {
    const [view] = await Promise.all([ask("Connections", {}), app.reload()]);
    return view;
  });

  async function lookForLocal() {
    await connections.reload();
    const local = connections.value?.connections.find(({ automatic }) => automatic);
    if (local?.state.kind === "unchecked") await ask("CheckConnection", { id: local.id });
  }

  follow(connections.reload);
  onMount(() => void lookForLocal().catch(report));
  return connections;
}
