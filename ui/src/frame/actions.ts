// The one table behind the keys, the command palette and the shortcut sheet.
//
// The table says what exists. A component that can carry an action out calls `provide`, and the
// action is available for as long as that component is on screen.

import { onMount } from "svelte";
import { t } from "../lib/language";

export const groups = ["decide", "read", "general", "view"] as const;

interface Binding {
  group: (typeof groups)[number];
  chord?: string;
  /** Holding the key repeats it. Never for an action that decides or changes something. */
  repeats?: true;
  /** It also works while the caret is in a text box. */
  whileTyping?: true;
}

export const bindings = {
  apply: { group: "decide", chord: "Mod+Enter" },
  reject: { group: "decide", chord: "R" },
  tick: { group: "decide", chord: "X" },
  tickAll: { group: "decide", chord: "Shift+X" },
  edit: { group: "decide", chord: "E" },
  together: { group: "decide", chord: "T" },
  undo: { group: "decide", chord: "U" },
  undoTask: { group: "decide" },
  reviewAgain: { group: "decide" },
  reopen: { group: "decide" },
  stop: { group: "decide" },
  next: { group: "read", chord: "J", repeats: true },
  previous: { group: "read", chord: "K", repeats: true },
  nextItem: { group: "read", chord: "N", repeats: true },
  previousItem: { group: "read", chord: "P", repeats: true },
  nextRow: { group: "read", chord: "Shift+N", repeats: true },
  previousRow: { group: "read", chord: "Shift+P", repeats: true },
  nextFlagged: { group: "read", chord: "F", repeats: true },
  previousFlagged: { group: "read", chord: "Shift+F", repeats: true },
  searchRows: { group: "read", chord: "Mod+F", whileTyping: true },
  fold: { group: "read", chord: "O" },
  source: { group: "read", chord: "S" },
  filter: { group: "general", chord: "/" },
  palette: { group: "general", chord: "Mod+K", whileTyping: true },
  shortcuts: { group: "general", chord: "?" },
  guide: { group: "general" },
  back: { group: "general", chord: "Escape" },
  zoomIn: { group: "view", chord: "Mod+=", whileTyping: true },
  zoomOut: { group: "view", chord: "Mod+-", whileTyping: true },
  zoomReset: { group: "view", chord: "Mod+0", whileTyping: true },
} satisfies Record<string, Binding>;

type ActionId = keyof typeof bindings;

export interface Action extends Binding {
  label: string;
  /** Absent while nothing on screen can carry it out. */
  run?: () => void;
}

type Handlers = Partial<Record<ActionId, false | (() => unknown)>>;

const providers = new Set<() => Handlers>();

/** Call while a component initialises. `handlers` is asked afresh at every use. */
export function provide(handlers: () => Handlers): void {
  onMount(() => {
    providers.add(handlers);
    return () => providers.delete(handlers);
  });
}

export function tableActions(): Action[] {
  const offered = [...providers].map((handlers) => handlers());
  return (Object.keys(bindings) as ActionId[]).map((id) => ({
    ...bindings[id],
    label: t(`action-${id}`),
    run: offered.find((handlers) => handlers[id])?.[id] || undefined,
  }));
}
