/** An answer that is a file's bytes rather than JSON. */
class Download {
  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }
}

module.exports = { Download };
