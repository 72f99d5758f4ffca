// Zotero's search finds the words. The exact conditions are tested on the items themselves, since
// its own are loose about case and differ between versions in how they treat children.

const { Refusal } = require("../base/errors.js");
const library = require("../base/library.js");
const { filterPaced, mapPaced } = require("../base/pace.js");

const { allItems, childrenOf, isTrashed, itemsOf, keysOf, requireLibrary, requireObject } = library;

const FULLTEXT = ["fulltextContent", "note", "annotationText", "annotationComment"];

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
  const { libraryId, text, fulltext, offset = 0, limit = Infinity } = input;
  await requireLibrary(libraryId);
  const tests = await exactTests(input);
  /** @type {Set<Item>[]} */
  const hits = [];
  if (text?.trim()) hits.push(await matching(input, ["quicksearch-fields"], text));
  if (fulltext?.trim()) hits.push(await matching(input, FULLTEXT, fulltext.trim()));
  const found = await filterPaced(
    hits.length ? [...hits[0]] : await allItems(libraryId),
    (item) => hits.every((set) => set.has(item)) && tests.every((test) => test(item)),
  );
  found.sort(order(input.sort));
  return { total: found.length, keys: keysOf(found.slice(offset, offset + limit)) };
}

/** @type {(sort: SearchInput["sort"]) => (a: Item, b: Item) => number} */
function order(sort) {
  if (!sort) return (a, b) => a.id - b.id;
  const sign = sort.descending ? -1 : 1;
  return (a, b) => {
    const [one, other] = [a[sort.by] ?? "", b[sort.by] ?? ""];
    return sign * (one === other ? a.id - b.id : one < other ? -1 : 1);
  };
}

/** @type {(input: SearchInput, conditions: string[], words: string) => Promise<Set<Item>>} */
async function matching({ libraryId, children, trashed }, conditions, words) {
  const found = new Set();
  for (const condition of conditions) {
    const query = new Zotero.Search();
    query.libraryID = libraryId;
    query.addCondition("includeDeleted", "true");
    query.addCondition(condition, "contains", words);
    await mapPaced(itemsOf(await query.search()), (item) => {
      if (trashed || !isTrashed(item)) found.add(children ? item : item.topLevelItem);
    });
  }
  return found;
}

/** @param {SearchInput} input */
async function exactTests(input) {
  const { libraryId, tags, anyTag, collection, itemType, field, missing = [] } = input;
  /** @type {Test[]} */
  const tests = [];
  if (!input.children) tests.push((item) => item.isTopLevelItem());
  if (input.trashed !== "any") tests.push((item) => isTrashed(item) === Boolean(input.trashed));
  if (itemType) {
    const id = Zotero.ItemTypes.getID(itemType);
    if (!id) throw new Refusal("bad_request", `Zotero has no item type “${itemType}”.`);
    tests.push((item) => item.itemTypeID === id);
  }
  if (collection) {
    const { id } = await requireObject(Zotero.Collections, { libraryId, key: collection });
    tests.push((item) => item.getCollections(true).includes(id));
  }
  for (const tag of tags ?? []) tests.push((item) => item.hasTag(tag));
  if (anyTag?.length) {
    const wanted = new Set(anyTag);
    tests.push((item) => item.getTags().some(({ tag }) => wanted.has(tag)));
  }
  if (field) {
    const [read, wanted] = [reader(field.name), field.contains.normalize().toLowerCase()];
    tests.push((item) => read(item).toLowerCase().includes(wanted));
  }
  for (const name of missing) {
    const has = Object.hasOwn(HAS, name) ? HAS[name] : reader(name);
    tests.push((item) => !has(item));
  }
  return tests;
}

/** @type {(name: string) => (item: Item) => string} */
function reader(name) {
  if (!Zotero.ItemFields.getID(name)) {
    throw new Refusal("bad_request", `Zotero has no field “${name}”.`);
  }
  return (item) => String(item.getField(name, false, true));
}

module.exports = { search };
