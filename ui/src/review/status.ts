// A proposal's state as the researcher is told it. Success shows only after the read-back.

import type {
  Progress,
  ProposalSummary,
  ProposalView,
  RowStatus,
  Tally,
  Undone,
} from "../lib/bindings";
import type { Look } from "../primitives/tone";

export const looks = {
  pending: { tone: "accent", icon: "ring" },
  applying: { tone: "accent", icon: "sent" },
  waiting: { tone: "warn", icon: "waiting" },
  verified: { tone: "good", icon: "done" },
  accepted: { tone: "neutral", icon: "sent" },
  unconfirmed: { tone: "warn", icon: "sent" },
  chosen: { tone: "good", icon: "done" },
  partial: { tone: "warn", icon: "warning" },
  differs: { tone: "warn", icon: "warning" },
  undone: { tone: "neutral", icon: "undo" },
  "partly-undone": { tone: "neutral", icon: "undo" },
  failed: { tone: "bad", icon: "failed" },
  uncertain: { tone: "warn", icon: "unknown" },
  rejected: { tone: "neutral", icon: "declined" },
  cancelled: { tone: "neutral", icon: "declined" },
  withdrawn: { tone: "neutral", icon: "declined" },
} satisfies Record<string, Look>;

type Status = keyof typeof looks;

const changeCount = (tally: Tally) => tally.added + tally.changed + tally.removed;

export function rowsWith<T>(statuses: T[], wanted: NoInfer<T>): number[] {
  const rows: number[] = [];
  statuses.forEach((status, row) => status === wanted && rows.push(row));
  return rows;
}

/** By row id: how each ended, or that it was undone since. */
export function statusesNow({
  statuses,
  undoneRows,
}: Pick<ProposalView, "statuses" | "undoneRows">): (RowStatus | "undone")[] {
  if (!undoneRows.length) return statuses;
  const now: (RowStatus | "undone")[] = statuses.slice();
  for (const row of undoneRows) now[row] = "undone";
  return now;
}

const TROUBLES: RowStatus[] = ["differs", "failed", "stale"];
const NONE: ReadonlySet<number> = new Set();

/** The rows that went wrong, once applying has ended. Until then it is always the same set. */
export function troubledRows(view: ProposalView | undefined): ReadonlySet<number> {
  if (!view || ["pending", "applying"].includes(view.summary.state)) return NONE;
  return new Set(TROUBLES.flatMap((trouble) => rowsWith(view.statuses, trouble)));
}

/** How many of the earlier changes an undo has to leave as they are. */
export function leftInPlace({ summary, statuses }: Pick<ProposalView, "summary" | "statuses">) {
  return summary.origin.kind === "undo" ? rowsWith(statuses, "blocked").length : 0;
}

export const undoneStatus = (undone: Exclude<Undone, "no">): Status =>
  undone === "wholly" ? "undone" : "partly-undone";

/** `prompts` says whether Zotero asks before each write. */
export function statusOf(
  {
    state,
    tally,
    undone,
    origin,
    hasAgent,
  }: Pick<ProposalSummary, "state" | "tally" | "undone" | "origin" | "hasAgent">,
  progress: Progress | null,
  prompts: boolean,
): Status {
  if (state === "applying") {
    return progress?.queued || (prompts && progress?.current) ? "waiting" : "applying";
  }
  if (state === "rejected" && origin.kind === "undo" && !hasAgent) return "cancelled";
  if (state !== "applied" && state !== "partial") return state;
  if (undone !== "no") return undoneStatus(undone);
  // Only an operation, which has no value to read back, is applied without being confirmed.
  if (state === "applied" && tally.unconfirmed) return "accepted";
  if (tally.unconfirmed && tally.verified + tally.unconfirmed === changeCount(tally)) {
    return "unconfirmed";
  }
  if (state === "applied") return "verified";
  if (tally.verified && tally.verified + tally.declined === changeCount(tally)) return "chosen";
  return tally.verified || tally.unconfirmed ? "partial" : "differs";
}
