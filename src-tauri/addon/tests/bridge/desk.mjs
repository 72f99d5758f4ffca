// The add-on in a stand-in Zotero, with a Carrel paired to it.

import { createHmac, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";

import { answer } from "../../xpi/requests.js";
import { Pairing } from "../../xpi/wire/pairing.js";
import { told } from "../../xpi/write/aftermath.js";
import { Plans } from "../../xpi/write/plans.js";
import { fakeGecko, sha256 } from "./gecko.mjs";
import { fakeZotero } from "./zotero.mjs";

const article = (title, more) => ({ itemType: "journalArticle", title, ...more });
const ROWS = {
  PARENT22: { name: "Parent" },
  CHILD222: { name: "Child", parent: "PARENT22" },
  ARTICLE2: article("Old", { publicationTitle: "Fens", tags: [{ tag: "peat", type: 1 }] }),
  ARTICLE3: article("Another", { collections: ["CHILD222"] }),
  NOTE2222: { itemType: "note", note: "<p>Old</p>", parent: "ARTICLE3" },
  ALONE222: { itemType: "note", note: "<p>Alone</p>", collections: ["PARENT22"] },
  GROUPED2: article("Grouped", { libraryID: 2 }),
  READONLY: article("Locked", { libraryID: 3 }),
};

export const item = (key, set, expect) => ({ kind: "item", libraryId: 1, key, set, expect });
export const collection = (key, set) => ({ ...item(key, set), kind: "collection" });
export const created = (entry) => ({ ...entry, create: true });
export const COMMITTED = { outcome: "committed" };

export function carrel(addonKey, code) {
  const keys = generateKeyPairSync("ed25519");
  const raw = Buffer.from(keys.publicKey.export({ format: "jwk" }).x, "base64url");
  const [publicKey, token] = [raw.toString("hex"), randomUUID()];
  const tokenDigest = sha256(token);
  const message = `carrel-bridge offer\n${addonKey}\n${publicKey}\n${tokenDigest}`;
  const proof = createHmac("sha256", code).update(message).digest("hex");
  const signature = (body) =>
    sign(null, Buffer.from(`carrel-bridge plan\n${body}`), keys.privateKey).toString("hex");
  return { token, signature, offer: { publicKey, tokenDigest, proof } };
}

export async function paired(t) {
  const folder = await mkdtemp(`${tmpdir()}/carrel-bridge-`);
  await mkdir(`${folder}/tmp`);
  t.after(() => rm(folder, { recursive: true }));
  const world = Object.assign(fakeZotero(ROWS, folder), { folder });
  Object.assign(globalThis, fakeGecko(folder), { Zotero: world.Zotero });

  world.restart = async () => {
    world.pairing = await Pairing.load();
    world.plans = new Plans(world.pairing, (plan) => world.ask(plan));
  };
  await world.restart();
  world.carrel = carrel(world.pairing.state.publicKey, "ABCDEFGH");
  world.pairing.offer(world.carrel.offer);
  await world.pairing.pair("ABCD-EFGH");

  world.call = async (name, input = {}, headers = {}) => {
    const body = JSON.stringify(input);
    const usual = {
      host: "127.0.0.1:4000",
      authorization: `Bearer ${world.carrel.token}`,
      "x-carrel-signature": world.carrel.signature(body),
    };
    const result = await answer(
      { pairing: world.pairing, plans: world.plans, port: 4000 },
      {
        method: "POST",
        path: `/carrel/v1/${name}`,
        headers: new Map(Object.entries({ ...usual, ...headers })),
        body: Buffer.from(body),
      },
    );
    await told();
    return JSON.parse(JSON.stringify(result));
  };
  world.plan = (objects, more) => ({
    id: randomUUID(),
    bridge: world.pairing.state.publicKey,
    library: { key: "LOCALKEY", folder },
    issuedAt: Date.now(),
    title: "A plan",
    objects,
    ...more,
  });
  world.apply = (objects, more) => world.call("apply", world.plan(objects, more));
  world.get = (key) => world.memory.get(key);
  /** All that Zotero holds, on disk and in memory, apart from the records of plans. */
  world.state = () =>
    structuredClone({
      db: { ...world.db, settings: null },
      cache: world.cache,
      memory: [...world.memory.values()].map(({ row, members, _changed }) => [
        row,
        members,
        _changed,
      ]),
    });
  return world;
}
