// Zotero's tables in a real SQLite, as far as the add-on's queries read them.

import start from "sql.js";

const { Database } = await start();

const CHILD_TABLES = { note: "itemNotes", attachment: "itemAttachments" };
const SCHEMA = `
  CREATE TABLE items (itemID INTEGER PRIMARY KEY, libraryID, itemTypeID, dateAdded, dateModified);
  CREATE TABLE deletedItems (itemID);
  CREATE TABLE itemNotes (itemID, parentItemID);
  CREATE TABLE itemAttachments (itemID, parentItemID);
  CREATE TABLE itemAnnotations (itemID, parentItemID);
  CREATE TABLE collectionItems (itemID, collectionID);
  CREATE TABLE tags (tagID UNIQUE, name);
  CREATE TABLE itemTags (itemID, tagID, type);`;

export function selectValue(items, sql, parameters) {
  const db = new Database();
  const add = (table, ...row) =>
    db.run(`INSERT OR IGNORE INTO ${table} VALUES (${row.map(() => "?")})`, row);
  db.run(SCHEMA);
  for (const item of items) {
    const { id, libraryID, itemTypeID, dateAdded = null, dateModified = null } = item;
    add("items", id, libraryID, itemTypeID, dateAdded, dateModified);
    if (item.deleted) add("deletedItems", id);
    if (!item.isRegularItem()) add(CHILD_TABLES[item.itemType], id, item.parentID || null);
    for (const collection of item.getCollections()) add("collectionItems", id, collection);
    for (const { tag, type = 0 } of item.getTags()) {
      add("tags", tag, tag);
      add("itemTags", id, tag, type);
    }
  }
  try {
    return db.exec(sql, parameters)[0].values[0][0];
  } finally {
    db.close();
  }
}
