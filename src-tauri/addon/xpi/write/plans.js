// Admits a signed plan at most once, and says afterwards what became of it.

const { identity } = require("../base/library.js");
const { writing } = require("../base/turns.js");
const { record, recordOf } = require("./records.js");
const { transact } = require("./transaction.js");

const FRESH_MS = 5 * 60_000;
/** Another plan may hold the database for minutes. */
const PATIENT = { waitTimeout: 10 * 60_000 };

/** @typedef {{ question?: Question, revoked?: boolean, done?: Promise<unknown> }} Attempt */

class Plans {
  /** @type {Map<string, Attempt>} */
  #running = new Map();
  #stopped = false;

  /**
   * @param {import("../wire/pairing.js").Pairing} pairing
   * @param {(plan: Plan) => Question} ask
   */
  constructor(pairing, ask) {
    this.pairing = pairing;
    this.ask = ask;
  }

  /** @type {(plan: Plan) => Promise<Outcome>} */
  async apply(plan) {
    const objection = this.#objection(plan);
    if (this.#running.has(plan.id)) return { outcome: "refused", reason: objection ?? "spent" };
    /** @type {Attempt} */
    const attempt = {};
    try {
      // The database's turn decides between this attempt, a replay and a revocation.
      const isFirst = await Zotero.DB.executeTransaction(async () => {
        if (await recordOf(plan.id)) return false;
        await record(plan.id, "spent");
        if (!objection) this.#running.set(plan.id, attempt);
        return true;
      }, PATIENT);
      if (objection || !isFirst) return { outcome: "refused", reason: objection ?? "spent" };
      return await (attempt.done = this.#run(plan, attempt));
    } finally {
      if (this.#running.get(plan.id) === attempt) this.#running.delete(plan.id);
    }
  }

  /** @param {string} id */
  async outcome(id) {
    const attempt = this.#running.get(id);
    if (attempt?.question) {
      attempt.revoked = true;
      attempt.question.close();
    }
    if (attempt) return { outcome: attempt.revoked ? "revoked" : "running" };
    const outcome = await Zotero.DB.executeTransaction(async () => {
      if (this.#running.has(id)) return "running";
      const state = await recordOf(id);
      if (!state) await record(id, "spent");
      return state === "committed" ? state : "revoked";
    }, PATIENT);
    return { outcome };
  }

  /** Starts no more plans, and waits for those that are under way. */
  async stop() {
    this.#stopped = true;
    await Promise.allSettled([...this.#running.values()].map(({ done }) => done));
  }

  /** @param {Plan} plan */
  #objection({ issuedAt, bridge, library }) {
    if (Math.abs(Date.now() - issuedAt) > FRESH_MS) return "expired";
    const { key, folder } = identity();
    const isOurs = library.key === key && library.folder === folder;
    return isOurs && bridge === this.pairing.state.publicKey ? undefined : "other_library";
  }

  /** @type {(plan: Plan, attempt: Attempt) => Promise<Outcome>} */
  async #run(plan, attempt) {
    if (this.#stopped) return { outcome: "failed", object: null, message: "Zotero is closing." };
    const { asks, paired } = this.pairing.state;
    if (asks) {
      attempt.question = this.ask(plan);
      const agreed = await attempt.question.answer;
      attempt.question = undefined;
      const stillPaired = this.pairing.state.paired === paired;
      if (!agreed || attempt.revoked || !stillPaired) return { outcome: "denied" };
    }
    return writing(() => transact(plan));
  }
}

module.exports = { Plans };
