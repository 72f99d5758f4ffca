// What the decision bar says of an attempt to apply.

import type { ProposalView } from "../lib/bindings";
import type { Tone } from "../primitives/tone";
import { rowsWith } from "./status";
import { words } from "./words";

type Attempt = Pick<ProposalView, "summary" | "statuses" | "cause">;
type Ending = keyof typeof words.endings;

/** Counts the rows by how they ended. */
export function outcomeOf({ summary, statuses }: Attempt): string {
  if (summary.state === "rejected" || summary.state === "withdrawn") return words.nothingWritten;
  return (Object.keys(words.endings) as Ending[])
    .map((ending) => ({ ending, rows: rowsWith(statuses, ending).length }))
    .filter(({ rows }) => rows)
    .map(({ ending, rows }, index) => words.ended(rows, words.endings[ending], index === 0))
    .join(" · ");
}

/** Why it ended early. Red is kept for failures: a doubt is amber, and a stop was asked for. */
export function noticeOf({
  summary,
  cause,
}: Attempt): { tone: Tone; message: string; hint: string; code?: string } | undefined {
  if (summary.state !== "uncertain") {
    return cause ? { ...cause, tone: cause.code === "stopped" ? "neutral" : "bad" } : undefined;
  }
  if (cause && cause.code !== "outcome_unknown") {
    return { ...cause, tone: "warn", message: `${words.uncertain} ${cause.message}` };
  }
  return { message: words.uncertain, ...cause, tone: "warn", hint: words.uncertainHint };
}
