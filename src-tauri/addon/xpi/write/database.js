// A transaction that may be long, and after whose failure nobody sees wrong memory.

const { shadow } = require("../base/shadow.js");

/** Gecko abandons a transaction after five minutes, while its saves go on outside it. */
const LONGEST_MS = 4 * 60_000;
const OTHERS_WAIT_MS = 6 * 60_000;

/**
 * Throws only if nothing was committed.
 * @param {object} steps
 * @param {(requireOpen: () => void) => Promise<void>} steps.work
 * @param {() => Promise<void>} steps.mend Repairs memory once the work is undone.
 * @param {() => Promise<boolean>} steps.hasCommitted
 * @param {() => void} steps.onCommit
 */
async function exclusively({ work, mend, hasCommitted, onCommit }) {
  const { DB } = Zotero;
  let [mended, ended, committed] = [false, false, false];
  const mendOnce = async () => {
    if (mended) return;
    mended = true;
    await mend().catch(Zotero.logError);
  };
  const guarded = async () => {
    const deadline = Date.now() + LONGEST_MS;
    // Going back to a savepoint keeps other saves waiting until the memory is right again.
    await DB.queryAsync("SAVEPOINT carrel");
    try {
      await work(() => {
        if (ended || Date.now() > deadline) throw new Error("The plan took Zotero too long.");
      });
    } catch (error) {
      // After some errors, such as a full disk, SQLite has gone all the way back by itself.
      await DB.queryAsync("ROLLBACK TO carrel").catch(() => {});
      await mendOnce();
      throw error;
    }
  };
  const options = {
    onCommit() {
      committed = true;
      onCommit();
    },
    // Zotero also calls this when the commit itself fails, or something that it runs after it.
    async onRollback() {
      ended = true;
      committed ||= !mended && (await hasCommitted().catch(() => false));
      if (!committed) await mendOnce();
    },
  };
  const restore = makeOthersPatient();
  try {
    await DB.executeTransaction(guarded, options);
  } catch (error) {
    if (!committed) throw error;
    Zotero.logError(error);
  } finally {
    restore();
  }
}

/** A save gives up after waiting 30 seconds, and Zotero then asks for a restart if it was a note's. */
function makeOthersPatient() {
  return shadow(
    Zotero.DB,
    "executeTransaction",
    (execute) => (work, options) => execute(work, { waitTimeout: OTHERS_WAIT_MS, ...options }),
  );
}

module.exports = { exclusively };
