// The ways in which a plan stops short.

const { messageOf } = require("../base/errors.js");

/** Objects that are not as the plan expects. */
class Stale extends Error {
  /**
   * @param {number[]} objects
   * @param {boolean} [mayPass] They only have edits that are waiting to be saved.
   */
  constructor(objects, mayPass = false) {
    super("The library has changed.");
    this.objects = objects;
    this.mayPass = mayPass;
  }
}

/** An object that cannot be written. */
class Failed extends Error {
  /**
   * @param {number} object
   * @param {unknown} cause
   */
  constructor(object, cause) {
    super(messageOf(cause));
    this.object = object;
  }
}

/** @type {<T>(target: Target, step: () => Promise<T>) => Promise<T>} */
async function blaming({ index }, step) {
  try {
    return await step();
  } catch (cause) {
    throw cause instanceof Stale ? cause : new Failed(index, cause);
  }
}

/** @type {(cause: unknown) => Outcome} */
function outcomeOf(cause) {
  if (cause instanceof Stale) return { outcome: "stale", objects: cause.objects };
  const object = cause instanceof Failed ? cause.object : null;
  return { outcome: "failed", object, message: messageOf(cause) };
}

module.exports = { Stale, blaming, outcomeOf };
