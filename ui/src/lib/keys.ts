// What a key press means. A chord is written as in "Mod+Enter", "Shift+J", "J" or "?".

export type KeyPress = Pick<
  KeyboardEvent,
  "key" | "keyCode" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "repeat" | "isComposing"
>;

const IME_KEY_CODE = 229;

/** WebKit ends the composition before it reports the Enter that confirmed it: only the code tells. */
export function fromInputMethod(press: KeyPress): boolean {
  return press.isComposing || press.keyCode === IME_KEY_CODE;
}

/** A fresh press of Enter: neither held down nor meant for an input method. */
export function isDeliberateEnter(press: KeyPress): boolean {
  return press.key === "Enter" && !press.repeat && !fromInputMethod(press);
}

export function chordOf(press: KeyPress): string {
  const mod = press.ctrlKey || press.metaKey;
  // On a layout without Latin letters, the code still names the letter in that place.
  const foreign = /^\P{ASCII}$/u.test(press.key) && press.keyCode >= 65 && press.keyCode <= 90;
  const key = foreign ? String.fromCharCode(press.keyCode) : press.key;
  const letter = /^[a-z]$/i.test(key);
  // A symbol such as "?" already says whether Shift was needed to type it.
  const shift = press.shiftKey && (letter || key.length > 1);
  // Layouts differ in which of the two needs Shift, and people mean the same by both.
  const name = letter ? key.toUpperCase() : key.replace("+", "=");
  return [mod && "Mod", press.altKey && "Alt", shift && "Shift", name].filter(Boolean).join("+");
}

/** Keys that follow each other more closely than this are one run of typing. */
const TYPING_PAUSE_MS = 800;

/** Knows text that was meant for a box which has just gone, so that it never acts as shortcuts. */
export class Typing {
  #lastAt = -Infinity;

  /** Call with every key. `inBox` says whether a text box has it. */
  spills(press: KeyPress, inBox: boolean, at: number): boolean {
    const isText = !press.ctrlKey && !press.metaKey && !["Escape", "Tab"].includes(press.key);
    const spills = isText && !inBox && at - this.#lastAt < TYPING_PAUSE_MS;
    this.#lastAt = isText && (inBox || spills) ? at : -Infinity;
    return spills;
  }

  end(): void {
    this.#lastAt = -Infinity;
  }
}

/** The key caps to show for a chord. */
export function caps(chord: string, apple: boolean): string[] {
  const names: Record<string, string> = { Mod: apple ? "⌘" : "Ctrl", Escape: "Esc" };
  return chord.split("+").map((part) => names[part] ?? part);
}

export function isTextBox(target: EventTarget | null): target is HTMLElement {
  const boxes = "textarea, input:not([type=checkbox], [type=radio])";
  return target instanceof HTMLElement && target.matches(boxes);
}
