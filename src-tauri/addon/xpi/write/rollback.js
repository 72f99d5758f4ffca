// Zotero rolls back its database but not its memory, which is what every read shows and what the
// researcher's next save starts from. This mends it.

const { findLibrary, itemData } = require("../base/library.js");
const { chunks, mapPaced } = require("../base/pace.js");
const { pairsOf, rebase } = require("../base/values.js");
const { hasUnsavedEdit } = require("./compare.js");
const { setProperties } = require("./properties.js");

const ITEMS_AT_ONCE = 200;
const ITEM_DATA = [
  ...["primaryData", "creators", "tags", "annotation", "itemData", "note"],
  ...["annotationDeferred", "collections", "relations"],
];

/** @param {Target[]} touched */
async function repair(touched) {
  // Zotero would run these at the next commit, whoever's it is, and they fill collections.
  Zotero.DB._callbacks.current.commit.length = 0;
  await mapPaced(touched, restoreRelations);
  // The id of a new tag or predicate stays cached after its row is gone, and any use would fail.
  await Zotero.Tags.init();
  await Zotero.RelationPredicates.init();

  const old = touched.filter(({ create }) => !create);
  for (const chunk of chunks(old, ITEMS_AT_ONCE)) await restoreItems(chunk);
  for (const id of parentsOf(touched)) {
    // One at a time: in a batch, Zotero does not empty the list of a parent that has no children.
    await Zotero.Items.reload([id], ["childItems"], true);
    Zotero.Items.get(id).clearBestAttachmentState();
  }
  for (const { collection } of old) {
    collection?._clearChanged();
    await collection?.reload(["primaryData", "childCollections"], true);
  }
  for (const id of new Set(touched.map(({ libraryId }) => libraryId))) {
    await findLibrary(id)?.updateCollections();
  }
  for (const { kind, libraryId } of old) {
    if (kind === "library") await Zotero.SyncedSettings.loadAll(libraryId);
  }
}

/** @param {Target} target */
function restoreRelations({ item, before, after, set }) {
  if (!item?.id || !("relations" in set)) return;
  for (const pair of pairsOf(after?.relations))
    Zotero.Relations.unregister("item", item.id, ...pair);
  for (const pair of pairsOf(before.relations)) Zotero.Relations.register("item", item.id, ...pair);
}

/** @param {Target[]} targets */
async function restoreItems(targets) {
  const items = targets.flatMap(({ item, before, after, set }) => {
    if (!item) return [];
    // Reloading would lose an edit that someone has made since, and whose save is waiting.
    const edit = after && hasUnsavedEdit(item) && rebase(after, itemData(item), before);
    // Zotero cannot reload an item whose type differs from the database's.
    item.setType(Zotero.ItemTypes.getID(before.itemType));
    item._clearChanged();
    return { item, before, edit, set };
  });
  const ids = items.map(({ item }) => item.id);
  await Zotero.Items.reload(ids, ITEM_DATA, true);
  for (const { item, before, edit, set } of items) {
    // Zotero 10 searches a copy of a note's last saved text.
    if ("note" in set && !item.isRegularItem() && !item.isAnnotation()) {
      await Zotero.FullText.flagNoteStale?.(item.id, item.getNote());
    }
    try {
      if (edit) setProperties(item, before, edit);
    } catch (error) {
      // The edit made sense only on top of the plan.
      Zotero.logError(error);
    }
  }
}

/** @param {Target[]} targets */
function parentsOf(targets) {
  const created = new Set(targets.filter(({ create }) => create).map(({ item }) => item?.id));
  const ids = targets.flatMap(({ libraryId, before, set }) =>
    [before.parentItem, set.parentItem]
      .filter((key) => key && typeof key === "string")
      .flatMap((key) => Zotero.Items.getIDFromLibraryAndKey(libraryId, key) || []),
  );
  return new Set(ids.filter((id) => !created.has(id)));
}

module.exports = { repair };
