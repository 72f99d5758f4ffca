// Reads come from Zotero's memory, which shows a plan before it commits. So they take turns: many
// reads at once, or one plan.

/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve();
/** @type {Set<Promise<unknown>>} */
const reads = new Set();

/** @type {<T>(work: () => Promise<T>) => Promise<T>} */
function reading(work) {
  const read = lastWrite.then(work);
  reads.add(read);
  return read.finally(() => reads.delete(read));
}

/** @type {<T>(work: () => Promise<T>) => Promise<T>} */
function writing(work) {
  const write = Promise.allSettled([lastWrite, ...reads]).then(work);
  lastWrite = write.catch(() => {});
  return write;
}

/** Resolves when the reads that are under way have ended. */
function readsDone() {
  return Promise.allSettled(reads);
}

module.exports = { reading, readsDone, writing };
