// What is listed whole: the schema, and a library's collections, tags and duplicates.

const { allItems, itemsOf, requireLibrary } = require("../base/library.js");
const { mapPaced } = require("../base/pace.js");
const { remember } = require("../base/remember.js");
const { TRASHED, selectJson } = require("../base/sql.js");
const { describeCollections } = require("./objects.js");

async function schema() {
  const url = "resource://zotero/schema/global/schema.json";
  const { version, itemTypes } = JSON.parse(await Zotero.File.getResourceAsync(url));
  return { version, itemTypes };
}

/** @param {{ libraryId: number }} input */
async function collections({ libraryId }) {
  await requireLibrary(libraryId);
  const all = Zotero.Collections.getLoaded().filter(({ libraryID }) => libraryID === libraryId);
  return { collections: await describeCollections(all) };
}

/** @param {{ libraryId: number }} input */
async function tags({ libraryId }) {
  await requireLibrary(libraryId);
  /** @type {Map<string, { name: string, count: number, automatic: boolean }>} */
  const found = new Map();
  const sql = `SELECT json_group_array(json_array(name, uses, least)) FROM tags JOIN
    (SELECT tagID, count(*) AS uses, min(type) AS least FROM itemTags CROSS JOIN items USING (itemID)
      WHERE libraryID=? AND itemID NOT IN (${TRASHED}) GROUP BY tagID) USING (tagID)`;
  await mapPaced(await selectJson(sql, [libraryId]), ([stored, uses, type]) => {
    // As Zotero does on loading it.
    const name = stored.trim().normalize();
    const { count = 0, automatic = true } = found.get(name) ?? {};
    found.set(name, { name, count: count + uses, automatic: automatic && type === 1 });
  });
  return { tags: [...found.keys()].sort().map((name) => found.get(name)) };
}

/** @param {{ libraryId: number }} input */
async function duplicates({ libraryId }) {
  await requireLibrary(libraryId);
  // The public way in leaves a temporary table behind, and scans every set for each item.
  const finder = new Zotero.Duplicates(libraryId);
  const works = (await allItems(libraryId)).filter((item) => item.isRegularItem());
  const forget = await remember(Zotero.Utilities, "removeDiacritics", works, (item) => [
    item.getField("title", true, true),
    ...item.getCreators().flatMap(({ firstName, lastName }) => [firstName, lastName]),
  ]);
  await finder._findDuplicates().finally(forget);
  /** @type {Map<unknown, string[]>} */
  const groups = new Map();
  for (const { id, key } of itemsOf(finder._sets.findAll(true)).sort((a, b) => a.id - b.id)) {
    const root = finder._sets.find({ id }).id;
    if (!groups.has(root)) groups.set(root, []);
    groups.get(root)?.push(key);
  }
  return { groups: [...groups.values()].filter((group) => group.length > 1) };
}

module.exports = { collections, duplicates, schema, tags };
