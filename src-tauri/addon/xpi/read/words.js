// Zotero's own search for words, as queries that a larger one can hold.

const { LISTED, TRASHED, topLevel } = require("../base/sql.js");

const FULLTEXT = ["fulltextContent", "note", "annotationText", "annotationComment"];

/** @type {(input: SearchInput) => Promise<Clause[]>} */
async function wordClauses(input) {
  const { text, fulltext } = input;
  const clauses = [];
  if (text?.trim()) clauses.push(await matching(input, ["quicksearch-fields"], text));
  if (fulltext?.trim()) clauses.push(await matching(input, FULLTEXT, fulltext.trim()));
  return clauses;
}

/** @type {(input: SearchInput, conditions: string[], words: string) => Promise<Clause>} */
async function matching({ libraryId, children, trashed }, conditions, words) {
  const queries = await Promise.all(conditions.map((name) => hitsOf(libraryId, name, words)));
  const all = queries.map(([sql]) => `SELECT * FROM (${sql})`).join(" UNION ALL ");
  const live = trashed ? "" : `WHERE id NOT IN (${TRASHED})`;
  const hits = `SELECT id FROM (SELECT NULL AS id WHERE 0 UNION ALL ${all}) ${live}`;
  const parameters = queries.flatMap(([, ...own]) => own);
  return [`itemID IN (${children ? hits : topLevel(hits)})`, ...parameters];
}

/** @type {(libraryId: number, condition: string, words: string) => Promise<Clause>} */
async function hitsOf(libraryId, condition, words) {
  const query = new Zotero.Search();
  query.libraryID = libraryId;
  query.addCondition("includeDeleted", "true");
  query.addCondition(condition, "contains", words);
  if (!query.hasPostSearchFilter()) {
    return [await query.getSQL(), ...((await query.getSQLParams()) || [])];
  }
  // Zotero first lists all that the other conditions admit, and only an attachment has content.
  query.addCondition("itemType", "is", "attachment");
  return [LISTED, JSON.stringify(await query.search())];
}

module.exports = { wordClauses };
