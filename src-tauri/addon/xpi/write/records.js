// What became of each plan, in Zotero's `settings` table, so that it commits with the plan. A plan
// is recorded as spent before it starts. Every call needs an open transaction.

const SETTING = "carrelBridge";

/** @type {(id: string) => Promise<"spent" | "committed" | false>} */
function recordOf(id) {
  const sql = "SELECT value FROM settings WHERE setting=? AND key=?";
  return Zotero.DB.valueQueryAsync(sql, [SETTING, id]);
}

/** @type {(id: string, state: "spent" | "committed") => Promise<unknown>} */
function record(id, state) {
  const sql = "REPLACE INTO settings (setting, key, value) VALUES (?, ?, ?)";
  return Zotero.DB.queryAsync(sql, [SETTING, id, state]);
}

module.exports = { record, recordOf };
