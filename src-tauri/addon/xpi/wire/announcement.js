// The file by which Carrel finds this Zotero.

const { identity } = require("../base/library.js");
const { writePrivate } = require("./private-file.js");

const PROTOCOL = 1;

function localDataFolder() {
  /** @type {(name: string) => string} */
  const known = (name) => Services.dirsvc.get(name, Ci.nsIFile).path;
  if (Zotero.isWin) return known("LocalAppData");
  if (Zotero.isMac) return PathUtils.join(known("Home"), "Library", "Application Support");
  const chosen = Services.env.get("XDG_DATA_HOME");
  return chosen.startsWith("/") ? chosen : PathUtils.join(known("Home"), ".local", "share");
}

class Announcement {
  /**
   * @param {string} version
   * @param {import("./pairing.js").Pairing} pairing
   */
  constructor(version, pairing) {
    this.version = version;
    this.pairing = pairing;
    this.folder = PathUtils.join(localDataFolder(), "carrel-bridge");
    this.path = PathUtils.join(this.folder, "bridge.json");
  }

  /** @param {number | null} port */
  async write(port) {
    const { publicKey, paired, asks } = this.pairing.state;
    await IOUtils.makeDirectory(this.folder, { createAncestors: true, permissions: 0o700 });
    await IOUtils.setPermissions(this.folder, 0o700);
    await writePrivate(this.path, {
      protocol: PROTOCOL,
      addonVersion: this.version,
      zoteroVersion: Zotero.version,
      port,
      publicKey,
      library: identity(),
      pairedWith: paired?.publicKey ?? null,
      asks,
    });
  }

  /**
   * Leaves the file alone if another profile's Zotero has written it since.
   * @param {boolean} forGood
   */
  async withdraw(forGood) {
    const current = await IOUtils.readJSON(this.path).catch(() => null);
    if (current?.publicKey !== this.pairing.state.publicKey) return;
    await (forGood ? IOUtils.remove(this.path) : this.write(null));
  }
}

module.exports = { Announcement };
