// Finds the characters that a reader could not see, so that each can be given a visible sign.

import { t } from "../lib/language";

export interface Piece {
  text: string;
  /** How to draw it. An `invisible` piece's text is its code point, never the character itself. */
  sign?: (typeof WHITESPACE)[string] | "invisible";
  title?: string;
}

export type Around = [before: string, after: string];

/** Control and formatting characters, and letters that draw nothing. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Part of ordinary writing: in Persian, in emoji, before French punctuation. */
const ORDINARY = /[\t\n\r\p{Zs}\u200c\u200d\p{Variation_Selector}]/u;

/** A quick test that most text passes, and after which `reveal` would find nothing. */
export const isPlain = (text: string, changed: boolean): boolean =>
  !(changed ? /[^ -~]|^ | $| {2}/ : /[^ -~]/).test(text);

/**
 * Splits `text` around what needs a sign. What is part of ordinary writing gets one only where it
 * has `changed`, and a changed space only where it could be missed: alone, doubled or at an edge.
 * `around` is the text that stands before and after it.
 */
export function reveal(text: string, changed: boolean, around: Around = ["", ""]): Piece[] {
  const [before, after] = text.trim() ? around : ["", ""];
  const pieces: Piece[] = [];
  let start = 0;
  for (const { 0: character, index } of text.matchAll(INVISIBLE)) {
    if (!changed && ORDINARY.test(character)) continue;
    const neighbours = (text[index - 1] ?? before.slice(-1)) + (text[index + 1] ?? after.charAt(0));
    if (character === " " && /^\S\S$/.test(neighbours)) continue;
    if (index > start) pieces.push({ text: text.slice(start, index) });
    pieces.push(signFor(character));
    start = index + character.length;
  }
  if (start < text.length) pieces.push({ text: text.slice(start) });
  return pieces;
}

const WHITESPACE: Record<string, "space" | "tab" | "newline"> = {
  " ": "space",
  "\t": "tab",
  "\n": "newline",
};

function signFor(character: string): Piece {
  const sign = WHITESPACE[character];
  if (sign) return { text: character, sign, title: t(`diff-character-${sign}`) };
  const code = `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
  return { text: code, sign: "invisible", title: t("diff-invisible", { code }) };
}
