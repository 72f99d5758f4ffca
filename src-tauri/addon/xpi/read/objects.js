// Whole objects, with their relatives.

const library = require("../base/library.js");
const { mapAbreast, mapPaced } = require("../base/pace.js");
const { LISTED, selectJson } = require("../base/sql.js");

const { childrenOf, find, findLibrary, keysOf, loadLibraries, subcollectionsOf } = library;

const FILES_AT_ONCE = 32;

/** @param {ObjectsInput} input */
async function objects({ items = [], collections = [], family, referrers, digests }) {
  const askedItems = await resolve(Zotero.Items, items);
  const foundItems = await withRelatives(Zotero.Items, askedItems, family && childrenOf);
  if (referrers) for (const item of await referrersOf(askedItems)) foundItems.add(item);
  const asked = await resolve(Zotero.Collections, collections);
  const found = await withRelatives(Zotero.Collections, asked, family && subcollectionsOf);
  return {
    items: await describeItems([...foundItems], digests),
    collections: await describeCollections([...found], family),
    libraries: Zotero.Libraries.getAll()
      .filter(({ libraryID }) => findLibrary(libraryID))
      .map(describeLibrary),
  };
}

/** @type {<T>(store: Store<T>, asked: (Ref | { id: number })[]) => Promise<T[]>} */
async function resolve(store, asked) {
  const refs = asked.flatMap((ref) => {
    if (!("id" in ref)) return ref;
    const place = store.getLibraryAndKeyFromID(ref.id);
    return place ? { libraryId: place.libraryID, key: place.key } : [];
  });
  await loadLibraries(refs.map((ref) => ref.libraryId));
  return (await mapPaced(refs, (ref) => find(store, ref))).flatMap((object) => object ?? []);
}

/** @type {<T extends DataObject>(store: Store<T>, asked: T[], below?: false | ((object: T) => T[])) => Promise<Set<T>>} */
async function withRelatives(store, asked, below) {
  // A set's iterator also visits what is added on the way.
  const found = new Set(asked);
  if (below) await mapPaced(found, (object) => below(object).forEach((child) => found.add(child)));
  await mapPaced(found, ({ parentID }) => parentID && found.add(store.get(parentID)));
  return found;
}

/** @param {Item[]} items */
async function referrersOf(items) {
  const asked = await mapPaced(items, (item) =>
    Zotero.Relations.getByObject("item", Zotero.URI.getItemURI(item)),
  );
  // Zotero's index of relations outlives an item that is erased.
  const subjects = (await Promise.all(asked)).flat().flatMap(({ subject }) => subject || []);
  await loadLibraries(subjects.map((item) => item.libraryID));
  return subjects.filter((item) => findLibrary(item.libraryID));
}

/** @type {(items: Item[], digests?: boolean) => Promise<object[]>} */
async function describeItems(items, digests) {
  const attachments = items.filter((item) => item.isFileAttachment());
  const files = await mapAbreast(attachments, FILES_AT_ONCE, (item) => fileOf(item, digests));
  const fileByItem = new Map(attachments.map((item, index) => [item, files[index]]));
  return mapPaced(items, (item) => ({
    ...describe(item, library.itemData(item), childrenOf(item), library.isLocked(item)),
    title: item.getDisplayTitle(),
    file: fileByItem.get(item),
  }));
}

/** @type {(item: Item, digests?: boolean) => Promise<object | undefined>} */
async function fileOf(item, digests) {
  try {
    const path = item.getFilePath() || "";
    const { size, type } = await IOUtils.stat(path);
    if (type !== "regular") return undefined;
    return { size, sha256: digests ? await IOUtils.computeHexDigest(path, "sha256") : undefined };
  } catch {
    return undefined;
  }
}

/** @type {(collections: Collection[], withMembers?: boolean) => Promise<object[]>} */
async function describeCollections(collections, withMembers) {
  if (!collections.length) return [];
  const sql = `SELECT json_group_object(collectionID, members) FROM
    (SELECT collectionID, count(*) AS members FROM collectionItems WHERE collectionID IN (${LISTED})
      AND itemID NOT IN (SELECT itemID FROM deletedItems) GROUP BY collectionID)`;
  const counts = await selectJson(sql, [JSON.stringify(collections.map(({ id }) => id))]);
  return mapPaced(collections, (one) => ({
    ...describe(one, library.collectionData(one), subcollectionsOf(one), !one.isEditable()),
    count: counts[one.id] ?? 0,
    members: withMembers ? keysOf(one.getChildItems()) : undefined,
  }));
}

/** @type {(object: DataObject, data: Data, children: DataObject[], locked: boolean) => object} */
function describe({ libraryID, key, id }, data, children, locked) {
  const keys = children.length ? keysOf(children) : undefined;
  return { libraryId: libraryID, key, id, data, children: keys, locked: locked || undefined };
}

/** @param {Library} library */
function describeLibrary({ libraryID, name, libraryType, groupID, editable, filesEditable }) {
  return {
    libraryId: libraryID,
    name,
    type: libraryType,
    groupId: groupID,
    editable,
    filesEditable,
    uri: Zotero.URI.getLibraryURI(libraryID),
    tagColors: library.tagColors(libraryID),
  };
}

module.exports = { describeCollections, objects };
