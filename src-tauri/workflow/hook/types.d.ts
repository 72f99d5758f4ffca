// The hook's own shapes, and the parts of Zotero and its runtime that it uses.

type Kind =
  "field" | "extraLine" | "tag" | "automaticTag" | "membership" | "note" | "newNote" | "trash";

type WireRow = [number, string, Kind, string, string, string, boolean];

interface Row {
  index: number;
  libraryID: number;
  key: string;
  kind: Kind;
  /** A field's or tag's name, or a collection's key. */
  name: string;
  value: string;
  expected: string;
  /** Whether `expected` is the whole value or only its start. */
  whole: boolean;
}

interface Plan {
  id: string;
  version: string;
  signedAt: number;
  rows: Row[];
}

/** The place in an item that a row is about. Nothing here saves. */
interface Slot {
  read(): string;
  /** Whether the row's value is there already. */
  holds(): boolean;
  write(): void;
  revert?(before: string): void;
  isAutomatic?(): boolean;
  collectionID?: number;
  /** The new item to save in place of the row's own. */
  draft?: Item;
  createdKey?(): string | undefined;
}

type SlotMaker = (zotero: Zotero, item: Item, row: Row) => Slot;

interface Target {
  row: Row;
  item: Item;
  slot: Slot;
  before: string;
  wasAutomatic: boolean;
  /** What the slot read as once the row was written. */
  wrote?: string;
}

/** How far one attempt got. */
interface Run {
  written: Target[];
  /** The item that holds changes of ours which are not saved yet. */
  unsaved: Item | null;
  mayHaveCommitted: boolean;
  /** Whether Zotero has rolled the transaction back. */
  ended: boolean;
}

interface RowReceipt {
  before: string;
  after: string;
  changed: boolean;
  created: string | null;
  wasAutomatic: boolean;
}

type Receipt =
  | { committed: RowReceipt[] }
  | { stale: [number, string][] }
  | { failed: { row: number | null; message: string } };

interface Outcome {
  receipt: Receipt;
  events?: NotifierQueue;
}

interface HookArguments {
  request: { parameter?: { plan?: string; signature?: string } };
  manifest: { version: string };
  runtime: { zotero?: Zotero; workflowRootDir: string };
}

interface Item {
  id: number;
  key: string;
  libraryID: number;
  itemType: string;
  itemTypeID: number;
  parentID: number | false;
  parentItem: Item | undefined;
  deleted: boolean;
  isInTrash(): boolean;
  isNote(): boolean;
  isRegularItem(): boolean;
  isTopLevelItem(): boolean;
  getField(name: string): string;
  setField(name: string, value: string): void;
  getTags(): { tag: string; type?: number }[];
  addTag(name: string, type: number): void;
  removeTag(name: string): void;
  getCollections(): number[];
  addToCollection(id: number): void;
  removeFromCollection(id: number): void;
  getNote(): string;
  setNote(html: string): void;
  getNotes(): number[];
  hasChanged(): boolean;
  _clearChanged(): void;
  save(options: { notifierQueue: NotifierQueue; skipSelect: boolean }): Promise<unknown>;
}

interface Library {
  name: string;
  editable: boolean;
  waitForDataLoad(type: "item"): Promise<void>;
}

interface DataObjects<T> {
  get(ids: number[]): T[];
  getByLibraryAndKey(libraryID: number, key: string): T | false;
  reload(ids: number[], dataTypes: string[], reloadUnchanged: boolean): Promise<void>;
}

interface NotifierQueue {
  size: number;
}

interface Zotero {
  Item: new (type: string | number) => Item;
  Items: DataObjects<Item>;
  Collections: DataObjects<{ id: number; name: string; deleted: boolean }>;
  Libraries: { get(id: number): Library | false };
  ItemFields: {
    getID(name: string): number | false;
    isValidForType(id: number, itemTypeID: number): boolean;
  };
  Tags: { init(): Promise<void> };
  DB: {
    executeTransaction<T>(
      work: () => Promise<T>,
      options?: { onRollback(): Promise<void> },
    ): Promise<T>;
  };
  Notifier: { Queue: new () => NotifierQueue; commit(queue: NotifierQueue): Promise<void> };
  Promise: { delay(milliseconds: number): Promise<void> };
  logError(error: unknown): void;
}

declare const IOUtils: {
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  writeUTF8(path: string, text: string, options: { mode?: "create"; flush: true }): Promise<number>;
  setPermissions(path: string, mode: number): Promise<void>;
  move(from: string, to: string): Promise<void>;
};

declare const PathUtils: { join(...parts: string[]): string };
