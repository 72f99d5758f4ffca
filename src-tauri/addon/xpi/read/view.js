// What Zotero's window shows.

const { Refusal } = require("../base/errors.js");
const { findLibrary, requireObject } = require("../base/library.js");

function view() {
  const pane = Zotero.getMainWindow()?.ZoteroPane;
  const tree = pane?.collectionsView;
  const row = tree && tree.getRow(tree.selection.focused);
  /** @type {DataObject[]} */
  const selected = row ? (pane.getSelectedItems() ?? []) : [];
  return {
    libraryId: findLibrary(row?.ref?.libraryID ?? 0)?.libraryID ?? Zotero.Libraries.userLibraryID,
    collection: row && row.isCollection() ? row.ref.key : null,
    // The trash lists collections and searches too.
    selected: selected
      .filter(({ objectType, libraryID }) => objectType === "item" && findLibrary(libraryID))
      .map(({ libraryID, key }) => ({ libraryId: libraryID, key })),
  };
}

/** @param {{ items?: Ref[], collection?: Ref }} input */
async function show({ items = [], collection }) {
  const window = Zotero.getMainWindow();
  const pane = window?.ZoteroPane;
  if (!pane?.collectionsView) throw new Refusal("failed", "Zotero's main window is closed.");
  if (collection) {
    const { id } = await requireObject(Zotero.Collections, collection);
    await pane.collectionsView.selectCollection(id);
    window.Zotero_Tabs.select("zotero-pane");
  } else {
    const ids = [];
    for (const ref of items) ids.push((await requireObject(Zotero.Items, ref)).id);
    await pane.selectItems(ids);
  }
}

module.exports = { show, view };
