// A bibliography's text in the form that Zotero's translators read without loss.

const { Refusal, messageOf } = require("../base/errors.js");

const CONTROLS = /[^\P{Cc}\t\n]/gu;
const FENCE = /^```\w*\n([^]*)\n```$/;
/** Copied from a page, these have no-break spaces and typographic dashes. */
const RIS_TAG = /^([A-Z][A-Z0-9])[ \u00a0]{1,2}[-–—](?:[ \u00a0]|$)/gm;
/** Where even the tag has them, those in the value were not meant either. */
const PASTED_RIS_LINE = /^[A-Z][A-Z0-9] ?\u00a0.*/gm;
const BIBTEX_SYNTAX = /^[ \t\u00a0]*[\w-]+[ \t\u00a0]*=[ \u00a0]*|[ \u00a0]and[ \u00a0]/gm;

/** @param {string} given */
function tidy(given) {
  const lines = given.replace(/\r\n?/g, "\n").replace(CONTROLS, "");
  const text = lines.trim().replace(FENCE, "$1");
  if (!text) throw new Refusal("bad_request", "The text is empty.");
  if (/^(\[\s*)?\{\s*"/.test(text)) return wholeNames(text);
  if (!/^TY\s/m.test(text)) return text.replace(BIBTEX_SYNTAX, plainSpaces);
  return `${text.replace(PASTED_RIS_LINE, plainSpaces).replace(RIS_TAG, "$1  - ")}\n`;
}

/** @param {string} text */
function plainSpaces(text) {
  return text.replaceAll("\u00a0", " ");
}

/** @param {string} json */
function wholeNames(json) {
  try {
    return JSON.stringify(JSON.parse(json, wholeName));
  } catch (cause) {
    throw new Refusal("bad_request", `The text is not valid JSON. ${messageOf(cause)}`);
  }
}

/**
 * Zotero reads only `family` and `given`. The other parts go where its export looks for them.
 * @type {(key: string, value: any) => unknown}
 */
function wholeName(_key, value) {
  if (typeof value?.family !== "string") return value;
  const particle = String(value["non-dropping-particle"] ?? "");
  const given = [value.given, value["dropping-particle"]].filter(Boolean).join(" ");
  return {
    ...value,
    family: particle + (/(^|['’-])$/.test(particle) ? "" : " ") + value.family,
    given: value.suffix ? `${given},${value["comma-suffix"] ? "!" : ""} ${value.suffix}` : given,
  };
}

module.exports = { tidy };
