import type { ConnectionState } from "../lib/bindings";
import type { Look } from "../primitives/tone";
import { words } from "./words";

const looks: Record<keyof typeof words.states, Look> = {
  unchecked: { tone: "neutral", icon: "ring" },
  connected: { tone: "good", icon: "done" },
  unprotected: { tone: "warn", icon: "warning" },
  failed: { tone: "bad", icon: "failed" },
};

/** A Zotero whose own prompt is off is never shown as simply connected. */
export function connectionStatus(connection: ConnectionState) {
  const state: keyof typeof looks =
    connection.kind === "connected" && !connection.prompts ? "unprotected" : connection.kind;
  return { state, label: words.states[state], ...looks[state] };
}
