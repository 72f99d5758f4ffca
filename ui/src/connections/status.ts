import type { ConnectionState, ConnectionView, Failure, Routing } from "../lib/bindings";
import { t } from "../lib/language";
import type { Look } from "../primitives/tone";

const looks: Record<ConnectionState["kind"] | "unprotected" | "lapsed", Look> = {
  unchecked: { tone: "neutral", icon: "ring" },
  connected: { tone: "good", icon: "done" },
  unprotected: { tone: "warn", icon: "warning" },
  lapsed: { tone: "warn", icon: "warning" },
  failed: { tone: "bad", icon: "failed" },
};

/** A Zotero whose own prompt is off is never shown as simply connected. */
export function connectionStatus(connection: ConnectionState, routing?: Routing) {
  let state: keyof typeof looks = connection.kind;
  if (connection.kind === "connected" && routing?.kind === "lapsed") state = "lapsed";
  if (connection.kind === "connected" && connection.unprotected) state = "unprotected";
  return { state, label: t(`connections-state-${state}`), ...looks[state] };
}

/** Why the connection fails, unless the state of Carrel Bridge shows that, with the next step. */
export function unexplained({ state, bridge }: ConnectionView): Failure | undefined {
  if (state.kind !== "failed") return undefined;
  const addon = bridge?.state.kind;
  if (addon === undefined || addon === "paired") return state.error;
  if (addon === "absent") return state.error.code === "zotero_not_found" ? undefined : state.error;
  return addon === "closed" && state.error.code !== "zotero_stopped" ? state.error : undefined;
}
