// What follows a commit, while Carrel already has its answer: telling Zotero's observers, which
// redraw the window and start a sync, and indexing new files.

const { pacer, pause } = require("../base/pace.js");
const { shadow } = require("../base/shadow.js");
const { readsDone } = require("../base/turns.js");
const { quickenList } = require("./item-list.js");

/** Observers handle a notice without a break, so each covers only this many objects. */
const OBJECTS_A_NOTICE = 500;
const BETWEEN_NOTICES_MS = 100;
/** Carrel reads back what it wrote. Past this many objects, that read has a head start. */
const FEW_OBJECTS = 50;
const HEAD_START_MS = 500;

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
      await notify(this.#queues, this.#objects);
      if (!files.length) return;
      Zotero.FullText.indexItems(files, { ignoreErrors: true }).catch(Zotero.logError);
    };
    telling = telling
      .then(() => pause())
      .then(tell)
      .catch(Zotero.logError);
  }
}

/** @type {(queues: unknown[], objects: number) => Promise<void>} */
async function notify(queues, objects) {
  if (objects > FEW_OBJECTS) {
    await Promise.race([pause(BETWEEN_NOTICES_MS).then(readsDone), pause(HEAD_START_MS)]);
  }
  const restores = [pauseBetweenEvents()];
  // For a single item, the list moves only its row.
  for (const window of objects > 1 ? Zotero.getMainWindows() : []) {
    restores.push(...((await quickenList(window).catch(Zotero.logError)) ?? []));
  }
  for (const queue of queues) {
    if (queue !== queues[0]) await pause(BETWEEN_NOTICES_MS);
    await Zotero.Notifier.commit(queue).catch(Zotero.logError);
  }
  for (const restore of restores.reverse()) restore();
}

/** A notice has an event for its items, one for their tags and so on, which `commit` forces. */
function pauseBetweenEvents() {
  const pace = pacer();
  return shadow(Zotero.Notifier, "trigger", (trigger) => async (event, type, ids, data, force) => {
    const result = await trigger(event, type, ids, data, force);
    if (force) await pace();
    return result;
  });
}

/** Resolves when the observers have heard of every commit so far. */
function told() {
  return telling;
}

module.exports = { Notices, told };
