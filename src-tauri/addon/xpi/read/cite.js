// Exports and bibliographies.

const { Refusal } = require("../base/errors.js");
const { requireObject } = require("../base/library.js");
const { styled } = require("./styled.js");
const { TRANSLATORS } = require("./translators.js");

const STYLES_NAMED = 20;

/** @param {{ items: Ref[], format: string }} input */
async function cite({ items: refs, format }) {
  const items = new Set();
  for (const ref of refs) items.add(await requireObject(Zotero.Items, ref));
  await Zotero.Schema.schemaUpdatePromise;
  const translator = TRANSLATORS.get(format);
  const works = [...items].filter((item) => item.isRegularItem());
  const text = translator ? exported(works, translator) : bibliography(works, format);
  return { text: await text };
}

/** @type {(items: Item[], translator: string) => Promise<string>} */
async function exported(items, translator) {
  if (!items.length) return "";
  const translation = new Zotero.Translate.Export();
  translation.setItems(items);
  translation.setTranslator(translator);
  translation.setDisplayOptions({ exportCharset: "UTF-8", exportNotes: false });
  await translation.translate();
  return translation.string.replaceAll("\r\n", "\n");
}

/** @type {(items: Item[], name: string) => Promise<string>} */
async function bibliography(items, name) {
  await Zotero.Styles.init();
  /** @type {Map<string, any>} */
  const styles = new Map();
  for (const style of Zotero.Styles.getVisible()) styles.set(style.styleID.split("/").pop(), style);
  if (!styles.has(name)) {
    const some = [...styles.keys()].sort().slice(0, STYLES_NAMED).join(", ");
    throw new Refusal("not_found", `Zotero has no style “${name}”. It has ${some}.`);
  }
  if (!items.length) return "";
  const locale = Zotero.Prefs.get("export.quickCopy.locale") || Zotero.locale;
  return styled(styles.get(name), locale, items);
}

module.exports = { cite };
