// Opens the add-on's dialogs.

const { addressOf } = require("../base/chrome.js");

class Dialogs {
  /** @type {Set<ChromeWindow>} */
  #open = new Set();

  /** @type {(page: string, onLoad: (window: ChromeWindow) => void) => ChromeWindow} */
  open(page, onLoad) {
    const url = addressOf(`ui/${page}.xhtml`);
    const features = "chrome,dialog,titlebar,centerscreen";
    const window = Services.ww.openWindow(Zotero.getMainWindow(), url, "_blank", features, null);
    for (const other of this.#open) if (other.closed) this.#open.delete(other);
    this.#open.add(window);
    window.addEventListener("DOMContentLoaded", () => onLoad(window), { once: true });
    return window;
  }

  close() {
    for (const window of this.#open) if (!window.closed) window.close();
  }
}

module.exports = { Dialogs };
