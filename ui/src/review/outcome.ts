// What the decision bar says of an attempt to apply.

import type { ProposalView } from "../lib/bindings";
import { sentences, t } from "../lib/language";
import type { Tone } from "../primitives/tone";
import { rowsWith, statusesNow } from "./status";

type Attempt = Pick<ProposalView, "summary" | "statuses" | "undoneRows" | "cause" | "progress">;

const ENDINGS = [
  "verified",
  "undone",
  "unconfirmed",
  "uncertain",
  "differs",
  "failed",
  "stale",
  "queued",
  "skipped",
  "blocked",
  "declined",
] as const;

/** Counts the rows by how they ended. */
export function outcomeOf(attempt: Attempt): string {
  const [{ summary }, statuses] = [attempt, statusesNow(attempt)];
  if (summary.state === "rejected" || summary.state === "withdrawn")
    return t("review-nothing-written");
  if (summary.state === "applied" && statuses.includes("unconfirmed"))
    return t("review-nothing-to-read");
  return ENDINGS.map((ending) => ({ ending, rows: rowsWith(statuses, ending).length }))
    .filter(({ rows }) => rows)
    .map(({ ending, rows }, index) =>
      t(index ? "review-ended" : "review-ended-first", {
        n: rows,
        how: t(`review-ending-${ending}`),
      }),
    )
    .join(" · ");
}

/** Why it ended early. Red is kept for failures: a doubt is amber, and a stop was asked for. */
export function noticeOf({
  summary,
  cause,
  progress,
}: Attempt): { tone: Tone; message: string; hint: string; code?: string } | undefined {
  if (summary.state !== "uncertain") {
    return cause ? { ...cause, tone: cause.code === "stopped" ? "neutral" : "bad" } : undefined;
  }
  if (cause && cause.code !== "outcome_unknown") {
    return { ...cause, tone: "warn", message: sentences([t("review-uncertain"), cause.message]) };
  }
  return {
    message: t("review-uncertain"),
    ...cause,
    tone: "warn",
    hint: t(progress?.unprompted ? "review-uncertain-bridge-hint" : "review-uncertain-hint"),
  };
}
