// Zotero rolls back its database but not its memory, which is what every read shows. This mends it.

const WRITTEN_DATA = ["primaryData", "itemData", "note", "tags", "collections"];

/**
 * Runs before any waiting save gets its turn.
 * @type {(zotero: Zotero, run: Run) => Promise<void>}
 */
export async function restoreItems(zotero, { written, unsaved }) {
  // The item that failed still counts our changes as pending, and its next save would keep them.
  unsaved?._clearChanged();
  const edited = new Set(written.map(({ item }) => item).filter((item) => item.hasChanged()));
  // Reloading would lose the edit that someone has made since, so only our own values go back.
  for (const { item, slot, before, wrote } of [...written].reverse()) {
    if (edited.has(item) && slot.read() === wrote) slot.revert?.(before);
  }
  const items = written.map(({ item }) => item);
  await zotero.Items.reload(idsOf(items.filter((item) => !edited.has(item))), WRITTEN_DATA, true);
  const parents = items.flatMap((item) => item.parentItem ?? []);
  await zotero.Items.reload(idsOf([...items, ...parents]), ["childItems"], true);
}

/** @type {(zotero: Zotero, run: Run) => Promise<void>} */
export async function repairCaches(zotero, { written }) {
  // A new tag's id stays cached after its row is gone, and every later use of that tag would fail.
  await zotero.DB.executeTransaction(() => zotero.Tags.init());
  // That commit also ran the callbacks which the failed one had queued, and they fill collections.
  const collections = new Set(written.flatMap(({ slot }) => slot.collectionID ?? []));
  await zotero.Collections.reload([...collections], ["childItems"], true);
}

/** @param {Item[]} items */
function idsOf(items) {
  return [...new Set(items.map((item) => item.id))];
}
