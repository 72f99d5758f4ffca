// When two values of a property are the same.

/** The properties whose order means nothing. */
const SETS = ["tags", "collections", "relations", "children", "members"];

/** @param {unknown} value */
function isEmpty(value) {
  return !value || (typeof value === "object" && !Object.keys(value).length);
}

/** @type {(value: unknown) => unknown} */
function canonical(value) {
  if (isEmpty(value)) return null;
  if (Array.isArray(value)) return value.map(canonical);
  if (typeof value !== "object") return value;
  const entries = Object.entries(Object(value)).filter(([, part]) => !isEmpty(part));
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([name, part]) => [name, canonical(part)]));
}

/** @type {(relations: Data["relations"]) => [string, string][]} */
function pairsOf(relations) {
  return Object.entries(relations || {}).flatMap(([predicate, objects]) =>
    [objects || []].flat().map((object) => /** @type {[string, string]} */ ([predicate, object])),
  );
}

/** @type {(name: string, value: any) => Set<string>} */
function membersOf(name, value) {
  const members = name === "relations" ? pairsOf(value) : isEmpty(value) ? [] : [value].flat();
  return new Set(members.map((member) => JSON.stringify(canonical(member))));
}

/** @type {(name: string, a: unknown, b: unknown) => boolean} */
function same(name, a, b) {
  if (!SETS.includes(name)) return JSON.stringify(canonical(a)) === JSON.stringify(canonical(b));
  const [left, right] = [membersOf(name, a), membersOf(name, b)];
  return left.size === right.size && [...left].every((member) => right.has(member));
}

/**
 * The edit that led from `from` to `to`, as values to set on `base`.
 * @type {(from: Data, to: Data, base: Data) => Data}
 */
function rebase(from, to, base) {
  /** @type {Data} */
  const edit = {};
  for (const name of Object.keys({ ...from, ...to })) {
    if (same(name, from[name], to[name])) continue;
    if (!SETS.includes(name)) {
      edit[name] = to[name];
      continue;
    }
    const [was, is, kept] = [from, to, base].map((data) => membersOf(name, data[name]));
    for (const member of was) if (!is.has(member)) kept.delete(member);
    for (const member of is) if (!was.has(member)) kept.add(member);
    const members = [...kept].map((member) => JSON.parse(member));
    edit[name] = name === "relations" ? relationsOf(members) : members;
  }
  return edit;
}

/** @param {[string, string][]} pairs */
function relationsOf(pairs) {
  /** @type {Record<string, string[]>} */
  const relations = {};
  for (const [predicate, object] of pairs) (relations[predicate] ??= []).push(object);
  return relations;
}

module.exports = { isEmpty, pairsOf, rebase, same };
