// The entry in Zotero's Tools menu.

const ID = "carrel-bridge-menu";

/** @type {(window: ChromeWindow, onCommand: () => void) => Promise<void>} */
async function addMenu({ document }, onCommand) {
  const label = await new Localization(["carrel-bridge.ftl"]).formatValue(ID);
  if (document.getElementById(ID)) return;
  const entry = document.createXULElement("menuitem");
  entry.id = ID;
  entry.setAttribute("label", label);
  entry.addEventListener("command", onCommand);
  document.getElementById("menu_ToolsPopup").append(entry);
}

function removeMenus() {
  for (const { document } of Zotero.getMainWindows()) document.getElementById(ID)?.remove();
}

module.exports = { addMenu, removeMenus };
