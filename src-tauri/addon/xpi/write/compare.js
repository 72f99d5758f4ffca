// Finds each of a plan's objects, and holds it against what the plan expects. Touches nothing.

const library = require("../base/library.js");
const { filterPaced } = require("../base/pace.js");
const { same } = require("../base/values.js");
const { Stale } = require("./faults.js");

const { childrenOf, find, findLibrary, keysOf, subcollectionsOf } = library;

/** @type {(targets: Target[], isTyping: (target: Target) => boolean) => Promise<void>} */
async function compare(targets, isTyping) {
  /** @type {Set<Target>} */
  const unsaved = new Set();
  const stale = await filterPaced(targets, (target) => {
    if (!findLibrary(target.libraryId)) return true;
    const read = bind(target);
    if (target.create) return Boolean(read);
    if (!read || isTyping(target)) return true;
    if (hasUnsavedEdit(target.item ?? target.collection)) return unsaved.add(target);
    return Object.entries(target.expect).some(([name, value]) => !same(name, read(name), value));
  });
  const indexes = stale.map(({ index }) => index);
  if (stale.length) throw new Stale(indexes, stale.length === unsaved.size);
}

/**
 * Gives a reader of the object's properties, if the object exists.
 * @type {(target: Target) => ((name: string) => unknown) | undefined}
 */
function bind(target) {
  if (target.kind === "library") {
    target.before = { tagColors: library.tagColors(target.libraryId) };
    return (name) => target.before[name];
  }
  if (target.kind === "item") {
    const item = (target.item = find(Zotero.Items, target));
    if (!item) return undefined;
    target.before = library.itemData(item);
    return (name) => (name === "children" ? keysOf(childrenOf(item)) : target.before[name]);
  }
  const collection = (target.collection = find(Zotero.Collections, target));
  if (!collection) return undefined;
  target.before = library.collectionData(collection);
  return (name) => {
    if (name === "members") return keysOf(collection.getChildItems());
    return name === "children" ? keysOf(subcollectionsOf(collection)) : target.before[name];
  };
}

/**
 * Saving an object saves all that has changed on it, whoever changed it.
 * @param {DataObject | undefined} object
 */
function hasUnsavedEdit(object) {
  if (!object?.hasChanged()) return false;
  // Zotero marks creators whose numbering has a gap as changed on loading, and never saves that.
  const marks = Object.keys({ ...object._changed, ...object._changedData });
  return marks.join() !== "creators" || "creators" in object._previousData;
}

module.exports = { compare, hasUnsavedEdit };
