// A stand-in for Zotero's data layer, with the habits that the add-on must work around: memory and
// caches outlive a rollback, and a save can change other objects.

import { selectValue } from "./tables.mjs";

const FIELDS = {
  journalArticle: ["title", "volume", "publicationTitle", "accessDate"],
  bookSection: ["title", "volume", "bookTitle", "accessDate"],
  attachment: ["title"],
  note: [],
};
const ALL_FIELDS = new Set(Object.values(FIELDS).flat());
const copy = structuredClone;
const uriOf = ({ key }) => `uri/${key}`;
const known = (names) => (name) => (names.includes(name) ? name : false);

export function fakeZotero(rows, folder) {
  const world = {
    db: { rows: copy(rows), settings: {}, synced: {}, tags: [] },
    memory: new Map(),
    cache: { tags: [], synced: {}, relations: new Set() },
    notices: [],
    logged: [],
    loaded: new Set(),
  };
  const { memory, cache } = world;

  class DataObject {
    row = {};
    _changed = {};
    _changedData = {};
    _previousData = {};
    whileSaving = () => {};

    get id() {
      return memory.get(this.key) === this ? this.number : null;
    }
    get libraryKey() {
      return `${this.libraryID}/${this.key}`;
    }
    get parentKey() {
      return this.row.parent ?? false;
    }
    set parentKey(key) {
      this.set("parent", key || undefined);
    }
    get parentID() {
      return memory.get(this.parentKey)?.id ?? false;
    }
    get deleted() {
      return Boolean(this.row.deleted);
    }
    set deleted(deleted) {
      this.set("deleted", deleted || undefined);
    }
    set(name, value) {
      if (JSON.stringify(value) === JSON.stringify(this.row[name])) return;
      this._changed[name] = true;
      if (value === undefined) delete this.row[name];
      else this.row[name] = copy(value);
    }
    register() {
      this.number ??= ++world.lastId;
      memory.set(this.key, this);
    }
    isEditable = () => this.libraryID !== 3;
    hasChanged = () => Object.keys(this._changed).length > 0;
    _clearChanged = () => (this._changed = {});
    loadPrimaryData = async () => {};
    async reload() {
      const { libraryID = 1, ...row } = copy(world.db.rows[this.key]);
      if (this.row.itemType && this.row.itemType !== row.itemType) throw new Error("Type differs");
      Object.assign(this, { libraryID, row, _changed: {} });
    }
    async save(options = {}) {
      if (!this.hasChanged()) return;
      await this.whileSaving();
      const old = world.db.rows[this.key];
      if (this.parentKey && !memory.has(this.parentKey)) throw new Error("Parent not found");
      await this.sideEffects(old ?? {}, options);
      if (!old) {
        this.register();
        DB._callbacks.current.rollback.push(() => memory.delete(this.key));
      }
      const stored =
        world.db.rows[this.key] ?? (this.libraryID > 1 ? { libraryID: this.libraryID } : {});
      for (const name in this._changed) {
        if (name in this.row) stored[name] = copy(this.row[name]);
        else delete stored[name];
      }
      world.db.rows[this.key] = stored;
      this._clearChanged();
      options.notifierQueue?.push(this.key);
    }
    saveTx = () => DB.executeTransaction(() => this.save());
  }

  const below = ({ key }) => [...memory.values()].filter(({ parentKey }) => parentKey === key);

  class Collection extends DataObject {
    members = new Set();
    get name() {
      return this.row.name;
    }
    set name(name) {
      this.set("name", name);
    }
    getChildCollections = () => below(this);
    getChildItems = () => [...this.members].map((key) => memory.get(key));
    getDescendents() {
      return below(this).flatMap((child) => [child, ...child.getDescendents()]);
    }
    sideEffects() {
      if (!this.deleted) return;
      for (const { key, row } of this.getDescendents())
        row.deleted = world.db.rows[key].deleted = true;
    }
  }

  class Item extends DataObject {
    get itemType() {
      return this.row.itemType;
    }
    get itemTypeID() {
      return this.row.itemType;
    }
    set attachmentFilename(name) {
      this.set("filename", name);
    }
    isNote = () => this.itemType === "note";
    isAttachment = () => this.itemType === "attachment";
    isFileAttachment = () => false;
    isAnnotation = () => false;
    isRegularItem = () => !this.isNote() && !this.isAttachment();
    _getLatestField = (name) => this.row[name];
    getDisplayTitle = () => this.getField("title");
    getUsedFields = () => Object.keys(this.row).filter((name) => ALL_FIELDS.has(name));
    getField = (name) => this.row[name] ?? "";
    setField(name, value) {
      if (name === "accessDate" && value && !/^\d{4}-/.test(value)) return;
      this.set(name, value.trim() || undefined);
    }
    setType(type) {
      if (type === this.itemType) return;
      const container = this.getField("publicationTitle");
      this.set("itemType", type);
      for (const name of this.getUsedFields()) if (!FIELDS[type].includes(name)) this.set(name);
      if (type === "bookSection") this.setField("bookTitle", container);
    }
    list = (name) => copy(this.row[name] ?? []);
    setList = (name, list) => this.set(name, list.length ? list : undefined);
    getCreatorsJSON = () => this.list("creators");
    setCreators = (creators) => this.setList("creators", creators);
    getTags = () => this.list("tags");
    hasTag = (name) => this.getTags().some(({ tag }) => tag === name);
    setTags = (tags) => this.setList("tags", tags);
    getCollections = () => this.list("collections").map((key) => memory.get(key).id);
    setCollections(keys) {
      if (!keys.every((key) => memory.has(key))) throw new Error("Collection not found");
      this.setList("collections", keys);
    }
    getRelations = () => copy(this.row.relations ?? {});
    setRelations = (all) => this.set("relations", Object.keys(all).length ? all : undefined);
    getNote = () => this.row.note ?? "";
    setNote = (html) => this.set("note", html || undefined);
    getNotes = () => below(this).flatMap((child) => (child.isNote() ? child.id : []));
    getAttachments = () => below(this).flatMap((child) => (child.isAttachment() ? child.id : []));
    clearBestAttachmentState() {}
    toJSON() {
      const { parent, ...row } = copy(this.row);
      return { key: this.key, version: 0, ...row, parentItem: parent };
    }

    async sideEffects(old, { notifierData }) {
      for (const { tag } of this.getTags()) {
        if (!cache.tags.includes(tag)) [cache, world.db].forEach(({ tags }) => tags.push(tag));
        if (!world.db.tags.includes(tag)) throw new Error("FOREIGN KEY constraint failed");
      }
      if (this._changed.title && old.title && !notifierData?.skipRenameFile) world.renamed = true;
      if (this.parentKey && !old.parent && old.collections) {
        const parent = memory.get(this.parentKey);
        parent.setCollections([...parent.list("collections"), ...old.collections]);
        await parent.save();
      }
      if (old.deleted && !this.deleted) {
        for (const keeper of keepersOf(uriOf(this))) {
          keeper.setRelations({});
          await keeper.save();
        }
      }
      for (const uri of old.relations?.["dc:replaces"] ?? []) unregister("", this.id, "", uri);
      for (const uri of this.getRelations()["dc:replaces"] ?? []) register("", this.id, "", uri);
      const [was, is] = [old.collections ?? [], this.list("collections")];
      DB._callbacks.current.commit.push(() => {
        for (const key of was) memory.get(key).members.delete(this.key);
        for (const key of is) memory.get(key).members.add(this.key);
      });
    }
  }

  const register = (_, id, __, uri) => cache.relations.add(`${id} ${uri}`);
  const unregister = (_, id, __, uri) => cache.relations.delete(`${id} ${uri}`);
  const keepersOf = (uri) =>
    [...memory.values()].filter(({ id }) => cache.relations.has(`${id} ${uri}`));

  let turn = Promise.resolve();
  let savepoint;
  const DB = {
    _callbacks: { current: { commit: [], rollback: [] } },
    executeTransaction(work, options = {}) {
      const done = turn.then(async () => {
        const { current } = DB._callbacks;
        const start = copy(world.db);
        try {
          const result = await work();
          if (options.onCommit) world.beforeCommit?.();
          current.rollback = [];
          for (const callback of [...current.commit.splice(0), options.onCommit]) callback?.();
          return result;
        } catch (error) {
          world.db = start;
          for (const callback of [...current.rollback.splice(0), options.onRollback])
            await callback?.();
          throw error;
        }
      });
      turn = done.catch(() => {});
      return done;
    },
    async queryAsync(sql, [, id, state] = []) {
      if (sql.startsWith("SAVEPOINT")) savepoint = copy(world.db);
      else if (sql.startsWith("ROLLBACK")) world.db = savepoint;
      else world.db.settings[id] = state;
    },
    async valueQueryAsync(sql, parameters) {
      if (sql.includes("settings")) return world.db.settings[parameters[1]] ?? false;
      return selectValue(Items.getLoaded(), sql, parameters);
    },
  };

  const store = (Kind) => {
    const getLoaded = () => [...memory.values()].filter((object) => object instanceof Kind);
    const get = (id) => getLoaded().find((object) => object.id === id);
    return {
      getLoaded,
      get,
      exists: (id) => Boolean(get(id)),
      getLibraryAndKeyFromID: (id) => get(id) ?? false,
      getIDFromLibraryAndKey(libraryID, key) {
        if (!world.loaded.has(libraryID)) throw new Error("Not loaded");
        return getLoaded().find((one) => one.libraryKey === `${libraryID}/${key}`)?.id ?? false;
      },
      async reload(ids, types) {
        if (types.includes("primaryData")) for (const id of ids) await get(id).reload();
      },
    };
  };
  const Items = store(Item);
  const libraries = [1, 2, 3].map((libraryID) => ({
    libraryID,
    name: `Library ${libraryID}`,
    libraryType: libraryID === 1 ? "user" : "group",
    editable: libraryID !== 3,
    waitForDataLoad: async () => world.loaded.add(libraryID),
    updateCollections: async () => {},
  }));
  const setSynced = async (id, _, value) => (cache.synced[id] = world.db.synced[id] = value);

  world.lastId = 0;
  for (const [key, row] of Object.entries(rows)) {
    const object = Object.assign(row.itemType ? new Item() : new Collection(), { key });
    object.register();
    object.reload();
    for (const collection of row.collections ?? []) memory.get(collection).members.add(key);
    for (const { tag } of row.tags ?? []) [cache, world.db].forEach(({ tags }) => tags.push(tag));
  }

  world.Zotero = {
    version: "10.0",
    DB,
    Item,
    Items,
    Collection,
    Collections: store(Collection),
    Libraries: { get: (id) => libraries[id - 1] ?? false, getAll: () => libraries },
    ItemTypes: { getID: known(Object.keys(FIELDS)) },
    ItemFields: {
      getID: known([...ALL_FIELDS]),
      getName: (id) => id,
      isValidForType: (name, type) => FIELDS[type].includes(name),
    },
    Relations: {
      register,
      unregister,
      getByPredicateAndObject: async (_, __, uri) => keepersOf(uri),
      getByObject: async (_, uri) => keepersOf(uri).map((subject) => ({ subject })),
    },
    RelationPredicates: { init: async () => {} },
    Tags: { init: async () => (cache.tags = copy(world.db.tags)) },
    SyncedSettings: {
      get: (id) => cache.synced[id],
      set: setSynced,
      clear: setSynced,
      loadAll: async () => (cache.synced = copy(world.db.synced)),
    },
    Notifier: { Queue: Array, trigger() {}, commit: async (keys) => world.notices.push(...keys) },
    Notes: { _editorInstances: [] },
    URI: { getItemURI: uriOf, getLibraryURI: () => "uri" },
    Users: { getLocalUserKey: () => "LOCALKEY" },
    DataDirectory: { dir: folder },
    Attachments: { getStorageDirectory: ({ key }) => ({ path: `${folder}/storage/${key}` }) },
    File: { getValidFileName: (name) => name, setNormalFilePermissions: async () => {} },
    FullText: { indexItems: async (ids) => (world.indexed = ids) },
    getTempDirectory: () => ({ path: `${folder}/tmp` }),
    getMainWindows: () => [],
    logError: (error) => world.logged.push(error),
  };
  return world;
}
