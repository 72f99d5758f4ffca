// A library's one property: its coloured tags.

const { same } = require("../base/values.js");
const { colorOf, list, text } = require("./properties.js");

/** @param {Target} target */
async function writeColors({ libraryId, before, set }) {
  const unknown = Object.keys(set).find((name) => name !== "tagColors");
  if (unknown) throw new Error(`A library's “${unknown}” cannot be set.`);
  if (same("tagColors", before.tagColors, set.tagColors)) return;
  const colors = list("tagColors", set.tagColors).map((entry) => {
    const name = text("A tag", entry?.name).trim().normalize();
    if (!name) throw new Error("A tag needs a name.");
    colorOf(entry.color);
    return { name, color: entry.color };
  });
  if (new Set(colors.map(({ name }) => name)).size < colors.length) {
    throw new Error("A tag can have only one colour.");
  }
  if (colors.length) await Zotero.SyncedSettings.set(libraryId, "tagColors", colors);
  else await Zotero.SyncedSettings.clear(libraryId, "tagColors");
}

module.exports = { writeColors };
