// What each kind of row means: how to read its value from an item, and how to set it in memory.

/**
 * Binds a row to its item, or throws if it cannot apply. Touches nothing.
 * @type {(zotero: Zotero, row: Row) => Target}
 */
export function bindRow(zotero, row) {
  const library = zotero.Libraries.get(row.libraryID);
  if (!library) throw new Error(`Zotero has no library ${row.libraryID}.`);
  if (!library.editable) throw new Error(`The library “${library.name}” is read-only.`);
  const item = zotero.Items.getByLibraryAndKey(row.libraryID, row.key);
  if (!item) throw new Error(`The library “${library.name}” has no item ${row.key}.`);
  if (row.kind !== "trash" && item.isInTrash()) {
    throw new Error(`The item ${row.key} is in the trash. Restore it first.`);
  }
  const slot = slotFor(zotero, item, row);
  return { row, item, slot, before: slot.read(), wasAutomatic: slot.isAutomatic?.() ?? false };
}

/** @type {SlotMaker} */
function slotFor(zotero, item, row) {
  switch (row.kind) {
    case "field":
      return fieldSlot(zotero, item, row);
    case "extraLine":
      return extraLineSlot(zotero, item, row);
    case "tag":
    case "automaticTag":
      return tagSlot(item, row);
    case "membership":
      return membershipSlot(zotero, item, row);
    case "note":
      return noteSlot(zotero, item, row);
    case "newNote":
      return newNoteSlot(zotero, item, row);
    case "trash":
      return trashSlot(item, row);
  }
}

/** @type {SlotMaker} */
function fieldSlot(zotero, item, { name, value }) {
  requireField(zotero, item, name);
  // A spare item, never saved, shows what Zotero makes of dates, ISBNs and line breaks.
  const spare = new zotero.Item(item.itemTypeID);
  spare.setField(name, value);
  const wanted = spare.getField(name);
  // Zotero drops an access date that it cannot parse, without an error.
  if (value.trim() && !wanted) throw new Error(`Zotero does not accept this value for ${name}.`);
  const read = () => item.getField(name).trim();
  /** @param {string} text */
  const set = (text) => item.setField(name, text);
  return { read, holds: () => read() === wanted, write: () => set(value), revert: set };
}

/** @type {SlotMaker} */
function extraLineSlot(zotero, item, row) {
  const line = row.value.trim().normalize();
  if (!line || /[\r\n]/.test(line)) throw new Error("A line for Extra must be one line of text.");
  const extra = fieldSlot(zotero, item, { ...row, name: "extra" });
  const lines = () => extra.read().split(/[\r\n]+/);
  return {
    ...extra,
    holds: () => lines().some((other) => other.trim() === line),
    write: () => item.setField("extra", `${extra.read()}\n${line}`),
  };
}

/** @type {(item: Item, row: Row) => Slot} */
function tagSlot(item, row) {
  const name = row.name.trim().normalize();
  if (!name) throw new Error("A tag needs a name.");
  const find = () => item.getTags().find(({ tag }) => tag === name);
  const formerType = find()?.type ?? 0;
  /** @type {(present: boolean, type: number) => void} */
  const set = (present, type) => (present ? item.addTag(name, type) : item.removeTag(name));
  const type = row.kind === "automaticTag" ? 1 : 0;
  return {
    ...presenceSlot(
      row,
      row.name,
      () => Boolean(find()),
      (present) => set(present, type),
    ),
    revert: (before) => set(before !== "", formerType),
    isAutomatic: () => find()?.type === 1,
  };
}

/** @type {SlotMaker} */
function membershipSlot(zotero, item, row) {
  const collection = zotero.Collections.getByLibraryAndKey(row.libraryID, row.name);
  if (!collection) throw new Error(`The item's library has no collection ${row.name}.`);
  if (row.value && collection.deleted) {
    throw new Error(`The collection “${collection.name}” is in the trash. Restore it first.`);
  }
  if (!item.isTopLevelItem()) {
    throw new Error(`${row.key} belongs to another item, so it cannot be in a collection.`);
  }
  const { id } = collection;
  const isMember = () => item.getCollections().includes(id);
  /** @param {boolean} member */
  const set = (member) => (member ? item.addToCollection(id) : item.removeFromCollection(id));
  return { ...presenceSlot(row, row.name, isMember, set), collectionID: id };
}

/** @type {(item: Item, row: Row) => Slot} */
function trashSlot(item, row) {
  const isTrashed = () => item.deleted;
  return presenceSlot(row, "trashed", isTrashed, (trashed) => (item.deleted = trashed));
}

/** @type {SlotMaker} */
function noteSlot(zotero, item, { key, value }) {
  if (!item.isNote()) throw new Error(`The item ${key} is not a note.`);
  const wanted = asStored(draftNote(zotero, value));
  const read = () => item.getNote().trim();
  /** @param {string} html */
  const set = (html) => item.setNote(html);
  return { read, holds: () => read() === wanted, write: () => set(value), revert: set };
}

/** @type {SlotMaker} */
function newNoteSlot(zotero, parent, { key, value }) {
  if (!parent.isRegularItem()) throw new Error(`The item ${key} cannot hold notes.`);
  const note = draftNote(zotero, value);
  const wanted = asStored(note);
  const siblings = () => zotero.Items.get(parent.getNotes());
  const find = () => (note.id ? note : siblings().find((other) => asStored(other) === wanted));
  return {
    read: () => find()?.getNote().trim() ?? "",
    holds: () => Boolean(find()),
    write() {
      note.libraryID = parent.libraryID;
      note.parentID = parent.id;
    },
    draft: note,
    createdKey: () => find()?.key,
  };
}

/**
 * A value that is either there, and reads as `label`, or is not.
 * @type {(row: Row, label: string, has: () => boolean, set: (present: boolean) => void) => Slot}
 */
function presenceSlot({ value }, label, has, set) {
  if (value && value !== label) throw new Error(`The value must be “${label}” or empty.`);
  const read = () => (has() ? label : "");
  return {
    read,
    holds: () => read() === value,
    write: () => set(value !== ""),
    revert: (before) => set(before !== ""),
  };
}

/**
 * `setField` also takes base names and columns such as `dateAdded`, which a row must not reach.
 * @type {(zotero: Zotero, item: Item, name: string) => void}
 */
function requireField({ ItemFields }, item, name) {
  const id = ItemFields.getID(name);
  if (!id || !ItemFields.isValidForType(id, item.itemTypeID)) {
    throw new Error(`The item ${item.key} (${item.itemType}) has no field “${name}”.`);
  }
}

/** @type {(zotero: Zotero, html: string) => Item} */
function draftNote(zotero, html) {
  const note = new zotero.Item("note");
  note.setNote(html);
  return note;
}

/**
 * A note as it reads once saved: Zotero takes off its own outer wrapper.
 * @param {Item} note
 */
function asStored(note) {
  const html = note.getNote();
  return (/^<div class="zotero-note znv\d+">(.*)<\/div>$/s.exec(html)?.[1] ?? html).trim();
}
