import type { Dialect, WorkflowState } from "../lib/bindings";

export const words = {
  title: "Connections",
  add: "Add connection",
  states: {
    unchecked: "Not checked yet",
    connected: "Connected",
    unprotected: "Unprotected",
    failed: "Not connected",
  },
  active: "In use",
  use: "Use",
  test: "Test",
  testing: "Testing…",
  tested: (name: string, state: string) => `${name}: ${state}`,
  edit: "Edit",
  remove: "Remove",

  endpoint: "Endpoint",
  source: "Found through",
  automatic: "The Zotero Agents plugin's profile file",
  dialect: "Protocol",
  dialects: {
    "v1-early": "Host Bridge v1, early",
    "v1-late": "Host Bridge v1, late",
    "v2-A": "Host Bridge v2, variant A",
    "v2-B": "Host Bridge v2, variant B",
  } satisfies Record<Dialect, string>,
  prompt: "Zotero's prompt",
  promptOn: "On. Zotero asks before each write.",
  promptOff: "Off",
  lacks: "Lacks",
  unprotected: "Zotero's own prompt is off.",
  unprotectedHint:
    "A program that goes round Carrel can write to your library unseen. Turn the prompt back on in the Zotero Agents settings.",

  tokenNotKept: "The token is kept only until Carrel quits.",

  addTitle: "Add a connection",
  editTitle: "Edit the connection",
  name: "Name",
  namePlaceholder: "Office computer",
  endpointHelp: "The Host Bridge address in the Zotero Agents settings.",
  token: "Token",
  tokenHelp: "Kept in your system's keyring, and never shown again.",
  tokenKeptHelp: "Leave this empty to keep the saved token. A new endpoint needs it again.",
  save: "Save",
  saveUnencrypted: "Connect without encryption",
  removeTitle: (name: string) => `Remove “${name}”?`,
  removeText:
    "Its token is deleted from the keyring. Your library and Carrel's history stay as they are.",

  workflow: "Apply workflow",
  workflowStates: {
    unavailable: "Unavailable",
    absent: "Not installed",
    outdated: "Out of date",
    needs_restart: "Restart Zotero",
    ready: "Installed",
  } satisfies Record<WorkflowState["kind"], string>,
  workflowText:
    "A small workflow that runs inside Zotero. With it, Zotero asks once for a whole proposal, checks each old value at the last moment, and saves all of the changes or none. It runs only what you have approved here.",
  workflowRestart:
    "Restart Zotero, or press Scan Workflows in the Zotero Agents settings. Until then, changes are sent one by one.",
  folder: "Folder",
  install: "Install",
  update: "Update",

  agents: "Point an agent at Carrel",
  agentsText:
    "An agent reads your library through Carrel, and each write it asks for waits in the Inbox.",
  agentInstall: "Set up Claude Code with a skill and an MCP entry (or name codex or cursor)",
  agentMcp: "Give any other MCP client this command",
  agentExec: "Run an agent or script that uses the stock zotero-bridge tool",
  agentProfile: "Or give that tool this profile",
  version: (version: string) => `Carrel ${version}`,
};
