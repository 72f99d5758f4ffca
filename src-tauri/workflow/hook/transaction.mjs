// Compares and writes a plan's rows in one transaction, and says what happened.

import { repairCaches, restoreItems } from "./rollback.mjs";
import { bindRow } from "./rows.mjs";

/** Zotero edits an item in memory and then waits its turn to save, so a pause lets an edit land. */
const ATTEMPTS = 8;
const PAUSE_MS = 250;

class RowError extends Error {
  /**
   * @param {Row} row
   * @param {unknown} cause
   */
  constructor(row, cause) {
    super(messageOf(cause));
    this.row = row.index;
  }
}

class UnsavedEdit extends RowError {
  /** @param {Row} row */
  constructor(row) {
    super(row, `The item ${row.key} has an edit that Zotero has not saved yet. Apply again.`);
  }
}

/**
 * Throws only when it cannot tell whether the rows were committed.
 * @type {(zotero: Zotero, rows: Row[]) => Promise<Outcome>}
 */
export async function transact(zotero, rows) {
  for (let attempt = 1; ; attempt++) {
    /** @type {Run} */
    const run = { written: [], unsaved: null, mayHaveCommitted: false, ended: false };
    try {
      await loadLibraries(zotero, rows);
      return await runOnce(zotero, rows, run);
    } catch (error) {
      if (run.written.length) await repairCaches(zotero, run).catch(zotero.logError);
      if (run.mayHaveCommitted) throw error;
      if (!(error instanceof UnsavedEdit) || attempt === ATTEMPTS) {
        return { receipt: failure(error) };
      }
    }
    await zotero.Promise.delay(PAUSE_MS);
  }
}

/** @type {(cause: unknown) => Receipt} */
export function failure(cause) {
  const row = cause instanceof RowError ? cause.row : null;
  return { failed: { row, message: messageOf(cause) } };
}

/**
 * After a start, Zotero holds item data only for the libraries that have been on screen.
 * @type {(zotero: Zotero, rows: Row[]) => Promise<void>}
 */
async function loadLibraries(zotero, rows) {
  for (const id of new Set(rows.map((row) => row.libraryID))) {
    const library = zotero.Libraries.get(id);
    if (library) await library.waitForDataLoad("item");
  }
}

/** @type {(zotero: Zotero, rows: Row[], run: Run) => Promise<Outcome>} */
async function runOnce(zotero, rows, run) {
  const events = new zotero.Notifier.Queue();
  const work = async () => {
    const targets = rows.map((row) => blaming(row, () => bindRow(zotero, row)));
    targets.forEach(requireSaved);
    const stale = targets.filter(isStale);
    if (!stale.length) {
      // Only an error of ours is sure to undo everything. Zotero can also give up by itself, on a
      // timeout, and a save that is under way then goes on outside the transaction.
      run.mayHaveCommitted = true;
      await writeAll(targets, run, events).catch((error) => {
        run.mayHaveCommitted = run.ended;
        throw error;
      });
    }
    return { targets, stale };
  };
  const onRollback = () => {
    run.ended = true;
    return restoreItems(zotero, run).catch(zotero.logError);
  };
  const { targets, stale } = await zotero.DB.executeTransaction(work, { onRollback });
  if (stale.length)
    return { receipt: { stale: stale.map(({ row, before }) => [row.index, before]) } };
  return { receipt: { committed: targets.map(rowReceipt) }, events };
}

/** @param {Target} target */
function isStale({ row, slot, before }) {
  const expected = row.whole ? before === row.expected : before.startsWith(row.expected);
  return !expected && !slot.holds();
}

/**
 * Saving an item saves all that has changed on it, whoever changed it.
 * @param {Target} target
 */
function requireSaved({ item, row }) {
  if (item.hasChanged()) throw new UnsavedEdit(row);
}

/** @type {(targets: Target[], run: Run, events: NotifierQueue) => Promise<void>} */
async function writeAll(targets, run, events) {
  /** @type {Map<Item | Target, Target[]>} */
  const saves = new Map();
  for (const target of targets) {
    // An item's rows share one save. Each new note has its own.
    const owner = target.slot.draft ? target : target.item;
    const group = saves.get(owner) ?? [];
    group.push(target);
    saves.set(owner, group);
  }
  for (const group of saves.values()) await saveTogether(group, run, events);
}

/** @type {(group: Target[], run: Run, events: NotifierQueue) => Promise<void>} */
async function saveTogether(group, run, events) {
  if (run.ended) throw new Error("Zotero ended the transaction.");
  const [first] = group;
  // Earlier saves took time, in which the researcher may have edited this item.
  requireSaved(first);
  const item = first.slot.draft ?? first.item;
  run.unsaved = item;
  for (const target of group) {
    if (target.slot.holds()) continue;
    run.written.push(target);
    blaming(target.row, target.slot.write);
    target.wrote = target.slot.read();
  }
  const changed = group.find((target) => target.wrote !== undefined);
  if (changed) {
    await item.save({ notifierQueue: events, skipSelect: true }).catch((cause) => {
      throw new RowError(changed.row, cause);
    });
  }
  run.unsaved = null;
}

/** @type {(target: Target) => RowReceipt} */
function rowReceipt({ slot, before, wrote, wasAutomatic }) {
  const created = slot.createdKey?.() ?? null;
  return { before, after: slot.read(), changed: wrote !== undefined, created, wasAutomatic };
}

/** @type {<T>(row: Row, step: () => T) => T} */
function blaming(row, step) {
  try {
    return step();
  } catch (cause) {
    throw new RowError(row, cause);
  }
}

/**
 * Zotero throws strings, and errors that `instanceof` misses because they come from another realm.
 * @param {unknown} cause
 */
function messageOf(cause) {
  return String(Object(cause).message ?? cause);
}
