// The add-on shares one thread with Zotero's window, so long work gives way now and then.

const SLICE_MS = 25;

/** @type {(ms?: number) => Promise<void>} */
function pause(ms = 0) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Gives a function to call between steps, which returns a pause when one is due. */
function pacer() {
  let since = Date.now();
  const resume = () => void (since = Date.now());
  return () => (Date.now() - since > SLICE_MS ? pause().then(resume) : undefined);
}

/** @type {<T, U>(list: Iterable<T>, step: (value: T) => U) => Promise<U[]>} */
async function mapPaced(list, step) {
  const results = [];
  const pace = pacer();
  for (const value of list) {
    results.push(step(value));
    const due = pace();
    if (due) await due;
  }
  return results;
}

/** @type {<T>(list: T[], test: (value: T) => unknown) => Promise<T[]>} */
async function filterPaced(list, test) {
  const passed = await mapPaced(list, test);
  return list.filter((_, index) => passed[index]);
}

/**
 * Runs `width` steps at once. After an error it starts no more, and throws when all have ended.
 * @type {<T, U>(list: T[], width: number, step: (value: T) => Promise<U>) => Promise<U[]>}
 */
async function mapAbreast(list, width, step) {
  const results = new Array(list.length);
  /** @type {unknown[]} */
  const errors = [];
  let next = 0;
  const work = async () => {
    while (next < list.length && !errors.length) {
      const index = next++;
      results[index] = await step(list[index]).catch((error) => errors.push(error));
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, list.length) }, work));
  if (errors.length) throw errors[0];
  return results;
}

/** @type {<T>(list: T[], size: number) => T[][]} */
function chunks(list, size) {
  const length = Math.ceil(list.length / size);
  return Array.from({ length }, (_, index) => list.slice(index * size, (index + 1) * size));
}

module.exports = { chunks, filterPaced, mapAbreast, mapPaced, pacer, pause };
