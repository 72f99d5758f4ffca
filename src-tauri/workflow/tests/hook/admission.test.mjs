// Which plans run at all.

import assert from "node:assert/strict";
import { readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { installed, row } from "./plugin.mjs";

const rows = [row("ARTICLE2", "tag", "soil", "soil")];
const MINUTE = 60_000;

test("a plan without Carrel's signature changes nothing and uses up no id", async (t) => {
  const world = await installed(t);
  const before = world.state();
  const { plan, signature } = world.sign(rows);
  const foreign = (await installed(t)).sign(rows);
  const altered = { plan: plan.replace("soil", "sand"), signature };
  for (const parameter of [undefined, { plan }, { plan, signature: "zz" }, altered, foreign]) {
    await assert.rejects(world.submit(parameter), /not signed/);
  }
  assert.deepEqual(world.state(), before);
  assert.deepEqual(await readdir(world.runs), []);
});

test("a plan runs once, however it is repeated", async (t) => {
  const world = await installed(t);
  const parameter = world.sign(rows);
  const race = await Promise.allSettled([world.submit(parameter), world.submit(parameter)]);
  assert.deepEqual(race.map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  await world.apply([row("ARTICLE2", "tag", "soil", "")]);
  const before = world.state();
  await assert.rejects(world.submit(parameter), /has run before/);
  assert.deepEqual(world.state(), before);
});

test("a revoked plan never runs", async (t) => {
  const world = await installed(t);
  const before = world.state();
  await writeFile(join(world.runs, "one.claim"), "revoked");
  await assert.rejects(world.apply(rows, { id: "one" }), /revoked/);
  assert.deepEqual(world.state(), before);
});

test("a plan from another time or version fails with its reason", async (t) => {
  const world = await installed(t);
  const before = world.state();
  for (const [overrides, reason] of [
    [{ signedAt: Date.now() - 61 * MINUTE }, /over an hour/],
    [{ signedAt: Date.now() + 10 * MINUTE }, /clock/],
    [{ version: "0.0.1" }, /another version/],
  ]) {
    assert.match((await world.apply(rows, overrides)).failed.message, reason);
  }
  assert.deepEqual(world.state(), before);
  assert.ok((await world.apply(rows, { signedAt: Date.now() - 50 * MINUTE })).committed);
});

test("a plugin that gives no Zotero object gets a failed receipt", async (t) => {
  const world = await installed(t);
  world.zotero = undefined;
  assert.match((await world.apply(rows)).failed.message, /no transactions/);
});

test("a receipt is private, and holds only text that Rust can read", async (t) => {
  const world = await installed(t);
  world.item("ARTICLE3").values.title = "🌱\ud83c";
  const { stale } = await world.apply([row("ARTICLE3", "field", "title", "New", "")], {
    id: "one",
  });
  assert.deepEqual(stale, [[0, "🌱\ufffd"]]);
  assert.deepEqual((await readdir(world.runs)).sort(), ["one.claim", "one.json"]);
  assert.equal((await stat(join(world.runs, "one.json"))).mode & 0o777, 0o600);
});
