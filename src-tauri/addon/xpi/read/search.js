// Zotero's search finds the words. The exact conditions are our own, since its own are loose about
// case and differ between versions in how they treat children. One query applies all that it can,
// and the rest is tested on the items that it leaves.

const { Refusal } = require("../base/errors.js");
const library = require("../base/library.js");
const { filterPaced } = require("../base/pace.js");
const { CHILDREN, LISTED, TRASHED, selectJson } = require("../base/sql.js");
const { objects } = require("./objects.js");
const { wordClauses } = require("./words.js");

const { childrenOf, itemsOf, keysOf, requireLibrary, requireObject } = library;

const ORDERS = { dateAdded: "dateAdded", dateModified: "dateModified", relevance: "itemID" };

/** @typedef {(item: Item) => unknown} Test */

/** @type {(test: Test) => Test} */
const hasChild = (test) => (item) =>
  childrenOf(item).some((child) => !child.deleted && test(child));

/** @type {Record<string, Test>} */
const HAS = {
  creators: (item) => item.numCreators(),
  tags: (item) => item.getTags().length,
  collections: (item) => item.getCollections().length,
  notes: hasChild((child) => child.isNote()),
  attachments: hasChild((child) => child.isAttachment()),
  pdf: (item) => item.isPDFAttachment() || hasChild((child) => child.isPDFAttachment())(item),
};

/** @param {SearchInput} input */
async function search(input) {
  const { libraryId } = input;
  await requireLibrary(libraryId);
  const { total, items } = await hits(input);
  const keys = keysOf(items);
  if (!input.objects) return { total, keys };
  return { total, keys, ...(await objects({ items: keys.map((key) => ({ libraryId, key })) })) };
}

/** @type {(input: SearchInput) => Promise<{ total: number, items: Item[] }>} */
async function hits(input) {
  const { text = "", sort, offset = 0, limit } = input;
  const tests = itemTests(input);
  const clauses = [...(await exactClauses(input)), ...(await wordClauses(input))];
  const isRanked = sort?.by === "relevance";
  if (!tests.length && !isRanked) return select(clauses, sort, offset, limit);

  const { items } = await select(clauses, sort);
  let found = await filterPaced(items, (item) => tests.every((test) => test(item)));
  if (isRanked) {
    const titled = new Set(await filterPaced(found, holds({ name: "title", contains: text })));
    const isFirst = (/** @type {Item} */ item) => titled.has(item) !== Boolean(sort.descending);
    found = [...found.filter(isFirst), ...found.filter((item) => !isFirst(item))];
  }
  return { total: found.length, items: found.slice(offset, offset + (limit ?? Infinity)) };
}

/** @type {(clauses: Clause[], sort: SearchInput["sort"], offset?: number, limit?: number) => ReturnType<typeof hits>} */
async function select(clauses, sort, offset = 0, limit = -1) {
  const [rank, way] = [sort ? ORDERS[sort.by] : "itemID", sort?.descending ? "DESC" : "ASC"];
  const sql = `SELECT (WITH found AS MATERIALIZED (SELECT itemID AS id, ${rank} AS rank FROM items
      WHERE ${clauses.map(([clause]) => clause).join(" AND ")})
    SELECT json_array((SELECT count(*) FROM found), json_group_array(id))
    FROM (SELECT id FROM found ORDER BY rank ${way}, id ${way} LIMIT ? OFFSET ?))`;
  const parameters = [...clauses.flatMap(([, ...own]) => own), limit, offset];
  const [total, ids] = await selectJson(sql, parameters);
  return { total, items: itemsOf(ids) };
}

/** @type {(input: SearchInput) => Promise<Clause[]>} */
async function exactClauses({ libraryId, tags, anyTag, collection, itemType, children, trashed }) {
  // The sign keeps SQLite from the index of libraries, which is slower than none.
  /** @type {Clause[]} */
  const clauses = [["+libraryID=?", libraryId]];
  if (!children) clauses.push([`itemID NOT IN (${CHILDREN})`]);
  if (trashed !== "any") clauses.push([`itemID ${trashed ? "" : "NOT "}IN (${TRASHED})`]);
  if (itemType) {
    const id = Zotero.ItemTypes.getID(itemType);
    if (!id) throw new Refusal("bad_request", `Zotero has no item type “${itemType}”.`);
    clauses.push(["itemTypeID=?", id]);
  }
  if (collection) {
    const { id } = await requireObject(Zotero.Collections, { libraryId, key: collection });
    clauses.push(["itemID IN (SELECT itemID FROM collectionItems WHERE collectionID=?)", id]);
  }
  if (tags?.length) clauses.push(tagged(tags.slice(0, 1)));
  if (anyTag?.length) clauses.push(tagged(anyTag));
  return clauses;
}

/**
 * Zotero trims and composes a name as it loads it, so an old library can store it otherwise.
 * @type {(names: string[]) => Clause}
 */
function tagged(names) {
  const loaded = names.filter((name) => name === name.trim().normalize());
  const stored = loaded.flatMap((name) => [name, name.normalize("NFD")]);
  const ids = `SELECT tagID FROM tags WHERE trim(name, char(9, 10, 13, 32, 160, 12288)) IN (${LISTED})`;
  return [
    `itemID IN (SELECT itemID FROM itemTags WHERE tagID IN (${ids}))`,
    JSON.stringify(stored),
  ];
}

/** @param {SearchInput} input */
function itemTests({ tags = [], field, missing = [] }) {
  /** @type {Test[]} */
  const tests = tags.slice(1).map((tag) => (item) => item.hasTag(tag));
  if (field) tests.push(holds(field));
  for (const name of missing) {
    const has = Object.hasOwn(HAS, name) ? HAS[name] : reader(name);
    tests.push((item) => !has(item));
  }
  return tests;
}

/** @type {(field: { name: string, contains: string }) => Test} */
function holds({ name, contains }) {
  const [read, wanted] = [reader(name), contains.normalize().toLowerCase()];
  return (item) => read(item).toLowerCase().includes(wanted);
}

/** @type {(name: string) => (item: Item) => string} */
function reader(name) {
  if (!Zotero.ItemFields.getID(name)) {
    throw new Refusal("bad_request", `Zotero has no field “${name}”.`);
  }
  return (item) => String(item.getField(name, false, true));
}

module.exports = { search };
