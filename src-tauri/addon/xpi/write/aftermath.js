// What follows a commit, while Carrel already has its answer: telling Zotero's observers, which
// redraw the window and start a sync, and indexing new files.

const { pause } = require("../base/pace.js");

/** Observers handle a notice without a break, so each covers only this many objects. */
const OBJECTS_A_NOTICE = 500;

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
        await pause();
        await Zotero.Notifier.commit(queue).catch(Zotero.logError);
      }
      if (!files.length) return;
      Zotero.FullText.indexItems(files, { ignoreErrors: true }).catch(Zotero.logError);
    };
    telling = telling.then(tell);
  }
}

/** Resolves when the observers have heard of every commit so far. */
function told() {
  return telling;
}

module.exports = { Notices, told };
