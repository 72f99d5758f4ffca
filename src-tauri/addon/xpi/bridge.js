// Puts the parts together, and takes them apart again.

const { register } = require("./base/chrome.js");
const { stopEngine } = require("./read/styled.js");
const { Dialogs } = require("./ui/dialogs.js");
const { addMenu, removeMenus } = require("./ui/menu.js");
const { showPairing } = require("./ui/pairing.js");
const { askAbout } = require("./ui/question.js");
const { Announcement } = require("./wire/announcement.js");
const { listen } = require("./wire/http.js");
const { Pairing } = require("./wire/pairing.js");
const { Plans } = require("./write/plans.js");
const { answer } = require("./requests.js");

/** @type {(addon: Addon) => Promise<Bridge>} */
async function start({ rootURI, version }) {
  const pairing = await Pairing.load();
  const unregister = register(rootURI);
  const dialogs = new Dialogs();
  const plans = new Plans(pairing, (plan) => askAbout(dialogs, plan));
  const server = listen((request) => answer({ pairing, plans, port: server.port }, request));
  const announcement = new Announcement(version, pairing);
  pairing.onChange = () => announcement.write(server.port);
  await pairing.onChange();

  const pair = () => showPairing(dialogs, pairing);
  let stopped = false;
  // Zotero waits for its add-ons to start before its window is ready.
  Zotero.uiReadyPromise
    .then(async () => {
      if (stopped) return;
      for (const window of Zotero.getMainWindows()) await addMenu(window, pair);
      if (pairing.isNew) pair();
    })
    .catch(Zotero.logError);

  return {
    addMenu: (window) => addMenu(window, pair),
    async stop(forGood) {
      stopped = true;
      server.close();
      removeMenus();
      dialogs.close();
      stopEngine();
      unregister();
      pairing.onChange = async () => {};
      await plans.stop();
      await announcement.withdraw(forGood);
    },
  };
}

module.exports = { start };
