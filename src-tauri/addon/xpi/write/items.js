// Saves one item, without what Zotero would do to others on the way.

const { isLocked, itemData } = require("../base/library.js");
const { isEmpty } = require("../base/values.js");
const { setProperties, text } = require("./properties.js");
const { filenameOf } = require("./storage.js");

const REPLACES = "dc:replaces";

/** @type {(target: Target, options: SaveOptions) => Promise<void>} */
async function writeItem(target, options) {
  const { item, set } = target.create ? await draft(target) : existing(target);
  const { before } = target;
  // Zotero's own filing and unfiling leave the date alone too.
  const skipDateModifiedUpdate = !target.create && Object.keys(set).join() === "collections";
  const save = () =>
    item.save({ ...options, skipDateModifiedUpdate, notifierData: { skipRenameFile: true } });

  // Saved together with other changes, a move hands the item's collections to its new parent, and
  // is lost on an attachment whose note changes.
  if (!target.create && "parentItem" in set && (set.parentItem || false) !== item.parentKey) {
    item.setCollections([]);
    await save();
    setProperties(item, itemData(item), { parentItem: set.parentItem });
    await save();
  }
  setProperties(item, before, set);
  const restoring = before.deleted && "deleted" in set && isEmpty(set.deleted);
  await (restoring ? keepingMerges(item, save) : save());
  target.after = itemData(item);
}

/** @param {Target} target */
function existing({ item, set, key }) {
  if (!item || isLocked(item)) throw new Error(`The item ${key} cannot be edited.`);
  return { item, set };
}

/** @param {Target} target */
async function draft(target) {
  const item = (target.item = new Zotero.Item());
  item.libraryID = target.libraryId;
  item.key = target.key;
  await item.loadPrimaryData(false);
  if (target.set.itemType === "annotation") throw new Error("An annotation cannot be created.");
  if (target.set.itemType !== "attachment") return { item, set: target.set };

  const { linkMode, contentType, filename, ...set } = target.set;
  item.setType(Zotero.ItemTypes.getID("attachment"));
  if (linkMode === "imported_file" && target.file) {
    item.attachmentLinkMode = Zotero.Attachments.LINK_MODE_IMPORTED_FILE;
    item.attachmentFilename = filenameOf(target);
  } else if (linkMode === "linked_url" && !target.file && !filename) {
    item.attachmentLinkMode = Zotero.Attachments.LINK_MODE_LINKED_URL;
  } else {
    throw new Error("A new attachment is an imported_file with a file, or a linked_url without.");
  }
  item.attachmentContentType = text("contentType", contentType);
  return { item, set };
}

/**
 * Restoring an item removes every relation that says it was replaced. Zotero finds those in an
 * index, so they are taken out of it for the length of the save.
 * @type {(item: Item, save: () => Promise<unknown>) => Promise<void>}
 */
async function keepingMerges(item, save) {
  const uri = Zotero.URI.getItemURI(item);
  const keepers = await Zotero.Relations.getByPredicateAndObject("item", REPLACES, uri);
  for (const { id } of keepers) Zotero.Relations.unregister("item", id, REPLACES, uri);
  try {
    await save();
  } finally {
    for (const { id } of keepers) Zotero.Relations.register("item", id, REPLACES, uri);
  }
}

module.exports = { writeItem };
