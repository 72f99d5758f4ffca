import type { RowStatus } from "../lib/bindings";
import type { Look } from "../primitives/tone";

export const looks: Record<RowStatus | "accepted" | "undone", Look> = {
  open: { tone: "neutral", icon: "ring" },
  unchanged: { tone: "neutral", icon: "declined" },
  blocked: { tone: "bad", icon: "failed" },
  declined: { tone: "neutral", icon: "declined" },
  queued: { tone: "neutral", icon: "waiting" },
  sending: { tone: "accent", icon: "sent" },
  verified: { tone: "good", icon: "done" },
  undone: { tone: "neutral", icon: "undo" },
  accepted: { tone: "neutral", icon: "sent" },
  unconfirmed: { tone: "warn", icon: "sent" },
  differs: { tone: "bad", icon: "warning" },
  stale: { tone: "warn", icon: "warning" },
  failed: { tone: "bad", icon: "failed" },
  skipped: { tone: "neutral", icon: "declined" },
  uncertain: { tone: "warn", icon: "unknown" },
};
