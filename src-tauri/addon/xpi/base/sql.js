// Pieces of queries on Zotero's tables. To go through a whole library, they are many times faster
// than its objects are.

const CHILD_TABLES = ["itemNotes", "itemAttachments", "itemAnnotations"];

/** @type {(part: (table: string) => string, glue: string) => string} */
const eachChildTable = (part, glue) => CHILD_TABLES.map(part).join(glue);

/** The ids of what is in the trash, or hangs on something that is. */
const TRASHED = `WITH RECURSIVE trashed(id) AS (SELECT itemID FROM deletedItems UNION
  ${eachChildTable((table) => `SELECT itemID FROM trashed JOIN ${table} ON parentItemID=id`, " UNION ")})
  SELECT id FROM trashed`;

/** The ids of what has a parent. */
const CHILDREN = eachChildTable(
  (table) => `SELECT itemID FROM ${table} WHERE parentItemID IS NOT NULL`,
  " UNION ALL ",
);

/** The members of a parameter that is a list in JSON. */
const LISTED = "SELECT value FROM json_each(?)";

/**
 * The top-level items of those that a query selects as `id`. No item is more than two levels down.
 * @param {string} query
 */
function topLevel(query) {
  const parent = (/** @type {string} */ table) =>
    `(SELECT parentItemID FROM ${table} WHERE itemID=below.id)`;
  const up = (/** @type {string} */ below) =>
    `SELECT coalesce(${eachChildTable(parent, ", ")}, below.id) AS id FROM (${below}) below`;
  return up(up(query));
}

/**
 * The one value that a query selects, as JSON. That crosses from the database's thread many times
 * faster than rows do.
 * @type {(sql: string, parameters: unknown[]) => Promise<any>}
 */
async function selectJson(sql, parameters) {
  // Zotero would keep every different statement for good.
  return JSON.parse(await Zotero.DB.valueQueryAsync(sql, parameters, { noCache: true }));
}

module.exports = { CHILDREN, LISTED, TRASHED, selectJson, topLevel };
