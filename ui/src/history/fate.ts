// What became of an entry, as things to say. The weightiest comes first.

import type { FateView } from "../lib/bindings";
import type { IconName } from "../primitives/icons";

export const fateIcons = {
  undone: "undo",
  "partly-undone": "undo",
  finished: "check",
  continued: "sent",
  changed: "edit",
} satisfies Record<string, IconName>;

interface Sequel {
  kind: keyof typeof fateIcons;
  /** The proposal that did it. */
  id: string | null;
}

export function sequelsOf({ undone, undoneBy, continued, changedBy }: FateView): Sequel[] {
  const all: Sequel[] = [];
  if (undone !== "no") {
    all.push({ kind: undone === "wholly" ? "undone" : "partly-undone", id: undoneBy });
  }
  if (continued) {
    all.push({ kind: continued.state === "applied" ? "finished" : "continued", id: continued.id });
  }
  if (changedBy) all.push({ kind: "changed", id: changedBy });
  return all;
}
