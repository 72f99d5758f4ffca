import { number } from "../lib/words";

export const words = {
  title: "Inbox",
  queue: "Proposals",
  filter: "Filter",
  pending: "To review",
  decided: "Just decided",
  noMatch: "No proposal matches.",
  siblings: (n: number) => `This task has ${number(n)} proposals to review`,
  stacked: (n: number) => `One decision for ${number(n)} proposals`,
  together: "Review together",
  alone: "Review one at a time",
  empty: "Nothing to review",
  emptyText: "When an agent proposes a change to your library, it waits here for your decision.",
  setUpAgent: "Set up an agent",
  offline: "Zotero is not connected",
  offlineText: "Agents can propose changes once Carrel reaches your library.",
  openConnections: "Open Connections",
  tryDemo: "Or look around a made-up library first:",
  arrived: (title: string) => `To review: ${title}`,
  outcome: (title: string, status: string) => `${title}: ${status}`,
};
