// Checks a plan's signature and age, and decodes it. `src/plan.rs` writes the same format.

const MINUTE = 60_000;
/** Long enough for a prompt left open over lunch. Old values are compared whatever the delay. */
const PLAN_LIFE = 60 * MINUTE;
const CLOCK_SLACK = 5 * MINUTE;

/**
 * @param {string} folder
 * @param {HookArguments["request"]["parameter"]} parameters
 * @returns {Promise<Plan>}
 */
export async function openPlan(folder, { plan = "", signature = "" } = {}) {
  if (!(await isSigned(folder, plan, signature))) {
    throw new Error("This plan was not signed by Carrel, so nothing was changed.");
  }
  const { id, version, signedAt, rows } = JSON.parse(plan);
  return { id, version, signedAt, rows: rows.map(decodeRow) };
}

/**
 * Why a signed plan must not run, if there is a reason.
 * @param {Plan} plan
 * @param {string} version That of the package Zotero has loaded.
 */
export function objectionTo(plan, version) {
  if (plan.version !== version) {
    return "Zotero has another version of carrel-apply loaded. Update it and restart Zotero.";
  }
  const age = Date.now() - plan.signedAt;
  if (age > PLAN_LIFE) return "Zotero's prompt stayed open for over an hour. Apply again.";
  if (age < -CLOCK_SLACK)
    return "The clock was set back after these changes were sent. Apply again.";
  return null;
}

/** @type {(folder: string, text: string, signature: string) => Promise<boolean>} */
async function isSigned(folder, text, signature) {
  if (!/^[0-9a-f]{64}$/.test(signature)) return false;
  const secret = await IOUtils.read(PathUtils.join(folder, "key"));
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secret, hmac, false, ["verify"]);
  const bytes = Uint8Array.from(signature.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return crypto.subtle.verify(hmac, key, bytes, new TextEncoder().encode(text));
}

/** @type {(row: WireRow, index: number) => Row} */
function decodeRow([libraryID, key, kind, name, value, expected, whole], index) {
  return { index, libraryID, key, kind, name, value, expected, whole };
}
