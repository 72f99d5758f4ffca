// Opens the add-on's dialogs, which need a chrome address to look and behave like Zotero's own.

class Dialogs {
  /** @type {Set<ChromeWindow>} */
  #open = new Set();
  // Gecko caches a document by its address, so after an upgrade the old one must not match.
  #name = `carrel-bridge-${crypto.randomUUID()}`;
  #registration;

  /** @param {string} rootURI */
  constructor(rootURI) {
    const startup = Cc["@mozilla.org/addons/addon-manager-startup;1"];
    this.#registration = startup
      .getService(Ci.amIAddonManagerStartup)
      .registerChrome(Services.io.newURI(`${rootURI}manifest.json`), [
        ["content", this.#name, "ui/"],
      ]);
  }

  /** @type {(page: string, onLoad: (window: ChromeWindow) => void) => ChromeWindow} */
  open(page, onLoad) {
    const url = `chrome://${this.#name}/content/${page}.xhtml`;
    const features = "chrome,dialog,titlebar,centerscreen";
    const window = Services.ww.openWindow(Zotero.getMainWindow(), url, "_blank", features, null);
    for (const other of this.#open) if (other.closed) this.#open.delete(other);
    this.#open.add(window);
    window.addEventListener("DOMContentLoaded", () => onLoad(window), { once: true });
    return window;
  }

  close() {
    for (const window of this.#open) if (!window.closed) window.close();
    this.#registration.destruct();
  }
}

module.exports = { Dialogs };
