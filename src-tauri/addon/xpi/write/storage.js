// The files of new attachments. They are copied and checked before the transaction, so that it
// stays short, and moved into Zotero's storage as its last step.

const { blaming } = require("./faults.js");

/** @param {Target} target */
function filenameOf({ set }) {
  if (!set.filename || typeof set.filename !== "string")
    throw new Error("A file needs a filename.");
  return Zotero.File.getValidFileName(set.filename);
}

class Files {
  /** @type {{ target: Target, copy: string }[]} */
  #staged = [];
  /** @type {{ copy: string, folder: string, path: string }[]} */
  #placed = [];

  /** @param {Target[]} targets */
  async stage(targets) {
    for (const target of targets) {
      const { file, create, kind, set } = target;
      if (!file) continue;
      await blaming(target, async () => {
        if (!create || kind !== "item" || set.itemType !== "attachment") {
          throw new Error("Only a new attachment takes a file.");
        }
        if ((await IOUtils.stat(file.path)).type !== "regular") {
          throw new Error(`${file.path} is not a file.`);
        }
        const copy = PathUtils.join(Zotero.getTempDirectory().path, crypto.randomUUID());
        this.#staged.push({ target, copy });
        await IOUtils.copy(file.path, copy);
        if (!(await holds(copy, target))) throw new Error("The file is not the one reviewed.");
        await Zotero.File.setNormalFilePermissions(copy);
      });
    }
  }

  async place() {
    for (const { target, copy } of this.#staged) {
      await blaming(target, async () => {
        const folder = Zotero.Attachments.getStorageDirectory(target.item).path;
        const path = PathUtils.join(folder, filenameOf(target));
        // A crash just before an earlier commit can have left this very file there.
        if (await holds(path, target)) return;
        await IOUtils.makeDirectory(folder, { createAncestors: true });
        this.#placed.push({ copy, folder, path: "" });
        await IOUtils.move(copy, path, { noOverwrite: true });
        this.#placed[this.#placed.length - 1].path = path;
      });
    }
  }

  /** After a rollback. */
  async takeBack() {
    for (const { copy, folder, path } of this.#placed.splice(0)) {
      if (path) await IOUtils.move(path, copy);
      if (!(await IOUtils.getChildren(folder)).length) await IOUtils.remove(folder);
    }
  }

  async discard() {
    for (const { copy } of this.#staged) await IOUtils.remove(copy, { ignoreAbsent: true });
  }
}

/** @type {(path: string, target: Target) => Promise<boolean>} */
async function holds(path, { file }) {
  return (await IOUtils.computeHexDigest(path, "sha256").catch(() => null)) === file?.sha256;
}

module.exports = { Files, filenameOf };
