// The protocol's messages, and what the add-on's parts pass to each other.

type Bytes = Uint8Array<ArrayBuffer>;
/** An object's properties, in the shape of Zotero's API JSON. */
type Data = Record<string, any>;

type Method = (...args: any[]) => unknown;

interface Bridge {
  addMenu(window: ChromeWindow): Promise<void>;
  stop(forGood: boolean): Promise<void>;
}

interface HttpRequest {
  method: string;
  path: string;
  /** By lower-case name. */
  headers: Map<string, string>;
  body: Bytes;
}

interface Offer {
  publicKey: string;
  tokenDigest: string;
  proof: string;
}

interface PairingState {
  publicKey: string;
  privateKey: string;
  paired: { publicKey: string; tokenDigest: string } | null;
  asks: boolean;
}

interface Question {
  answer: Promise<boolean>;
  close(): void;
}

interface Ref {
  libraryId: number;
  key: string;
}

interface ObjectsInput {
  items?: (Ref | { id: number })[];
  collections?: (Ref | { id: number })[];
  family?: boolean;
  referrers?: boolean;
  digests?: boolean;
}

interface SearchInput {
  libraryId: number;
  text?: string;
  fulltext?: string;
  tags?: string[];
  anyTag?: string[];
  collection?: string;
  itemType?: string;
  missing?: string[];
  field?: { name: string; contains: string };
  trashed?: boolean | "any";
  children?: boolean;
  sort?: { by: "dateAdded" | "dateModified" | "relevance"; descending?: boolean };
  offset?: number;
  limit?: number;
  objects?: boolean;
}

interface Plan {
  id: string;
  bridge: string;
  library: { key: string; folder: string };
  issuedAt: number;
  title: string;
  objects: PlanEntry[];
}

/** A library's entry has no key. */
interface PlanEntry extends Ref {
  kind: "item" | "collection" | "library";
  create?: boolean;
  expect?: Data;
  set?: Data;
  file?: { path: string; sha256: string };
}

/** An entry on its way through a transaction. */
interface Target extends PlanEntry {
  index: number;
  expect: Data;
  set: Data;
  item?: Item;
  collection?: Collection;
  before: Data;
  /** An item's data once it is saved. */
  after?: Data;
}

type Outcome =
  | { outcome: "committed" | "denied" }
  | { outcome: "stale"; objects: number[] }
  | { outcome: "failed"; object: number | null; message: string }
  | { outcome: "refused"; reason: "expired" | "other_library" | "spent" };

/** What Zotero makes a citation engine with. */
interface Recipe {
  settings: object;
  inputs: unknown[];
  extensions: object;
}

interface EngineJob {
  /** Only the first job has one. */
  recipe?: Recipe;
  locales: Map<string, string | false>;
  records: { id: number }[];
}

/** A piece of a query, and its parameters. */
type Clause = [string, ...unknown[]];
