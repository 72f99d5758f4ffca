// What a run does to the library, and what its receipt says.

import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import test from "node:test";

import { contract, installed, row } from "./plugin.mjs";

const retitle = row("ARTICLE2", "field", "title", "New", "Old title");
const tagOther = row("ARTICLE3", "tag", "new", "new", "");
const diskFull = () => Promise.reject(new Error("disk full"));

function editVolume(item) {
  item.setField("volume", "7");
  item.saveTx();
}

test("every kind of row commits, and observers hear of it once", async (t) => {
  const world = await installed(t);
  assert.deepEqual(await world.apply(contract.rows), { committed: contract.committed });
  assert.deepEqual(world.db.items[2], { title: "Another", "tag:soil": 1 });
  assert.equal(world.notices, 1);
});

test("rows already at their value are neither stale nor written", async (t) => {
  const world = await installed(t);
  await world.apply(contract.rows);
  const before = world.state();
  const { committed } = await world.apply([
    ...contract.rows,
    row("ARTICLE2", "field", "title", ' 苔藓\n"moss" ', "Old title"),
    row("ARTICLE3", "tag", "soil", "soil", ""),
    [2, "GROUPED2", "newNote", "", '<div class="zotero-note znv1"><p>New</p></div>', "", true],
  ]);
  assert.deepEqual(
    committed.filter(({ changed }) => changed),
    [],
  );
  assert.equal(committed.at(-1).created, "CREATED7");
  assert.deepEqual(world.state(), before);
});

test("the same new note twice in a plan is made once", async (t) => {
  const world = await installed(t);
  const note = row("ARTICLE3", "newNote", "", "<p>Twice</p>", "");
  const { committed } = await world.apply([note, note]);
  assert.deepEqual(
    committed.map(({ changed, created }) => [changed, created]),
    [
      [true, "CREATED7"],
      [false, "CREATED7"],
    ],
  );
});

test("one stale row stops them all", async (t) => {
  const world = await installed(t);
  const before = world.state();
  for (const [expected, whole] of [
    ["Old", true],
    ["title", false],
  ]) {
    const receipt = await world.apply([tagOther, [...retitle.slice(0, 5), expected, whole]]);
    assert.deepEqual(receipt, { stale: contract.stale });
  }
  assert.deepEqual(world.state(), before);
});

test("a row that cannot apply is named before anything is touched", async (t) => {
  const world = await installed(t);
  const before = world.state();
  world.item("ARTICLE2").whileSaving = diskFull;
  const readOnly = [3, "READONLY", "tag", "a", "a", "", true];
  assert.deepEqual(await world.apply([retitle, readOnly]), { failed: contract.failed });
  for (const [bad, reason] of [
    [readOnly.with(0, 9), /no library 9/],
    [row("GROUPED2", "tag", "a", "a"), /no item GROUPED2/],
    [row("TRASHED2", "tag", "a", "a"), /in the trash/],
    [row("ARTICLE3", "field", "dateAdded", "2020-01-01"), /no field/],
    [row("NOTE2222", "field", "title", "a"), /no field/],
    [row("ARTICLE3", "field", "accessDate", "soon"), /does not accept/],
    [row("ARTICLE3", "extraLine", "", "a\nb"), /one line/],
    [row("ARTICLE3", "tag", " ", " "), /needs a name/],
    [row("ARTICLE3", "tag", "a", "b"), /must be “a” or empty/],
    [row("ARTICLE3", "membership", "MISSING2", ""), /no collection/],
    [row("NOTE2222", "membership", "COLLECT2", "COLLECT2"), /belongs to another/],
    [row("ARTICLE3", "note", "", "a"), /not a note/],
    [row("NOTE2222", "newNote", "", "a"), /cannot hold notes/],
  ]) {
    const { failed } = await world.apply([retitle, bad]);
    assert.match(failed.message, reason);
    assert.equal(failed.row, 1);
  }
  assert.deepEqual(world.state(), before);
});

test("a failure at any item leaves no trace, and the same rows then commit", async (t) => {
  for (const [key, index] of [
    ["ARTICLE2", 0],
    ["ARTICLE3", 3],
    ["NOTE2222", 5],
    ["TRASHED2", 7],
  ]) {
    const world = await installed(t);
    const before = world.state();
    world.item(key).whileSaving = diskFull;
    const receipt = await world.apply(contract.rows);
    assert.deepEqual(receipt, { failed: { row: index, message: "disk full" } });
    assert.deepEqual([world.state(), world.notices, world.logged], [before, 0, []]);
    world.item(key).whileSaving = () => {};
    assert.ok((await world.apply(contract.rows)).committed);
  }
});

test("someone's unsaved edit is neither saved nor lost", async (t) => {
  const world = await installed(t);
  world.item("ARTICLE3").setField("volume", "7");
  const before = world.state();
  assert.match((await world.apply([retitle, tagOther])).failed.message, /not saved yet/);
  assert.deepEqual(world.state(), before);
});

test("an edit to an item not yet reached is saved first, and compared", async (t) => {
  const world = await installed(t);
  world.item("ARTICLE2").whileSaving = () => editVolume(world.item("ARTICLE3"));
  const receipt = await world.apply([retitle, row("ARTICLE3", "field", "volume", "8", "")]);
  assert.deepEqual(receipt, { stale: [[1, "7"]] });
  assert.deepEqual([world.db.items[1].title, world.db.items[2].volume], ["Old title", "7"]);
});

test("an edit to an item already written survives the rollback alone", async (t) => {
  const world = await installed(t);
  const expected = { ...world.db.items[1], volume: "7" };
  world.item("ARTICLE3").whileSaving = () => {
    world.item("ARTICLE2").setField("volume", "7");
    return diskFull();
  };
  await world.apply([retitle, row("ARTICLE2", "tag", "guessed", ""), tagOther]);
  assert.deepEqual(world.item("ARTICLE2").values, expected);
  await world.item("ARTICLE2").saveTx();
  assert.deepEqual(world.db.items[1], expected);
});

test("when Zotero abandons the transaction, the run stops and vouches for nothing", async (t) => {
  const world = await installed(t);
  const { promise, resolve } = deferred();
  world.item("ARTICLE2").whileSaving = () => {
    world.timeOut();
    return promise;
  };
  await assert.rejects(world.apply([retitle, tagOther], { id: "one" }), /Timeout/);
  resolve();
  assert.deepEqual(await readdir(world.runs), ["one.claim"]);
  assert.deepEqual(world.item("ARTICLE3").getTags(), []);
});

function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
