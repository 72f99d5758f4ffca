// The entry point: runs a signed plan at most once and leaves a receipt.
//
// The plugin reports every run as a success, so only the receipt tells Carrel what happened.
// Carrel joins these modules into one script: keep imports on one line and top-level names unique.

import { objectionTo, openPlan } from "./plan.mjs";
import { claim, writeReceipt } from "./receipts.mjs";
import { failure, transact } from "./transaction.mjs";

/** @param {HookArguments} hook */
export async function applyResult({ request, manifest, runtime }) {
  const { zotero, workflowRootDir: folder } = runtime;
  // An unsigned plan gets no receipt: it could otherwise use up a real plan's id.
  const plan = await openPlan(folder, request.parameter);
  await claim(folder, plan.id);

  const objection = objectionTo(plan, manifest.version);
  if (objection || !zotero) {
    const message = objection ?? "This version of Zotero Agents gives workflows no transactions.";
    await writeReceipt(folder, plan.id, failure(message));
    return;
  }

  // Redrawing the window is slow, so observers hear of the changes once, after the receipt.
  const { receipt, events } = await transact(zotero, plan.rows);
  try {
    await writeReceipt(folder, plan.id, receipt);
  } finally {
    if (events) await zotero.Notifier.commit(events);
  }
}
