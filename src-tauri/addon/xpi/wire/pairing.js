// The add-on's own key, and the one Carrel that it trusts. Both are kept in Zotero's profile.

const { fromHex, join, toHex, utf8 } = require("../base/bytes.js");
const { writePrivate } = require("./private-file.js");

const MAX_OFFERS = 16;
const ED25519 = "Ed25519";

function statePath() {
  return PathUtils.join(PathUtils.profileDir, "carrel-bridge.json");
}

/** @returns {Promise<PairingState>} */
async function freshState() {
  const keys = /** @type {CryptoKeyPair} */ (
    await crypto.subtle.generateKey(ED25519, true, ["sign", "verify"])
  );
  return {
    publicKey: toHex(await crypto.subtle.exportKey("raw", keys.publicKey)),
    privateKey: toHex(await crypto.subtle.exportKey("pkcs8", keys.privateKey)),
    paired: null,
    asks: false,
  };
}

class Pairing {
  /** @type {Map<string, Offer>} */
  offers = new Map();
  onChange = async () => {};
  #saved = Promise.resolve();
  #key;

  /**
   * @param {PairingState} state
   * @param {CryptoKey} key
   * @param {boolean} isNew
   */
  constructor(state, key, isNew) {
    this.state = state;
    this.#key = key;
    this.isNew = isNew;
  }

  /** Starts afresh, unpaired, if the file is missing or damaged. */
  static async load() {
    /** @type {(state: PairingState, isNew: boolean) => Promise<Pairing>} */
    const open = async (state, isNew) => {
      const secret = fromHex(state.privateKey);
      const key = await crypto.subtle.importKey("pkcs8", secret, ED25519, false, ["sign"]);
      return new Pairing(state, key, isNew);
    };
    try {
      return await open(await IOUtils.readJSON(statePath()), false);
    } catch {
      const state = await freshState();
      await writePrivate(statePath(), state);
      return open(state, true);
    }
  }

  /** @type {(nonce: string, port: number) => Promise<string>} */
  async prove(nonce, port) {
    const message = utf8(`carrel-bridge hello\n${nonce}\n${port}`);
    return toHex(await crypto.subtle.sign(ED25519, this.#key, message));
  }

  /** @param {Offer} offer */
  offer(offer) {
    // One that was on its way while the code was typed would make that code good again.
    if (offer.publicKey === this.state.paired?.publicKey) return;
    this.offers.delete(offer.publicKey);
    this.offers.set(offer.publicKey, offer);
    if (this.offers.size > MAX_OFFERS) this.offers.delete([...this.offers.keys()][0]);
  }

  /**
   * Pairs with the offer that was made with this code, and says whether there was one.
   * @param {string} typed
   */
  async pair(typed) {
    const upper = typed.normalize("NFKC").toUpperCase();
    const code = utf8(upper.replace(/[^A-Z0-9]/g, ""));
    if (!code.length) return false;
    const hmac = { name: "HMAC", hash: "SHA-256" };
    const key = await crypto.subtle.importKey("raw", code, hmac, false, ["verify"]);
    for (const { publicKey, tokenDigest, proof } of [...this.offers.values()]) {
      const message = `carrel-bridge offer\n${this.state.publicKey}\n${publicKey}\n${tokenDigest}`;
      if (await crypto.subtle.verify(hmac, key, fromHex(proof), utf8(message))) {
        await this.#change({ paired: { publicKey, tokenDigest } });
        this.offers.delete(publicKey);
        return true;
      }
    }
    return false;
  }

  unpair() {
    return this.#change({ paired: null });
  }

  /** @param {boolean} asks */
  setAsks(asks) {
    return this.#change({ asks });
  }

  /** @param {string} [authorization] */
  async admits(authorization = "") {
    const token = /^Bearer (.+)$/i.exec(authorization)?.[1];
    if (!token) return false;
    const digest = toHex(await crypto.subtle.digest("SHA-256", utf8(token)));
    return digest === this.state.paired?.tokenDigest;
  }

  /** @type {(plan: Bytes, signature?: string) => Promise<boolean>} */
  async signed(plan, signature = "") {
    if (!this.state.paired || !/^[0-9a-f]{128}$/.test(signature)) return false;
    const raw = fromHex(this.state.paired.publicKey);
    const key = await crypto.subtle.importKey("raw", raw, ED25519, false, ["verify"]);
    const message = join(utf8("carrel-bridge plan\n"), plan);
    return crypto.subtle.verify(ED25519, key, fromHex(signature), message);
  }

  /** @param {Partial<PairingState>} change */
  #change(change) {
    const done = this.#saved.then(async () => {
      const state = { ...this.state, ...change };
      await writePrivate(statePath(), state);
      this.state = state;
      await this.onChange();
    });
    this.#saved = done.catch(() => {});
    return done;
  }
}

/** Removing the add-on removes its key and its pairing. */
function forget() {
  return IOUtils.remove(statePath(), { ignoreAbsent: true });
}

module.exports = { Pairing, forget };
