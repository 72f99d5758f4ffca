// What follows a commit, while Carrel already has its answer: telling Zotero's observers, which
// redraw the window and start a sync, and indexing new files.

const { pause } = require("../base/pace.js");
const { shadow } = require("../base/shadow.js");

/** Observers handle a notice without a break, so each covers only this many objects. */
const OBJECTS_A_NOTICE = 500;
const BETWEEN_NOTICES_MS = 100;

let telling = Promise.resolve();

class Notices {
  /** @type {unknown[]} */
  #queues = [];
  #objects = 0;

  /** The queue for the next object's events. */
  next() {
    if (this.#objects++ % OBJECTS_A_NOTICE === 0) this.#queues.push(new Zotero.Notifier.Queue());
    return this.#queues.at(-1);
  }

  /** @param {Target[]} targets */
  send(targets) {
    const files = targets.flatMap(({ item, file }) => (item && file ? item.id : []));
    const tell = async () => {
      for (const queue of this.#queues) {
        if (queue !== this.#queues[0]) await pause(BETWEEN_NOTICES_MS);
        await notify(queue).catch(Zotero.logError);
      }
      if (!files.length) return;
      Zotero.FullText.indexItems(files, { ignoreErrors: true }).catch(Zotero.logError);
    };
    telling = telling
      .then(() => pause())
      .then(tell)
      .catch(Zotero.logError);
  }
}

/** @param {unknown} queue */
async function notify(queue) {
  const restores = Zotero.getMainWindows().map(quickenAppends);
  try {
    await Zotero.Notifier.commit(queue);
  } finally {
    for (const restore of restores) restore?.();
  }
}

/**
 * The item list numbers all its rows again for each one that it appends, a second for 500.
 * @param {ChromeWindow} window
 */
function quickenAppends({ ZoteroPane }) {
  const list = ZoteroPane?.itemsView?.rowProvider ?? ZoteroPane?.itemsView;
  if (!list?._addRow) return undefined;
  return shadow(list, "_addRow", (add) => (row, index, skipNumbering) => {
    const isLast = index === list._rows.length;
    add(row, index, skipNumbering || isLast);
    if (isLast) list._rowMap[row.id] = index;
  });
}

/** Resolves when the observers have heard of every commit so far. */
function told() {
  return telling;
}

module.exports = { Notices, told };
