// Saves one collection, and leaves those below it alone.

const { find } = require("../base/library.js");
const { shadow } = require("../base/shadow.js");
const { isEmpty } = require("../base/values.js");
const { text } = require("./properties.js");

const PROPERTIES = ["name", "parentCollection", "deleted"];

/**
 * A move below one of the collection's own descendants may be right once the plan's other moves
 * are made. The collection then waits at the top level, and the result is the step that is left.
 * @type {(target: Target, options: SaveOptions) => Promise<void | (() => Promise<void>)>}
 */
async function writeCollection(target, options) {
  const unknown = Object.keys(target.set).find((name) => !PROPERTIES.includes(name));
  if (unknown) throw new Error(`A collection's “${unknown}” cannot be set.`);
  const wanted = { ...target.before, ...target.set };
  const collection = target.collection ?? (await draft(target));
  const name = text("name", wanted.name);
  if (!name.trim()) throw new Error("A collection needs a name.");
  const parentKey = text("parentCollection", wanted.parentCollection) || false;
  const waits = isWithin(parentKey, collection);
  collection.name = name;
  collection.parentKey = waits ? false : parentKey;
  collection.deleted = !isEmpty(wanted.deleted);
  await saveAlone(collection, options);
  if (!waits) return undefined;
  return async () => {
    if (isWithin(parentKey, collection)) throw new Error("A collection cannot be inside itself.");
    collection.parentKey = parentKey;
    await saveAlone(collection, options);
  };
}

/** @param {Target} target */
async function draft(target) {
  const collection = (target.collection = new Zotero.Collection());
  collection.libraryID = target.libraryId;
  collection.key = target.key;
  await collection.loadPrimaryData(false);
  return collection;
}

/** @type {(key: string | false, collection: Collection) => boolean} */
function isWithin(key, collection) {
  if (!key || key === collection.key) return Boolean(key);
  const parent = find(Zotero.Collections, { libraryId: collection.libraryID, key });
  return isWithin(parent?.parentKey ?? false, collection);
}

/**
 * Zotero trashes a collection's descendants with it, and its list of them is out of date until the
 * commit. So for the length of the save the collection has none.
 * @type {(collection: Collection, options: SaveOptions) => Promise<void>}
 */
async function saveAlone(collection, options) {
  const restore = shadow(collection, "getDescendents", () => () => []);
  try {
    await collection.save(options);
  } finally {
    restore();
  }
}

module.exports = { writeCollection };
