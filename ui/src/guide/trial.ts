// The guide's trial tag. Rejecting it leads back to the guide, which has not been finished.

import { app } from "../frame/app.svelte";
import { inbox } from "../inbox/queue.svelte";
import { ask, onDesk } from "../lib/desk";
import { report } from "../lib/notices.svelte";

let stopFollowing: (() => void) | undefined;

export async function proposeTrial(): Promise<void> {
  const id = await ask("ProposeTrial", {});
  stopFollowing?.();
  stopFollowing = onDesk((event) => {
    if (event.kind === "proposal" && event.id === id) returnIfRejected(id).catch(report);
  });
  await inbox.show(id);
}

async function returnIfRejected(id: string): Promise<void> {
  const { state } = (await ask("Proposal", { id })).summary;
  if (state === "pending") return;
  stopFollowing?.();
  const isIdle = inbox.pending.every((other) => other.id === id);
  if (state === "rejected" && isIdle && app.screen === "inbox") app.go("guide");
}
