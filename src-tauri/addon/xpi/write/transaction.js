// Compares and writes a plan's objects in one transaction, and says what happened.

const { findLibrary, loadLibraries } = require("../base/library.js");
const { pause } = require("../base/pace.js");
const { isEmpty } = require("../base/values.js");
const { Notices } = require("./aftermath.js");
const { writeCollection } = require("./collections.js");
const { writeColors } = require("./colors.js");
const { compare, hasUnsavedEdit } = require("./compare.js");
const { exclusively } = require("./database.js");
const { OpenNotes } = require("./editors.js");
const { Stale, blaming, outcomeOf } = require("./faults.js");
const { writeItem } = require("./items.js");
const { record, recordOf } = require("./records.js");
const { repair } = require("./rollback.js");
const { Files } = require("./storage.js");

/** Zotero edits an object in memory and then waits its turn to save, so a pause lets an edit land. */
const ATTEMPTS = 8;
const PAUSE_MS = 250;

const WRITERS = { item: writeItem, collection: writeCollection, library: writeColors };

/** @type {(plan: Plan) => Promise<Outcome>} */
async function transact({ id, objects }) {
  /** @type {Target[]} */
  const targets = objects.map((entry, index) => ({
    expect: {},
    set: {},
    ...entry,
    index,
    before: {},
  }));
  const files = new Files();
  try {
    await loadLibraries(targets.map(({ libraryId }) => libraryId));
    await files.stage(targets);
    for (let attempt = 1; ; attempt++) {
      try {
        await runOnce(id, targets, files);
        return { outcome: "committed" };
      } catch (error) {
        if (!(error instanceof Stale && error.mayPass) || attempt === ATTEMPTS) throw error;
      }
      await pause(PAUSE_MS);
    }
  } catch (error) {
    return outcomeOf(error);
  } finally {
    await files.discard().catch(Zotero.logError);
  }
}

/** @type {(id: string, targets: Target[], files: Files) => Promise<void>} */
async function runOnce(id, targets, files) {
  const notes = new OpenNotes(targets);
  const notices = new Notices();
  /** @type {Target[]} */
  const touched = [];
  await notes.settle();
  await exclusively({
    async work(requireOpen) {
      const typed = notes.typedIn();
      await compare(targets, (target) => typed.has(target));
      await writeAll(targets, notices, (target) => {
        requireOpen();
        touched.push(target);
      });
      await files.place();
      requireOpen();
      await record(id, "committed");
      if (notes.typedIn().size) throw new Stale([...typed].map(({ index }) => index));
    },
    async mend() {
      await files.takeBack().catch(Zotero.logError);
      if (touched.length) await repair(touched);
    },
    hasCommitted: async () => (await recordOf(id)) === "committed",
    onCommit: () => void notes.refresh().catch(Zotero.logError),
  });
  notices.send(targets);
}

/** @type {(targets: Target[], notices: Notices, begin: (target: Target) => void) => Promise<void>} */
async function writeAll(targets, notices, begin) {
  /** @type {[Target, () => Promise<void>][]} */
  const left = [];
  for (const target of targets.filter(({ create, set }) => create || !isEmpty(set))) {
    const rest = await blaming(target, async () => {
      const library = findLibrary(target.libraryId);
      if (!library?.editable) throw new Error(`The library “${library?.name}” is read-only.`);
      // Earlier saves took time, in which the researcher may have edited this object.
      if (hasUnsavedEdit(target.item ?? target.collection)) throw new Stale([target.index], true);
      target.after = undefined;
      begin(target);
      return WRITERS[target.kind](target, { notifierQueue: notices.next(), skipSelect: true });
    });
    if (rest) left.push([target, rest]);
  }
  for (const [target, rest] of left) await blaming(target, rest);
}

module.exports = { transact };
