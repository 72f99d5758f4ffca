// Zotero's own question before a plan, for a researcher who has switched that on.

const TITLE_LENGTH = 200;

/** @type {(dialogs: import("./dialogs.js").Dialogs, plan: Plan) => Question} */
function askAbout(dialogs, { title, objects }) {
  const count = objects.filter(({ create, set = {} }) => create || Object.keys(set).length).length;
  /** @type {(agreed: boolean) => void} */
  let settle = () => {};
  /** @type {Promise<boolean>} */
  const answer = new Promise((resolve) => (settle = resolve));
  const window = dialogs.open("question", ({ document }) => {
    const letters = [...title];
    document.getElementById("title").textContent =
      letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH).join("")}…` : title;
    document.l10n.setAttributes(document.getElementById("size"), "carrel-bridge-size", { count });
    document.addEventListener("dialogaccept", () => settle(true));
    Zotero.UIProperties.registerRoot(document.getElementById("dialog"));
  });
  // No event covers every way in which a window can close, before it has loaded or after.
  const watch = setInterval(() => window.closed && settle(false), 100);
  return { answer: answer.finally(() => clearInterval(watch)), close: () => window.close() };
}

module.exports = { askAbout };
