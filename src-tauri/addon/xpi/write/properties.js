// Sets an item's properties in memory, so that it holds its old data overlaid with the new values
// and nothing else. Zotero by itself would move, drop or guess what does not fit.

const { isEmpty } = require("../base/values.js");

/** @typedef {(item: Item, value: any) => void} Setter */

/** @type {Record<string, Setter>} */
const SETTERS = {
  creators(item, creators) {
    if (isEmpty(creators)) return item.setCreators([]);
    if (!item.isRegularItem()) throw new Error(`A ${item.itemType} has no creators.`);
    item.setCreators(list("creators", creators), { strict: true });
  },
  tags(item, value) {
    const tags = list("tags", value);
    if (tags.some((tag) => !text("A tag", tag?.tag).trim())) throw new Error("A tag needs a name.");
    item.setTags(tags);
  },
  collections: (item, keys) =>
    item.setCollections(list("collections", keys).map((key) => text("A collection", key))),
  relations: (item, relations) => item.setRelations(relations || {}),
  parentItem(item, key) {
    if ((key || false) !== item.parentKey) item.parentKey = text("parentItem", key) || false;
  },
  deleted: (item, deleted) => void (item.deleted = !isEmpty(deleted)),
  note(item, html) {
    if (item.isNote() || item.isAttachment() || html) item.setNote(text("note", html));
  },
  dateAdded: (item, date) => item.setField("dateAdded", text("dateAdded", date)),
  annotationComment: (item, comment) =>
    void (annotation(item).annotationComment = text("annotationComment", comment)),
  annotationColor: (item, color) => void (annotation(item).annotationColor = colorOf(color)),
};

/** @type {(item: Item, before: Data, set: Data) => void} */
function setProperties(item, before, set) {
  const wanted = { ...before, ...set };
  const typeID = Zotero.ItemTypes.getID(text("itemType", wanted.itemType));
  if (!typeID) throw new Error(`Zotero has no item type “${wanted.itemType ?? ""}”.`);
  if (wanted.parentItem && !isEmpty(wanted.collections)) {
    throw new Error("An item that belongs to another cannot be in a collection.");
  }
  const retyped = typeID !== item.itemTypeID;
  if (retyped) {
    item.setType(typeID);
    for (const id of item.getUsedFields()) item.setField(id, "");
  }
  for (const name of Object.keys(retyped ? wanted : set)) {
    if (Object.hasOwn(SETTERS, name)) {
      if (name in set || name === "creators") SETTERS[name](item, wanted[name]);
    } else if (Zotero.ItemFields.getID(name)) {
      setField(item, name, text(name, wanted[name]));
    } else if (name in set && name !== "itemType") {
      throw new Error(`An item's “${name}” cannot be set.`);
    }
  }
}

/** @type {(item: Item, name: string, value: string) => void} */
function setField(item, name, value) {
  // Zotero would take a base name for the type's own field.
  if (!Zotero.ItemFields.isValidForType(Zotero.ItemFields.getID(name), item.itemTypeID)) {
    if (value) throw new Error(`The type ${item.itemType} has no field “${name}”.`);
    return;
  }
  // It passes over an access date that it cannot parse, and keeps the old one.
  if (name === "accessDate") item.setField(name, "");
  item.setField(name, value);
  if (value.trim() && !item.getField(name, true)) {
    throw new Error(`Zotero does not accept “${value}” as ${name}.`);
  }
}

/** @param {Item} item */
function annotation(item) {
  if (!item.isAnnotation()) throw new Error(`A ${item.itemType} is not an annotation.`);
  return item;
}

/** @param {unknown} value */
function colorOf(value) {
  const color = text("A colour", value);
  if (!/^#[0-9a-f]{6}$/i.test(color)) throw new Error(`“${color}” is not a colour like #ffd400.`);
  return color.toLowerCase();
}

/** @type {(name: string, value: unknown) => string} */
function text(name, value) {
  if (typeof value === "string") return value;
  if (value !== 0 && isEmpty(value)) return "";
  throw new Error(`${name} must be text.`);
}

/** @type {(name: string, value: unknown) => any[]} */
function list(name, value) {
  if (Array.isArray(value)) return value;
  if (isEmpty(value)) return [];
  throw new Error(`${name} must be a list.`);
}

module.exports = { colorOf, list, setProperties, text };
