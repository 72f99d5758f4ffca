// Zotero's item list takes in a notice without a break, and then sorts all its rows. These make
// that short, and change nothing in what it shows.

const { remember } = require("../base/remember.js");
const { shadow } = require("../base/shadow.js");

const ZOTERO_MODULE = "chrome://zotero/content/zotero.mjs";

/**
 * Lasts until the results are called.
 * @type {(window: ChromeWindow) => Promise<(() => void)[]>}
 */
async function quickenList(window) {
  const view = window.ZoteroPane?.itemsView;
  const list = view?.rowProvider ?? view;
  if (!list?._rows || !list._addRow) return [];
  const titles = await remember(Zotero.Items, "getSortTitle", [...list._rows], ({ ref }) =>
    ref?.objectType === "item" ? [ref.getDisplayTitle()] : [],
  );
  return [titles, importOnce(window), quickenAppends(list)];
}

/**
 * The list imports Zotero's module anew each time that it names `Zotero`, twice or more for a row.
 * @param {ChromeWindow} window
 */
function importOnce(window) {
  const module = window.ChromeUtils.importESModule(ZOTERO_MODULE);
  return shadow(
    window.ChromeUtils,
    "importESModule",
    (load) =>
      (url, ...rest) =>
        url === ZOTERO_MODULE && !rest.length ? module : load(url, ...rest),
  );
}

/**
 * It numbers all its rows again for each one that it appends, a second for 500.
 * @param {Unchecked} list
 */
function quickenAppends(list) {
  return shadow(list, "_addRow", (add) => (row, index, skipNumbering) => {
    const isLast = index === list._rows.length;
    add(row, index, skipNumbering || isLast);
    if (isLast) list._rowMap[row.id] = index;
  });
}

module.exports = { quickenList };
