// What the researcher does and sees in a scratch Zotero, for the tests in doors/tests/ordeal.
/* global Zotero, IOUtils, PathUtils */
/* exported act, newest, look */

const item = (key) => Zotero.Items.getByLibraryAndKey(1, key);

async function edit(key, change) {
  change(item(key));
  await item(key).saveTx();
}

async function make(type, fill) {
  const made = new Zotero.Item(type);
  made.libraryID = 1;
  fill(made);
  await made.saveTx();
  return made.key;
}

const acts = {
  Paper: (type, title) => make(type, (it) => it.setField("title", title)),
  Note: (parent, html) => make("note", (it) => ((it.parentKey = parent), it.setNote(html))),
  async Pdf(parent) {
    const file = PathUtils.join(Zotero.getTempDirectory().path, "paper.pdf");
    await IOUtils.writeUTF8(file, "%PDF-1.4\n%%EOF\n");
    return (await Zotero.Attachments.importFromFile({ file, parentItemID: item(parent).id })).key;
  },
  async Highlight(pdf, text) {
    const position = { pageIndex: 0, rects: [[1, 1, 9, 9]] };
    const json = { type: "highlight", text, position, color: "#ffd400", pageLabel: "1" };
    Object.assign(json, {
      key: Zotero.DataObjectUtilities.generateKey(),
      sortIndex: "00000|000000|00000",
    });
    return (await Zotero.Annotations.saveFromJSON(item(pdf), json)).key;
  },
  async Collection(name, parentKey) {
    const made = new Zotero.Collection({ libraryID: 1, name });
    if (parentKey) made.parentKey = parentKey;
    await made.saveTx();
    return made.key;
  },
  Field: (key, name, text) => edit(key, (it) => it.setField(name, text)),
  Author: (key, firstName, lastName) =>
    edit(key, (it) => it.setCreators([{ firstName, lastName, creatorType: "author" }])),
  Write: (key, html) => edit(key, (it) => it.setNote(html)),
  Tag: (key, name, automatic) => edit(key, (it) => it.addTag(name, +automatic)),
  Color: (name, color) => Zotero.Tags.setColor(1, name, color || false),
  File: (key, collection) => edit(key, (it) => it.addToCollection(collection)),
  async Relate(key, other) {
    await edit(key, (it) => it.addRelatedItem(item(other)));
    await edit(other, (it) => it.addRelatedItem(item(key)));
  },
  Trash: (key) => edit(key, (it) => (it.deleted = true)),
  async TrashCollection(key) {
    const collection = Zotero.Collections.getByLibraryAndKey(1, key);
    collection.deleted = true;
    await collection.saveTx();
  },
};

async function act(all) {
  const keys = [];
  for (const [[name, given]] of all.map(Object.entries)) {
    const values = [given].flat().map((it) => (/^#\d+$/.test(it) ? keys[it.slice(1)] : it));
    const key = await acts[name](...values);
    keys.push(typeof key === "string" ? key : "");
  }
  return keys;
}

async function newest() {
  const last = (id, table) => Zotero.DB.valueQueryAsync(`SELECT max(${id}) FROM ${table}`);
  return [+(await last("itemID", "items")), +(await last("collectionID", "collections"))];
}

/** The objects that were made after `newest` gave `mark`, or else those that were there. */
async function look(mark, later) {
  const all = async (objects, table, id, last) => {
    const sql = `SELECT ${id} FROM ${table} WHERE ${id} ${later ? ">" : "<="} ${last}`;
    const found = await objects.getAsync(await Zotero.DB.columnQueryAsync(sql));
    const stored = (it) => ({
      ...it.toJSON(),
      storedDate: it.isRegularItem?.() ? it.getField("date", true, true) : "",
    });
    await objects.loadDataTypes(found);
    return Object.fromEntries(found.map((it) => [it.libraryKey.replace("/", ":"), stored(it)]));
  };
  return {
    items: await all(Zotero.Items, "items", "itemID", mark[0]),
    collections: await all(Zotero.Collections, "collections", "collectionID", mark[1]),
    libraries: later ? { 1: { tagColors: Zotero.SyncedSettings.get(1, "tagColors") } } : {},
  };
}
