// Who gets in, and that a plan runs at most once.

import assert from "node:assert/strict";
import { createPublicKey, verify } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import test from "node:test";

import { Announcement } from "../../xpi/wire/announcement.js";
import { COMMITTED, carrel, item, paired } from "./desk.mjs";

const retitle = [item("ARTICLE2", { title: "New" })];
const refused = (reason) => ({ outcome: "refused", reason });

test("hello proves the announced key, for this nonce and port", async (t) => {
  const world = await paired(t);
  const { signature } = await world.call("hello", { nonce: "00ff" }, { authorization: "" });
  const x = Buffer.from(world.pairing.state.publicKey, "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const message = Buffer.from("carrel-bridge hello\n00ff\n4000");
  assert.ok(verify(null, message, key, Buffer.from(signature, "hex")));
});

test("an offer pairs only by its code, however that is typed, and replaces the last", async (t) => {
  const world = await paired(t);
  const other = carrel(world.pairing.state.publicKey, "2345WXYZ");
  const asOther = () =>
    world.call("tags", { libraryId: 1 }, { authorization: `Bearer ${other.token}` });
  await world.call("offer", other.offer);
  for (const code of ["", "2345-WXYY", "ABCD-EFGH"]) assert.ok(!(await world.pairing.pair(code)));
  await assert.rejects(asOther(), { code: "unauthorized" });
  assert.ok(await world.pairing.pair(" ２３４５ーwxyz"));
  await world.restart();
  await asOther();
  await assert.rejects(world.apply(retitle), { code: "unauthorized" });
});

test("a code stays spent, though its offer arrives again after it was typed", async (t) => {
  const world = await paired(t);
  await world.call("offer", world.carrel.offer);
  await world.pairing.unpair();
  assert.ok(!(await world.pairing.pair("ABCD-EFGH")));
});

test("only the latest sixteen offers are kept", async (t) => {
  const { pairing } = await paired(t);
  for (let n = 0; n <= 16; n++) pairing.offer(carrel(pairing.state.publicKey, `CODE${n}`).offer);
  assert.deepEqual([await pairing.pair("CODE0"), await pairing.pair("CODE1")], [false, true]);
});

test("a request that is foreign, unsigned or malformed writes nothing", async (t) => {
  const world = await paired(t);
  const before = world.state();
  const plan = world.plan(retitle);
  const many = Array.from({ length: 10_001 }, (_, n) => item(`K${n}`));
  for (const [code, input, headers] of [
    ["bad_request", plan, { origin: "null" }],
    ["bad_request", plan, { host: "example.invalid:4000" }],
    ["unauthorized", plan, { authorization: "Bearer other" }],
    ["bad_signature", plan, { "x-carrel-signature": "" }],
    ["bad_signature", plan, { "x-carrel-signature": world.carrel.signature("{}") }],
    [
      "bad_signature",
      plan,
      { "x-carrel-signature": carrel("", "X").signature(JSON.stringify(plan)) },
    ],
    ["bad_request", { ...plan, code: "run()" }],
    ["bad_request", world.plan([...retitle, ...retitle])],
    ["too_large", world.plan(many)],
  ]) {
    await assert.rejects(world.call("apply", input, headers), { code });
  }
  await world.call("unpair");
  await assert.rejects(world.call("apply", plan), { code: "unauthorized" });
  assert.deepEqual(world.state(), before);
});

test("a plan must be recent, and made for this add-on and this library", async (t) => {
  const world = await paired(t);
  const before = world.state();
  for (const [reason, more] of [
    ["expired", { issuedAt: Date.now() - 310_000 }],
    ["expired", { issuedAt: Date.now() + 400_000 }],
    ["other_library", { bridge: "00" }],
    ["other_library", { library: { key: "LOCALKEY", folder: "/a/copy" } }],
    ["other_library", { library: { key: "OTHERKEY", folder: world.folder } }],
  ]) {
    assert.deepEqual(await world.apply(retitle, more), refused(reason));
  }
  assert.deepEqual(world.state(), before);
});

test("an id is spent by its first attempt or by asking, also across a restart", async (t) => {
  const world = await paired(t);
  const twice = await Promise.all([0, 1].map(() => world.apply(retitle, { id: "ran" })));
  assert.deepEqual(new Set(twice), new Set([COMMITTED, refused("spent")]));
  await world.apply([item("MISSING2")], { id: "stale" });
  await world.call("outcome", { id: "asked" });
  await world.restart();
  for (const [id, outcome] of Object.entries({
    ran: "committed",
    stale: "revoked",
    asked: "revoked",
  })) {
    assert.deepEqual(await world.apply(retitle, { id }), refused("spent"));
    assert.deepEqual(await world.call("outcome", { id }), { outcome });
  }
});

test("a plan that is writing cannot be revoked, and no read sees it half done", async (t) => {
  const world = await paired(t);
  let outcome, read;
  world.get("ARTICLE2").whileSaving = async () => {
    read = world.call("objects", { items: [{ libraryId: 1, key: "ARTICLE2" }] });
    outcome = await world.call("outcome", { id: "one" });
  };
  await world.apply([...retitle, item("ARTICLE3", { nothing: "x" })], { id: "one" });
  assert.deepEqual(outcome, { outcome: "running" });
  assert.equal((await read).items[0].data.title, "Old");
});

test("Zotero's own question can be refused, revoked or agreed to", async (t) => {
  const world = await paired(t);
  await world.pairing.setAsks(true);
  world.ask = () => ({ answer: Promise.resolve(false) });
  assert.deepEqual(await world.apply(retitle), { outcome: "denied" });

  let revoked;
  world.ask = ({ id }) => {
    revoked = world.call("outcome", { id });
    const question = {};
    // The researcher agrees in the same instant.
    question.answer = new Promise((settle) => (question.close = () => settle(true)));
    return question;
  };
  assert.deepEqual(await world.apply(retitle), { outcome: "denied" });
  assert.deepEqual([await revoked, world.db.rows.ARTICLE2.title], [{ outcome: "revoked" }, "Old"]);

  world.ask = () => ({ answer: Promise.resolve(true) });
  assert.deepEqual(await world.apply(retitle), COMMITTED);
});

test("the announcement is private, holds no secret, and is withdrawn only by its owner", async (t) => {
  const { pairing, carrel, folder } = await paired(t);
  const announcement = new Announcement("1.2.3", pairing);
  const read = async () => JSON.parse(await readFile(announcement.path, "utf8"));
  await announcement.write(4000);
  await new Announcement("1.2.3", { state: { publicKey: "other" } }).withdraw(true);
  assert.deepEqual(await read(), {
    protocol: 1,
    addonVersion: "1.2.3",
    zoteroVersion: "10.0",
    port: 4000,
    publicKey: pairing.state.publicKey,
    library: { key: "LOCALKEY", folder },
    pairedWith: carrel.offer.publicKey,
    asks: false,
  });
  assert.equal((await stat(announcement.path)).mode & 0o777, 0o600);
  await announcement.withdraw(false);
  assert.equal((await read()).port, null);
  await announcement.withdraw(true);
  await assert.rejects(read(), { code: "ENOENT" });
});
