// Records from Zotero's translators, which are never saved here.

const { Refusal, messageOf } = require("../base/errors.js");
const { itemData } = require("../base/library.js");
const { mapAbreast, mapPaced, pacer } = require("../base/pace.js");
const { shadow } = require("../base/shadow.js");
const { tidy } = require("./tidy.js");
const { TRANSLATORS } = require("./translators.js");

const IMPORTS = ["csljson", "bibtex", "ris"];
const UNSAVED = { libraryID: false, saveAttachments: false };
const UNKNOWN_FORMAT =
  "The text is not BibTeX, RIS, or CSL JSON in which each record has a known type.";
const LOOKUPS_AT_ONCE = 8;
const LOOKUP_MS = 10_000;
const TIMEOUT = { error: "timeout" };

/** What a translator says that is not part of a new record. */
const LEFT_OUT = [
  ...["attachments", "notes", "seeAlso", "path", "id", "itemID", "key", "version"],
  ...["dateAdded", "dateModified", "collections", "relations", "parentItem", "deleted"],
];

/** @param {{ text: string }} input */
async function parse({ text }) {
  await Zotero.Schema.schemaUpdatePromise;
  const translation = new Zotero.Translate.Import();
  translation.setString(tidy(text));
  translation.setTranslator(IMPORTS.map((name) => TRANSLATORS.get(name)));
  // An import's own method drops these arguments, and would try every translator on the text.
  const { getTranslators } = Zotero.Translate.Base.prototype;
  /** @type {{ translatorID: string }[]} */
  const willing = await getTranslators.call(translation, false, true);
  const format = IMPORTS.find((name) =>
    willing.some(({ translatorID }) => translatorID === TRANSLATORS.get(name)),
  );
  if (!format) throw new Refusal("bad_request", UNKNOWN_FORMAT);
  translation.setTranslator(TRANSLATORS.get(format));
  // A translator waits for what this returns after each record, and otherwise never gives way.
  const pace = pacer();
  shadow(
    translation,
    "_runHandler",
    (notify) =>
      (event, ...rest) =>
        event === "itemDone" ? pace() : notify(event, ...rest),
  );
  /** @type {Data[]} */
  const records = await translation.translate(UNSAVED).catch((/** @type {unknown} */ cause) => {
    throw new Refusal("bad_request", `Zotero cannot read this ${format}: ${messageOf(cause)}`);
  });
  const wanted = records.filter(({ itemType }) => itemType !== "attachment");
  const read = (/** @type {Data} */ record) =>
    entryOf(format === "bibtex" ? keyed(record) : record);
  return { format, entries: await mapPaced(wanted, read) };
}

/**
 * The BibTeX translator gives an entry's key, which documents cite it by, only as `itemID`.
 * @type {(record: Data) => Data}
 */
function keyed(record) {
  const citationKey = record.citationKey || String(record.itemID ?? "").trim();
  return citationKey ? { ...record, citationKey } : record;
}

/** @param {{ identifiers: string[] }} input */
async function lookup({ identifiers }) {
  await Zotero.Schema.schemaUpdatePromise;
  /** @type {Map<string, number>} */
  const silences = new Map();
  const one = (/** @type {string} */ text) => lookUpInTime(text, silences);
  return { results: await mapAbreast(identifiers, LOOKUPS_AT_ONCE, one) };
}

/**
 * Zotero retries a failing server for minutes. `silences` counts, for each kind of identifier, the
 * look-ups in a row that had no answer, so that a registry that is down is not waited for each time.
 * @type {(text: string, silences: Map<string, number>) => Promise<object>}
 */
async function lookUpInTime(text, silences) {
  const [identifier] = Zotero.Utilities.extractIdentifiers(text);
  if (!identifier) return { error: "unrecognised" };
  const kind = Object.keys(identifier).join();
  if ((silences.get(kind) ?? 0) >= LOOKUPS_AT_ONCE) return TIMEOUT;
  let timer;
  const late = new Promise((resolve) => {
    timer = setTimeout(() => resolve(TIMEOUT), LOOKUP_MS);
  });
  const found = lookUp(identifier).catch(() => ({ error: "not_found" }));
  const result = await Promise.race([found, late]);
  clearTimeout(timer);
  silences.set(kind, result === TIMEOUT ? (silences.get(kind) ?? 0) + 1 : 0);
  return result;
}

/** @param {object} identifier */
async function lookUp(identifier) {
  const translation = new Zotero.Translate.Search();
  translation.setIdentifier(identifier);
  const translators = await translation.getTranslators();
  if (!translators.length) return { error: "not_found" };
  translation.setTranslator(translators);
  const [record] = await translation.translate(UNSAVED);
  return record ? { entry: entryOf(record, 1) } : { error: "not_found" };
}

/**
 * A spare item shows what Zotero's own import would keep, and what it would move to Extra.
 * @type {(record: Data, tagType?: number) => object}
 */
function entryOf(record, tagType) {
  /** @type {Data} */
  const json = { ...record, itemType: record.itemType || "webpage" };
  for (const name of LEFT_OUT) delete json[name];
  if (json.accessDate === "CURRENT_TIMESTAMP") json.accessDate = Zotero.Date.dateToISO(new Date());
  /** @type {(name: string) => any[]} */
  const all = (name) => record[name] ?? [];
  json.creators = all("creators").map((one) => ({
    ...one,
    creatorType: one.creatorType || "author",
  }));
  if (json.itemType === "note") delete json.creators;
  const tags = all("tags").map((tag) => [String(tag.tag ?? tag).trim(), tagType ?? tag.type ?? 0]);
  json.tags = [...new Map(/** @type {[string, number][]} */ (tags))]
    .filter(([tag, type]) => tag && (!type || Zotero.Prefs.get("automaticTags")))
    .map(([tag, type]) => ({ tag, type }));
  const spare = new Zotero.Item(json.itemType);
  spare.libraryID = Zotero.Libraries.userLibraryID;
  spare.fromJSON(json);
  const notes = all("notes").map((note) => note.note ?? note);
  return { data: itemData(spare), notes: notes.filter((note) => note && typeof note === "string") };
}

module.exports = { lookup, parse };
