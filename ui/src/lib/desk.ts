// The window's one line to the app: a command that answers, and an event that announces.

import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import type { Answers, Command, DeskEvent, Failure } from "./bindings";
import { t } from "./language";

type Name = Command["command"];
type Arguments<N extends Name> = Omit<Extract<Command, { command: N }>, "command">;

/** Rejects with what `asFailure` understands. */
export function ask<N extends Name>(command: N, args: Arguments<N>): Promise<Answers[N]> {
  return invoke("desk", { request: { command, ...args } });
}

/** The desk rejects with a `Failure`. Anything else is a fault of Carrel's own. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === "object" && thrown !== null && "hint" in thrown) return thrown as Failure;
  return {
    category: "internal",
    code: "internal_error",
    message: t("fault", { cause: String(thrown) }),
    hint: t("fault-hint"),
  };
}

const listeners = new Set<(event: DeskEvent) => void>();

/** Returns the function that stops listening, as `$effect` wants it. */
export function onDesk(listener: (event: DeskEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

let quiet: Promise<unknown> = Promise.resolve();

/** Holds events back until `work` has ended. */
export function quietly<T>(work: Promise<T>): Promise<T> {
  quiet = Promise.allSettled([quiet, work]).then(() => undefined);
  return work;
}

/** Await this before the first command, so that no change falls between an answer and an event. */
export async function connect(): Promise<void> {
  await listen<DeskEvent>("desk", ({ payload }) => {
    void quiet.then(() => listeners.forEach((tell) => tell(payload)));
  });
}

export const setZoom = (factor: number) => getCurrentWebview().setZoom(factor);
