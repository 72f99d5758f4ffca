import { count, number } from "../lib/words";

const changes = (n: number) => count(n, "change");

export const words = {
  states: {
    pending: "To review",
    applying: "Applying",
    waiting: "Waiting for Zotero",
    verified: "Verified",
    accepted: "Handed to Zotero",
    unconfirmed: "Sent but not confirmed",
    partial: "Partly applied",
    failed: "Failed",
    uncertain: "Uncertain",
    rejected: "Rejected",
    withdrawn: "Withdrawn",
  },
  notApplied: "Not applied",
  origins: { undo: "Undo", again: "Offered again" },
  tally: (added: number, changed: number, removed: number) =>
    `${number(added)} added, ${number(changed)} changed, ${number(removed)} removed`,
  items: (n: number) => count(n, "item"),
  agent: "Agent",
  library: "Library",
  task: "Task",
  taskHistory: "Show this task's history",
  reversible: "Can be undone",
  irreversible: (n: number) => `${changes(n)} cannot be undone`,
  leftInPlace: (n: number) => `${count(n, "earlier change")} cannot be taken back`,
  feedback: "Your note to the agent",

  decision: "Decision",
  apply: (ticked: number, open: number) =>
    ticked === open ? `Apply ${changes(open)}` : `Apply ${number(ticked)} of ${changes(open)}`,
  nothingTicked: "Nothing is ticked.",
  prompts: (n: number | null, demo: boolean) => {
    if (n === null) return "Zotero has not been reached";
    if (n === 0) return "Zotero will not ask again";
    const often = ["once", "twice"][n - 1] ?? `${number(n)} times`;
    return demo ? `A real Zotero would ask ${often}` : `Zotero will ask ${often}`;
  },
  transactions: (n: number) => (n === 1 ? "One transaction" : `${number(n)} transactions`),
  suggestWorkflow: "Install the apply workflow",
  suggestWorkflowHelp: "With it, Zotero asks once for the whole proposal",
  note: "Tell the agent why you left out or edited changes (optional)",
  reject: (n: number) => (n === 1 ? "Reject" : `Reject ${count(n, "proposal")}`),
  rejectReason: "Tell the agent why (optional)",

  queued: "Another write to this Zotero has to finish first.",
  call: (call: number, calls: number) => `Step ${number(call)} of ${number(calls)}`,
  promptFor: "Zotero's prompt is for:",
  sending: "Sending:",
  reading: "Checking the values in Zotero",
  stop: "Stop",
  stopping: "Stopping…",
  answerToStop: "Answer Zotero's open prompt. Nothing is sent after it.",

  uncertain: "Zotero's reply was lost, so Carrel does not yet know what was written.",
  uncertainHint:
    "Answer any prompt in Zotero, or confirm below that none is open. Carrel sends nothing twice, and later writes wait until this is settled.",
  noPrompt: "No prompt is open in Zotero",

  endings: {
    verified: "read back",
    unconfirmed: "not confirmed",
    uncertain: "in doubt",
    differs: "stored differently",
    failed: "failed",
    stale: "in conflict",
    queued: "queued",
    skipped: "not sent",
    blocked: "could not be sent",
    declined: "declined",
  },
  ended: (n: number, how: string, first: boolean) => `${first ? changes(n) : number(n)} ${how}`,
  nothingWritten: "Nothing was written",
  undo: "Undo",
  undoTask: "Undo whole task",
  reviewAgain: "Review again",
  reopen: "Reopen",
};
