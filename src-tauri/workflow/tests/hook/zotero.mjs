// A small Zotero with the habits of 9.0.6 that matter here: items live in memory, a save writes
// only what changed, transactions take turns, and a rollback restores the database and no cache.

import { setImmediate as tick } from "node:timers/promises";

const FIELDS = ["title", "abstractNote", "extra", "accessDate", "volume"];
const COLLECTION = { id: 1, name: "Soil", deleted: false };

export function fakeZotero() {
  const items = new Map();
  const libraries = {
    1: { name: "My Library", editable: true, loaded: true },
    2: { name: "Lab", editable: true, loaded: false },
    3: { name: "Archive", editable: false, loaded: false },
  };
  const world = { db: { items: {}, tags: [] }, members: new Set(), notices: 0, logged: [] };
  let cachedTags = new Set();
  const onCommit = [];
  let turn = Promise.resolve();

  class Item {
    /** Fields by name, `tag:NAME` with its type, `member`, `note` and `deleted`. */
    values = {};
    dirty = new Set();
    /** Lets a test act, or fail, in the middle of this item's save. */
    whileSaving = () => {};

    constructor(type) {
      this.itemType = this.itemTypeID = type;
    }
    get #data() {
      if (this.id && !libraries[this.libraryID].loaded) throw new Error("Item data not loaded");
      return this.values;
    }
    #set(name, value) {
      if (this.#data[name] === value) return;
      if (value === undefined) delete this.values[name];
      else this.values[name] = value;
      this.dirty.add(name);
    }
    get parentItem() {
      return items.get(this.parentID);
    }
    get deleted() {
      return Boolean(this.values.deleted);
    }
    set deleted(value) {
      this.#set("deleted", value || undefined);
    }
    isInTrash = () => this.deleted || Boolean(this.parentItem?.isInTrash());
    isNote = () => this.itemType === "note";
    isRegularItem = () => !this.isNote();
    isTopLevelItem = () => !this.parentID;
    hasChanged = () => this.dirty.size > 0;
    _clearChanged = () => this.dirty.clear();
    getField = (name) => this.#data[name] ?? "";
    getNote = () => this.getField("note");
    setNote = (html) => this.#set("note", html.trim());
    getCollections = () => (this.#data.member ? [COLLECTION.id] : []);
    addToCollection = () => this.#set("member", true);
    removeFromCollection = () => this.#set("member", undefined);
    addTag = (name, type) => this.#set(`tag:${name}`, type);
    removeTag = (name) => this.#set(`tag:${name}`, undefined);
    notes = [];
    getNotes = () => this.notes;

    getTags() {
      const tags = Object.entries(this.#data).filter(([name]) => name.startsWith("tag:"));
      return tags.map(([name, type]) => ({ tag: name.slice(4), ...(type && { type }) }));
    }
    setField(name, value) {
      const text = value.trim().normalize();
      if (name === "accessDate" && text && !/^\d{4}-/.test(text)) return;
      this.#set(name, (name === "title" ? text.replace(/[\r\n]+/g, " ") : text) || undefined);
    }
    async save() {
      await tick();
      await this.whileSaving();
      if (!this.id) register(this, `CREATED${items.size + 1}`);
      const stored = (world.db.items[this.id] ??= {});
      for (const name of this.dirty) {
        if (!(name in this.values)) delete stored[name];
        else stored[name] = this.values[name];
        if (name.startsWith("tag:") && name in stored) createTag(name);
        if (name === "member" && stored.member) onCommit.push(() => world.members.add(this.id));
      }
      if (stored.note)
        stored.note = stored.note.replace(/^<div class="zotero-note znv1">(.*)<\/div>$/s, "$1");
      reload(this);
      if (this.parentItem) reloadNotes(this.parentItem);
    }
    saveTx = () => executeTransaction(() => this.save());
  }

  function register(item, key) {
    items.set(items.size + 1, Object.assign(item, { id: items.size + 1, key }));
  }
  function createTag(name) {
    if (!cachedTags.has(name)) world.db.tags.push(name);
    cachedTags.add(name);
    if (!world.db.tags.includes(name)) throw new Error("FOREIGN KEY constraint failed");
  }
  function reload(item) {
    item.values = { ...world.db.items[item.id] };
    item.dirty.clear();
  }
  function reloadNotes(parent) {
    const isLive = ({ id }) => world.db.items[id] && !world.db.items[id].deleted;
    const children = [...items.values()].filter((item) => item.parentID === parent.id);
    parent.notes = children.filter(isLive).map(({ id }) => id);
  }
  function executeTransaction(work, { onRollback } = {}) {
    const result = turn.then(async () => {
      const snapshot = structuredClone(world.db);
      const timeout = new Promise(
        (_, reject) => (world.timeOut = () => reject(new Error("Timeout"))),
      );
      try {
        const value = await Promise.race([work(), timeout]);
        onCommit.splice(0).forEach((callback) => callback());
        return value;
      } catch (error) {
        world.db = snapshot;
        await onRollback?.();
        throw error;
      }
    });
    turn = result.catch(() => {});
    return result;
  }
  function seed(libraryID, key, values, type = "journalArticle", parentID = false) {
    const item = Object.assign(new Item(type), { libraryID, parentID });
    register(item, key);
    world.db.items[item.id] = values;
    reload(item);
    if (parentID) reloadNotes(item.parentItem);
  }

  seed(1, "ARTICLE2", { title: "Old title", extra: "PMID: 1\r\n  kept", "tag:guessed": 1 });
  seed(1, "ARTICLE3", { title: "Another" });
  seed(1, "NOTE2222", { note: "<p>Old</p>" }, "note", 1);
  seed(1, "TRASHED2", { deleted: true });
  seed(2, "GROUPED2", {});
  seed(3, "READONLY", {});

  world.item = (key) => [...items.values()].find((item) => item.key === key);
  /** What reads would show. */
  world.memory = () =>
    structuredClone([
      world.members,
      [...items.values()]
        .filter(({ id }) => world.db.items[id])
        .map((item) => [item.values, item.notes, item.dirty]),
    ]);
  world.zotero = {
    Item,
    Items: {
      get: (ids) => ids.map((id) => items.get(id)),
      getByLibraryAndKey: (library, key) =>
        world.item(key)?.libraryID === library && world.item(key),
      async reload(ids, types) {
        ids.map((id) => items.get(id)).forEach(types.includes("childItems") ? reloadNotes : reload);
      },
    },
    Collections: {
      getByLibraryAndKey: (library, key) => library === 1 && key === "COLLECT2" && COLLECTION,
      async reload(ids) {
        if (!ids.includes(COLLECTION.id)) return;
        world.members = new Set([...items.keys()].filter((id) => world.db.items[id]?.member));
      },
    },
    Libraries: {
      get: (id) =>
        id in libraries && {
          ...libraries[id],
          waitForDataLoad: async () => (libraries[id].loaded = true),
        },
    },
    ItemFields: {
      getID: (name) => FIELDS.indexOf(name) + 1,
      isValidForType: (_, type) => type !== "note",
    },
    Tags: { init: async () => (cachedTags = new Set(world.db.tags)) },
    DB: { executeTransaction },
    Notifier: { Queue: class {}, commit: async () => world.notices++ },
    Promise: { delay: () => tick() },
    logError: (error) => world.logged.push(error),
  };
  return world;
}
