// The screens, in the rail's order. An entry here also gives a screen its key and its command.

import type { Component } from "svelte";
import Agents from "../agents/Agents.svelte";
import Connections from "../connections/Connections.svelte";
import Evidence from "../evidence/Evidence.svelte";
import Files from "../files/Files.svelte";
import GuideScreen from "../guide/GuideScreen.svelte";
import History from "../history/History.svelte";
import { inbox } from "../inbox/queue.svelte";
import Inbox from "../inbox/Inbox.svelte";
import { t } from "../lib/language";
import type { IconName } from "../primitives/icons";
import Tasks from "../tasks/Tasks.svelte";

export type ScreenId =
  "inbox" | "tasks" | "history" | "files" | "evidence" | "connections" | "agents" | "guide";

interface Screen {
  id: ScreenId;
  label: string;
  icon: IconName;
  component: Component;
  /** How many things there wait for the researcher. */
  count?: () => number;
}

/** It has no place in the rail. */
export const guideScreen: Screen = {
  id: "guide",
  label: t("guide-screen"),
  icon: "info",
  component: GuideScreen,
};

export const screens: Screen[] = [
  {
    id: "inbox",
    label: t("inbox-title"),
    icon: "inbox",
    component: Inbox,
    count: () => inbox.pending.length,
  },
  { id: "tasks", label: t("tasks-title"), icon: "task", component: Tasks },
  { id: "history", label: t("history-title"), icon: "history", component: History },
  { id: "files", label: t("files-title"), icon: "file", component: Files },
  { id: "evidence", label: t("evidence-title"), icon: "shield", component: Evidence },
  { id: "connections", label: t("connections-title"), icon: "plug", component: Connections },
  { id: "agents", label: t("agents-title"), icon: "agent", component: Agents },
];
