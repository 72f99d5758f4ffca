// What each request takes. A shape throws a refusal that names the first thing wrong.

const { Refusal } = require("../base/errors.js");

const MAX_OBJECTS = 10_000;
const MAX_IDENTIFIERS = 50;

/** @typedef {(value: any, path: string) => void} Shape */

/** @type {(wanted: string, test: (value: any) => boolean) => Shape} */
const is = (wanted, test) => (value, path) => {
  if (!test(value)) throw new Refusal("bad_request", `${path} must be ${wanted}.`);
};

/** @type {(wanted: string, pattern: RegExp) => Shape} */
const matches = (wanted, pattern) =>
  is(wanted, (value) => typeof value === "string" && pattern.test(value));

/** @type {(...choices: unknown[]) => Shape} */
const oneOf = (...choices) =>
  is(`one of ${JSON.stringify(choices)}`, (value) => choices.includes(value));

/** @type {(least: number) => Shape} */
const from = (least) =>
  is(`a whole number from ${least}`, (value) => Number.isSafeInteger(value) && value >= least);

const text = is("text", (value) => typeof value === "string");
const flag = oneOf(true, false);
const map = is("an object", (value) => Object(value) === value && !Array.isArray(value));
const hex32 = matches("32 bytes in lower-case hex", /^[0-9a-f]{64}$/);
const planId = matches("1 to 200 printable ASCII characters", /^[ -~]{1,200}$/);

/** @type {(count: number, most: number, path: string) => void} */
function limit(count, most, path) {
  if (count > most)
    throw new Refusal("too_large", `${path} has ${count} entries, of ${most} allowed.`);
}

/** @type {(member: Shape, most?: number) => Shape} */
const list =
  (member, most = MAX_OBJECTS) =>
  (value, path) => {
    is("a list", Array.isArray)(value, path);
    limit(value.length, most, path);
    for (const [index, part] of value.entries()) member(part, `${path}[${index}]`);
  };

/** @type {(required: Record<string, Shape>, optional?: Record<string, Shape>) => Shape} */
const record =
  (required, optional = {}) =>
  (value, path) => {
    map(value, path);
    for (const name in required) required[name](value[name], `${path}.${name}`);
    for (const name in value) {
      if (Object.hasOwn(required, name)) continue;
      if (!Object.hasOwn(optional, name)) {
        throw new Refusal("bad_request", `${path} has the unknown key “${name}”.`);
      }
      if (value[name] === null) delete value[name];
      else optional[name](value[name], `${path}.${name}`);
    }
  };

const libraryId = from(0);
const ref = record({ libraryId, key: text });
const byId = record({ id: from(0) });
/** @type {Shape} */
const refOrId = (value, path) => (value?.id === undefined ? ref : byId)(value, path);

const values = { expect: map, set: map };
const libraryEntry = record({ kind: text, libraryId }, values);
const objectEntry = record(
  { kind: oneOf("item", "collection", "library"), libraryId, key: text },
  { ...values, create: flag, file: record({ path: text, sha256: hex32 }) },
);

/** @type {Shape} */
function entries(value, path) {
  list((entry, at) => (entry?.kind === "library" ? libraryEntry : objectEntry)(entry, at))(
    value,
    path,
  );
  const seen = new Set();
  for (const [index, { kind, libraryId, key }] of value.entries()) {
    if (seen.add(`${kind} ${libraryId} ${key}`).size === index) {
      throw new Refusal("bad_request", `${path}[${index}] is a second entry for its object.`);
    }
  }
}

const conditions = record(
  { libraryId },
  {
    text,
    fulltext: text,
    tags: list(text),
    anyTag: list(text),
    collection: text,
    itemType: text,
    missing: list(text),
    field: record({ name: text, contains: text }),
    trashed: oneOf(false, true, "any"),
    children: flag,
    sort: record({ by: oneOf("dateAdded", "dateModified", "relevance") }, { descending: flag }),
    offset: from(0),
    limit: from(0),
    objects: flag,
  },
);

/** @type {Record<string, Shape>} */
const SHAPES = {
  hello: record({ nonce: matches("at most 256 bytes in lower-case hex", /^[0-9a-f]{1,512}$/) }),
  offer: record({ publicKey: hex32, tokenDigest: hex32, proof: hex32 }),
  unpair: record({}),
  schema: record({}),
  view: record({}),
  show: (value, path) =>
    record(value?.collection ? { collection: ref } : { items: list(ref) })(value, path),
  objects(value, path) {
    const refs = list(refOrId);
    const switches = { family: flag, referrers: flag, digests: flag };
    record({}, { items: refs, collections: refs, ...switches })(value, path);
    limit((value.items?.length ?? 0) + (value.collections?.length ?? 0), MAX_OBJECTS, path);
  },
  collections: record({ libraryId }),
  tags: record({ libraryId }),
  search(value, path) {
    conditions(value, path);
    if (value.objects && !(value.limit <= MAX_OBJECTS)) {
      throw new Refusal("too_large", `${path}.objects needs a limit of ${MAX_OBJECTS} at most.`);
    }
  },
  duplicates: record({ libraryId }),
  text: record({ item: ref }, { pages: list(from(1)) }),
  cite: record({ items: list(ref), format: text }),
  file: record({ item: ref }),
  parse: record({ text }),
  lookup: record({ identifiers: list(text, MAX_IDENTIFIERS) }),
  apply: record({
    id: planId,
    bridge: text,
    library: record({ key: text, folder: text }),
    issuedAt: from(0),
    title: text,
    objects: entries,
  }),
  outcome: record({ id: planId }),
};

module.exports = { SHAPES };
