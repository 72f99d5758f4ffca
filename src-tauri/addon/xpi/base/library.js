// Finds Zotero's objects, and says what they hold in the protocol's terms.

const { Refusal } = require("./errors.js");
const { selectJson } = require("./sql.js");

/** What tells this library from any other, a copy of its folder included. */
function identity() {
  return { key: Zotero.Users.getLocalUserKey(), folder: Zotero.DataDirectory.dir };
}

/** @type {(id: number) => Library | undefined} */
function findLibrary(id) {
  const library = Zotero.Libraries.get(id);
  return library && library.libraryType !== "feed" ? library : undefined;
}

/**
 * After a start, Zotero holds only the libraries that have been on screen.
 * @param {number[]} ids
 */
async function loadLibraries(ids) {
  for (const id of new Set(ids)) {
    await findLibrary(id)?.waitForDataLoad("collection");
    await findLibrary(id)?.waitForDataLoad("item");
  }
}

/** @param {number} id */
async function requireLibrary(id) {
  if (!findLibrary(id)) throw new Refusal("not_found", `Zotero has no library ${id}.`);
  await loadLibraries([id]);
}

/** @type {<T>(store: Store<T>, ref: Ref) => T | undefined} */
function find(store, { libraryId, key }) {
  const id = findLibrary(libraryId) && store.getIDFromLibraryAndKey(libraryId, key);
  // Zotero looks keys up in a plain object, which also has a `constructor`.
  return typeof id === "number" ? store.get(id) : undefined;
}

/** @type {<T>(store: Store<T>, ref: Ref) => Promise<T>} */
async function requireObject(store, ref) {
  await requireLibrary(ref.libraryId);
  const object = find(store, ref);
  if (object) return object;
  const kind = Object.is(store, Zotero.Items) ? "item" : "collection";
  throw new Refusal("not_found", `Library ${ref.libraryId} has no ${kind} ${ref.key}.`);
}

/** @type {(libraryId: number) => Promise<Item[]>} */
async function allItems(libraryId) {
  const sql = "SELECT json_group_array(itemID) FROM items WHERE libraryID=?";
  return itemsOf(await selectJson(sql, [libraryId]));
}

/**
 * Leaves out what another transaction is still creating.
 * @type {(ids: number[]) => Item[]}
 */
function itemsOf(ids) {
  return ids.filter((id) => Zotero.Items.exists(id)).map((id) => Zotero.Items.get(id));
}

/** @type {(item: Item) => Data} */
function itemData(item) {
  const data = item.isRegularItem() ? workData(item) : item.toJSON();
  delete data.key;
  delete data.version;
  for (const id of item.getUsedFields()) {
    data[Zotero.ItemFields.getName(id)] = String(item.getField(id, true));
  }
  return data;
}

/**
 * What `toJSON` gives besides the fields. It takes four times as long, asking for each empty one.
 * @type {(item: Item) => Data}
 */
function workData(item) {
  /** @param {string | null} date */
  const iso = (date) => (date ? Zotero.Date.sqlToISO8601(date) : undefined);
  return {
    itemType: item.itemType,
    creators: item.getCreatorsJSON(),
    tags: item.getTags(),
    collections: item.getCollections(true).map((id) => Zotero.Collections.get(id).key),
    relations: item.getRelations(),
    inPublications: item.inPublications || undefined,
    deleted: item._getLatestField("deleted") || undefined,
    dateAdded: iso(item.dateAdded),
    dateModified: iso(item.dateModified),
  };
}

/** @type {(collection: Collection) => Data} */
function collectionData({ name, parentKey, deleted }) {
  return { name, parentCollection: parentKey || undefined, deleted: deleted || undefined };
}

/** @type {(libraryId: number) => { name: string, color: string }[]} */
function tagColors(libraryId) {
  /** @type {{ name: string, color: string }[]} */
  const colors = Zotero.SyncedSettings.get(libraryId, "tagColors") ?? [];
  return colors.map(({ name, color }) => ({ name, color }));
}

/** @type {(item: Item) => Item[]} */
function childrenOf(item) {
  if (item.isAttachment()) return item.isFileAttachment() ? item.getAnnotations(true) : [];
  if (item.isAnnotation()) return [];
  return itemsOf([...(item.isNote() ? [] : item.getNotes(true)), ...item.getAttachments(true)]);
}

/** @type {(collection: Collection) => Collection[]} */
function subcollectionsOf(collection) {
  return collection.getChildCollections(false, true);
}

/**
 * Zotero saves an edit to an external annotation, and loses it when it next reads the file.
 * @param {Item} item
 */
function isLocked(item) {
  return !item.isEditable() || (item.isAnnotation() && item.annotationIsExternal);
}

/** @param {{ key: string }[]} objects */
function keysOf(objects) {
  return objects.map(({ key }) => key);
}

module.exports = {
  allItems,
  childrenOf,
  collectionData,
  find,
  findLibrary,
  identity,
  isLocked,
  itemData,
  itemsOf,
  keysOf,
  loadLibraries,
  requireLibrary,
  requireObject,
  subcollectionsOf,
  tagColors,
};
