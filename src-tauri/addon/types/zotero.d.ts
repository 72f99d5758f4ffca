// What the add-on uses of Zotero and Gecko. Members that start with `_` are private to Zotero: look
// at each of them first when a new version comes out.

interface Addon {
  rootURI: string;
  version: string;
}

interface SaveOptions {
  notifierQueue: unknown;
  skipSelect: boolean;
  skipDateModifiedUpdate?: boolean;
  notifierData?: { skipRenameFile: boolean };
}

interface DataObject {
  objectType: string;
  id: number;
  libraryID: number;
  key: string;
  libraryKey: string;
  parentID: number | false;
  parentKey: string | false;
  deleted: boolean;
  isEditable(): boolean;
  hasChanged(): boolean;
  loadPrimaryData(reload: boolean): Promise<void>;
  reload(dataTypes: string[], unchangedToo: boolean): Promise<void>;
  save(options: SaveOptions): Promise<unknown>;
  _changed: object;
  _changedData: object;
  _previousData: object;
  _clearChanged(): void;
  _getLatestField(name: string): unknown;
}

interface Item extends DataObject {
  itemType: string;
  itemTypeID: number;
  dateAdded: string | null;
  dateModified: string | null;
  inPublications: boolean;
  annotationColor: string;
  annotationComment: string;
  annotationIsExternal: boolean;
  attachmentCharset: string;
  attachmentContentType: string;
  attachmentFilename: string;
  attachmentLinkMode: number;
  isAnnotation(): boolean;
  isAttachment(): boolean;
  isEPUBAttachment(): boolean;
  isFileAttachment(): boolean;
  isNote(): boolean;
  isPDFAttachment(): boolean;
  isRegularItem(): boolean;
  toJSON(): Data;
  fromJSON(json: Data): void;
  getDisplayTitle(): string;
  setType(id: number): void;
  getUsedFields(): number[];
  getField(field: string | number, asStored: boolean, byBaseName?: boolean): string;
  setField(field: string | number, value: string): void;
  numCreators(): number;
  getCreators(): { firstName: string; lastName: string }[];
  getCreatorsJSON(): object[];
  getRelations(): Record<string, string[]>;
  setCreators(creators: object[], options?: { strict: boolean }): void;
  hasTag(name: string): boolean;
  getTags(): { tag: string; type?: number }[];
  setTags(tags: object[]): void;
  getCollections(trashedToo?: boolean): number[];
  setCollections(keys: string[]): void;
  setRelations(relations: object): void;
  getNote(): string;
  setNote(html: string): void;
  getAnnotations(trashedToo: boolean): Item[];
  getAttachments(trashedToo: boolean): number[];
  getNotes(trashedToo: boolean): number[];
  getFilePath(): string | false;
  getFilePathAsync(): Promise<string | false>;
  clearBestAttachmentState(): void;
}

interface Collection extends DataObject {
  name: string;
  getChildCollections(asIDs: false, trashedToo: boolean): Collection[];
  getChildItems(): Item[];
}

interface Library {
  libraryID: number;
  libraryType: string;
  groupID?: number;
  name: string;
  editable: boolean;
  filesEditable: boolean;
  waitForDataLoad(objectType: string): Promise<void>;
  updateCollections(): Promise<void>;
}

interface Store<T> {
  exists(id: number): boolean;
  get(id: number): T;
  getLoaded(): T[];
  getIDFromLibraryAndKey(libraryID: number, key: string): number | false;
  getLibraryAndKeyFromID(id: number): { libraryID: number; key: string } | false;
  reload(ids: number[], dataTypes: string[], unchangedToo: boolean): Promise<unknown>;
}

interface Editor {
  saveSync(): void;
  _item: Item;
  _iframeWindow: any;
}

interface TransactionOptions {
  waitTimeout?: number;
  onCommit?(): void;
  onRollback?(): Promise<void>;
}

/** A part of Zotero or Gecko whose members are not checked. */
type Unchecked = Record<string, any>;
type ChromeWindow = Unchecked;

declare const Zotero: {
  version: string;
  locale: string;
  isMac: boolean;
  isWin: boolean;
  uiReadyPromise: Promise<void>;
  logError(error: unknown): void;
  getMainWindow(): any;
  getMainWindows(): ChromeWindow[];
  getTempDirectory(): { path: string };
  Item: new (itemType?: string) => Item;
  Items: Store<Item>;
  Collection: new () => Collection;
  Collections: Store<Collection>;
  Libraries: { userLibraryID: number; get(id: number): Library | false; getAll(): Library[] };
  Notes: { _editorInstances: Editor[] };
  DB: {
    executeTransaction<T>(work: () => Promise<T>, options?: TransactionOptions): Promise<T>;
    queryAsync(sql: string, parameters?: unknown[]): Promise<unknown>;
    valueQueryAsync(sql: string, parameters: unknown[], options?: object): Promise<any>;
    _callbacks: { current: { commit: unknown[] } };
  };
  Duplicates: new (libraryID: number) => {
    _findDuplicates(): Promise<void>;
    _sets: { findAll(asIDs: true): number[]; find(member: { id: number }): { id: number } };
  };
  Search: new () => {
    libraryID: number;
    addCondition(condition: string, operator: string, value?: string): void;
    hasPostSearchFilter(): boolean;
    getSQL(): Promise<string>;
    getSQLParams(): Promise<unknown[] | false>;
    search(): Promise<number[]>;
  };
  ItemFields: {
    getID(name: string): number;
    getName(id: number): string;
    isValidForType(id: number, itemTypeID: number): boolean;
  };
  ItemTypes: { getID(name: string): number };
  Relations: {
    getByObject(objectType: "item", uri: string): Promise<{ subject: Item | false }[]>;
    getByPredicateAndObject(objectType: "item", predicate: string, uri: string): Promise<Item[]>;
    register(objectType: "item", id: number, predicate: string, uri: string): void;
    unregister(objectType: "item", id: number, predicate: string, uri: string): void;
  };
} & Record<
  | "Attachments"
  | "Cite"
  | "CiteProc"
  | "DataDirectory"
  | "Date"
  | "File"
  | "FullText"
  | "MIME"
  | "Notifier"
  | "PDFWorker"
  | "Prefs"
  | "RelationPredicates"
  | "Schema"
  | "Styles"
  | "SyncedSettings"
  | "Tags"
  | "Translate"
  | "Translators"
  | "UIProperties"
  | "URI"
  | "Users"
  | "Utilities",
  Unchecked
>;

declare const ADDON_DISABLE: number;
declare const ADDON_UNINSTALL: number;
declare const Cc: Unchecked;
declare const Ci: Unchecked;
declare const ChromeUtils: Unchecked;
declare const ChromeWorker: typeof Worker;
declare const CSL: Unchecked;
declare const IOUtils: Unchecked;
declare const PathUtils: Unchecked;
declare const Services: Unchecked;
declare const Localization: new (files: string[]) => { formatValue(id: string): Promise<string> };
