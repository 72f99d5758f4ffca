const STATUSES = {
  bad_request: 400,
  unauthorized: 401,
  bad_signature: 403,
  not_found: 404,
  too_large: 413,
  failed: 500,
};

/** An error that the protocol has a code for. */
class Refusal extends Error {
  /**
   * @param {keyof typeof STATUSES} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
    this.status = STATUSES[code];
  }
}

/**
 * Zotero throws strings, and errors that `instanceof` misses because they come from another realm.
 * @param {unknown} cause
 */
function messageOf(cause) {
  return String(Object(cause).message ?? cause);
}

module.exports = { Refusal, messageOf };
