// The dialog in which the researcher pairs, unpairs, and chooses whether Zotero asks as well.

const { messageOf } = require("../base/errors.js");

/** @typedef {import("../wire/pairing.js").Pairing} Pairing */

/** @type {ChromeWindow | undefined} */
let shown;

/** @type {(dialogs: import("./dialogs.js").Dialogs, pairing: Pairing) => void} */
function showPairing(dialogs, pairing) {
  if (shown && !shown.closed) shown.focus();
  else shown = dialogs.open("pairing", (window) => run(window, pairing));
}

/** @type {(window: ChromeWindow, pairing: Pairing) => void} */
function run(window, pairing) {
  const { document } = window;
  const [dialog, status, code, problem, asks] = ["dialog", "status", "code", "problem", "asks"].map(
    (id) => document.getElementById(id),
  );
  /** @type {(element: unknown, id: string, args?: object) => void} */
  const say = (element, id, args) =>
    document.l10n.setAttributes(element, `carrel-bridge-${id}`, args);
  const render = () => {
    const { paired } = pairing.state;
    say(status, paired ? "paired" : "unpaired");
    say(dialog.getButton("accept"), paired ? "replace" : "pair");
    say(dialog.getButton("cancel"), paired ? "close" : "later");
    dialog.getButton("extra2").hidden = !paired;
    asks.checked = pairing.state.asks;
  };
  /** @type {(id: string, args?: object) => void} */
  const complain = (id, args) => {
    say(problem, id, args);
    problem.style.visibility = "visible";
    code.focus();
    code.select();
  };
  /** @param {Promise<unknown>} change */
  const attempt = async (change) => {
    await change.catch((cause) => complain("not-saved", { cause: messageOf(cause) }));
    if (window.closed) return;
    render();
    await document.l10n.translateRoots();
    window.sizeToContent();
  };
  const pair = async () => {
    if (await pairing.pair(code.value)) window.close();
    else complain(pairing.offers.size ? "wrong-code" : "no-offer");
  };

  document.addEventListener("dialogaccept", (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(pair());
  });
  document.addEventListener("dialogextra2", () => attempt(pairing.unpair()));
  asks.addEventListener("command", () => attempt(pairing.setAsks(asks.checked)));
  code.addEventListener("input", () => (problem.style.visibility = ""));
  Zotero.UIProperties.registerRoot(dialog);
  render();
  window.addEventListener("load", () => attempt(Promise.resolve()).then(() => code.focus()));
}

module.exports = { showPairing };
