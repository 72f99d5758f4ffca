// A chrome address for the add-on's files. Dialogs need one to look and behave like Zotero's own,
// and a worker to load at all.

/** Gecko caches a document by its address, so after an upgrade the old one must not match. */
const NAME = `carrel-bridge-${crypto.randomUUID()}`;

/**
 * Lasts until the result is called.
 * @type {(rootURI: string) => () => void}
 */
function register(rootURI) {
  const registration = Cc["@mozilla.org/addons/addon-manager-startup;1"]
    .getService(Ci.amIAddonManagerStartup)
    .registerChrome(Services.io.newURI(`${rootURI}manifest.json`), [["content", NAME, "./"]]);
  return () => registration.destruct();
}

/** @param {string} file */
function addressOf(file) {
  return `chrome://${NAME}/content/${file}`;
}

module.exports = { addressOf, register };
