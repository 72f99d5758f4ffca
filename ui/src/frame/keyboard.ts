// Turns key presses anywhere in the window into actions.

import { chordOf, fromInputMethod, isTextBox, Typing } from "../lib/keys";
import { t } from "../lib/language";
import { tableActions, type Action } from "./actions";
import { app } from "./app.svelte";
import { screens } from "./screens";

export function allActions(): Action[] {
  const visits = screens.map(({ id, label }, index): Action => ({
    group: "view",
    chord: `Mod+${index + 1}`,
    whileTyping: true,
    label: t("frame-go-to", { screen: label }),
    run: () => app.go(id),
  }));
  return [...tableActions(), ...visits];
}

export const typed = new Typing();

export function handleKey(event: KeyboardEvent): void {
  // What follows a dialog's box, such as the palette's, is meant as a key again.
  if (event.target instanceof Element && event.target.closest("dialog")) typed.end();
  else if (typed.spills(event, isTextBox(event.target), event.timeStamp)) {
    return event.preventDefault();
  }
  if (event.defaultPrevented || fromInputMethod(event)) return;
  // A held Enter would press whichever button has the focus, again and again.
  if (event.key === "Enter" && event.repeat && !(event.target instanceof HTMLTextAreaElement)) {
    return event.preventDefault();
  }
  if (document.querySelector("dialog[open]")) return;

  const chord = chordOf(event);
  const typing = isTextBox(event.target);
  if (typing && chord === "Escape") return event.target.blur();
  const action = allActions().find((candidate) => candidate.chord === chord);
  if (!action?.run || (typing && !action.whileTyping)) return;
  event.preventDefault();
  if (action.repeats || !event.repeat) action.run();
}
