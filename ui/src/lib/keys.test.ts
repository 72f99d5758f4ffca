import { expect, test } from "vitest";
import { caps, chordOf, isDeliberateEnter, type KeyPress, Typing } from "./keys";

const press = (key: string, more: Partial<KeyPress> = {}): KeyPress => ({
  key,
  keyCode: 0,
  ctrlKey: false,
  metaKey: false,
  altKey: false,
  shiftKey: false,
  repeat: false,
  isComposing: false,
  ...more,
});

test.each([
  [press("Enter", { ctrlKey: true }), "Mod+Enter"],
  [press("Enter", { metaKey: true }), "Mod+Enter"],
  [press("Enter", { ctrlKey: true, shiftKey: true }), "Mod+Shift+Enter"],
  [press("+", { ctrlKey: true, shiftKey: true }), "Mod+="],
  [press("j"), "J"],
  [press("J"), "J"],
  [press("N", { shiftKey: true }), "Shift+N"],
  [press("?", { shiftKey: true }), "?"],
  [press("r", { altKey: true }), "Alt+R"],
  [press("о", { keyCode: 74 }), "J"],
])("press %# is its chord", (given, chord) => {
  expect(chordOf(given)).toBe(chord);
});

test("a held Enter and an input method's Enter are not deliberate", () => {
  expect(isDeliberateEnter(press("Enter", { keyCode: 13 }))).toBe(true);
  expect(isDeliberateEnter(press("Enter", { repeat: true }))).toBe(false);
  expect(isDeliberateEnter(press("Enter", { isComposing: true }))).toBe(false);
  expect(isDeliberateEnter(press("Enter", { keyCode: 229 }))).toBe(false);
});

test("key caps follow the platform", () => {
  expect(caps("Mod+K", true)).toEqual(["⌘", "K"]);
  expect(caps("Mod+K", false)).toEqual(["Ctrl", "K"]);
});

test("text that runs on after its box has gone is no shortcut, until the typing pauses", () => {
  const typing = new Typing();
  const spills = (key: string, inBox: boolean, at: number) =>
    typing.spills({ key } as KeyboardEvent, inBox, at);
  expect(spills("Enter", true, 0)).toBe(false);
  expect([spills("r", false, 500), spills("Enter", false, 1000)]).toEqual([true, true]);
  expect(spills("r", false, 2000)).toBe(false);

  spills("Escape", true, 3000);
  expect(spills("r", false, 3100)).toBe(false);
});
