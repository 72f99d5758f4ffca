// What a plan does to the library.

import assert from "node:assert/strict";
import { readFile, readdir, writeFile } from "node:fs/promises";
import test from "node:test";

import { COMMITTED, collection, created, item, paired } from "./desk.mjs";
import { sha256 } from "./gecko.mjs";

const REPLACES = { "dc:replaces": ["uri/ARTICLE3"] };
const EVERY_KIND = [
  created(collection("NEWCOLL2", { name: "New", parentCollection: "PARENT22" })),
  created(item("NEWITEM2", { itemType: "bookSection", collections: ["NEWCOLL2", "CHILD222"] })),
  { kind: "library", libraryId: 1, set: { tagColors: [{ name: "soil", color: "#ff6666" }] } },
  item("ARTICLE2", {
    itemType: "bookSection",
    title: "New",
    publicationTitle: null,
    tags: [{ tag: "soil" }],
    relations: REPLACES,
  }),
  item("NOTE2222", { parentItem: "ARTICLE2", note: "<p>New</p>" }),
  item("ALONE222", { parentItem: "NEWITEM2", collections: [] }),
  item("ARTICLE3", { deleted: true }),
  collection("PARENT22", { deleted: true }),
  { ...item("GROUPED2", { volume: "2" }), libraryId: 2 },
];
const diskFull = () => Promise.reject(new Error("disk full"));
const stale = (...objects) => ({ outcome: "stale", objects });

test("each object becomes its old data overlaid, and nothing else changes", async (t) => {
  const world = await paired(t);
  const { rows } = world.state().db;
  assert.deepEqual(await world.apply(EVERY_KIND), COMMITTED);
  assert.deepEqual(world.db.rows, {
    ...rows,
    NEWCOLL2: { name: "New", parent: "PARENT22" },
    NEWITEM2: { itemType: "bookSection", collections: ["NEWCOLL2", "CHILD222"] },
    ARTICLE2: {
      itemType: "bookSection",
      title: "New",
      tags: [{ tag: "soil" }],
      relations: REPLACES,
    },
    NOTE2222: { itemType: "note", note: "<p>New</p>", parent: "ARTICLE2" },
    ALONE222: { itemType: "note", note: "<p>Alone</p>", parent: "NEWITEM2" },
    ARTICLE3: { ...rows.ARTICLE3, deleted: true },
    PARENT22: { name: "Parent", deleted: true },
    GROUPED2: { ...rows.GROUPED2, volume: "2" },
  });
  assert.deepEqual(world.db.synced[1], [{ name: "soil", color: "#ff6666" }]);
  assert.deepEqual(new Set(world.notices), new Set(EVERY_KIND.flatMap(({ key }) => key ?? [])));
  assert.ok(!world.renamed);
});

test("restoring a merged copy leaves the keeper's relation", async (t) => {
  const world = await paired(t);
  await world.apply(EVERY_KIND);
  const { relations } = world.state().cache;
  assert.deepEqual(await world.apply([item("ARTICLE3", { deleted: null })]), COMMITTED);
  assert.deepEqual(
    [world.db.rows.ARTICLE2.relations, world.cache.relations],
    [REPLACES, relations],
  );
});

test("a collection and its child can change places, but not form a ring", async (t) => {
  const world = await paired(t);
  const down = collection("PARENT22", { parentCollection: "CHILD222" });
  assert.match((await world.apply([down])).message, /inside itself/);
  assert.deepEqual(
    await world.apply([down, collection("CHILD222", { parentCollection: "" })]),
    COMMITTED,
  );
  const { PARENT22, CHILD222 } = world.db.rows;
  assert.deepEqual([PARENT22.parent, CHILD222.parent], ["CHILD222", undefined]);
});

test("every stale object is named, and stops the rest", async (t) => {
  const world = await paired(t);
  const before = world.state();
  const outcome = await world.apply([
    item("ARTICLE2", { title: "New" }, { title: "Old", volume: null, relations: {} }),
    item("ARTICLE3", {}, { children: [] }),
    item("MISSING2"),
    created(item("NOTE2222", { itemType: "note" })),
    { ...collection("CHILD222"), expect: { members: ["ARTICLE3"], children: [] } },
    { ...collection("PARENT22"), expect: { members: [] } },
    { kind: "library", libraryId: 9 },
  ]);
  assert.deepEqual([outcome, world.state()], [stale(1, 2, 3, 5, 6), before]);
});

test("an object that cannot be written is named, with the cause", async (t) => {
  const world = await paired(t);
  const before = world.state();
  for (const [entry, cause] of [
    [{ ...item("READONLY", { title: "a" }), libraryId: 3 }, /read-only/],
    [item("ARTICLE2", { itemType: "bookSection" }), /no field “publicationTitle”/],
    [item("ARTICLE2", { itemType: "scroll" }), /no item type/],
    [item("ARTICLE2", { dateModified: "2020" }), /cannot be set/],
    [item("ARTICLE2", { accessDate: "soon" }), /does not accept/],
    [item("ARTICLE2", { title: 7 }), /must be text/],
    [item("ARTICLE2", { tags: [{ tag: " " }] }), /needs a name/],
    [item("ALONE222", { parentItem: "ARTICLE2" }), /cannot be in a collection/],
    [collection("CHILD222", { name: "" }), /needs a name/],
  ]) {
    const { object, message } = await world.apply([item("ARTICLE3", { title: "New" }), entry]);
    assert.match(message, cause);
    assert.deepEqual([object, world.state()], [1, before]);
  }
});

test("a failure at any step leaves no trace, and the same objects then commit", async (t) => {
  for (const [index, { key }] of [...EVERY_KIND.entries()].slice(3)) {
    const world = await paired(t);
    const before = world.state();
    world.get(key).whileSaving = diskFull;
    const outcome = await world.apply(EVERY_KIND);
    assert.deepEqual(outcome, { outcome: "failed", object: index, message: "disk full" });
    await world.Zotero.DB.executeTransaction(async () => {});
    assert.deepEqual([world.state(), world.notices, world.logged], [before, [], []]);
    world.get(key).whileSaving = () => {};
    assert.deepEqual(await world.apply(EVERY_KIND), COMMITTED);
  }
});

test("a commit that fails is mended too, and is not recorded", async (t) => {
  const world = await paired(t);
  const before = world.state();
  world.beforeCommit = () => assert.fail("disk full");
  assert.equal((await world.apply(EVERY_KIND, { id: "one" })).outcome, "failed");
  assert.deepEqual(await world.call("outcome", { id: "one" }), { outcome: "revoked" });
  assert.deepEqual(world.state(), before);
});

test("someone's unsaved edit is neither saved nor lost", async (t) => {
  const world = await paired(t);
  world.get("ARTICLE3").setField("volume", "7");
  const before = world.state();
  assert.deepEqual([await world.apply(EVERY_KIND), world.state()], [stale(6), before]);
});

test("an edit to an item not yet reached is saved first, and compared", async (t) => {
  const world = await paired(t);
  world.get("ARTICLE2").whileSaving = () => {
    world.get("ARTICLE3").setField("volume", "7");
    world.get("ARTICLE3").saveTx();
  };
  const plan = [
    item("ARTICLE2", { title: "New" }),
    item("ARTICLE3", { volume: "8" }, { volume: "" }),
  ];
  assert.deepEqual(await world.apply(plan), stale(1));
  assert.deepEqual([world.db.rows.ARTICLE2.title, world.db.rows.ARTICLE3.volume], ["Old", "7"]);
});

test("an edit to an item already written survives the rollback alone", async (t) => {
  const world = await paired(t);
  const [article, old] = [world.get("ARTICLE2"), structuredClone(world.db.rows.ARTICLE2)];
  let saved;
  world.get("ARTICLE3").whileSaving = () => {
    article.setField("volume", "7");
    article.setTags([...article.getTags(), { tag: "theirs" }]);
    saved = article.saveTx();
    return diskFull();
  };
  await world.apply(EVERY_KIND);
  await saved;
  const tags = [...old.tags, { tag: "theirs" }];
  assert.deepEqual(world.db.rows.ARTICLE2, { ...old, volume: "7", tags });
});

test("a file reaches storage only with its commit, and only if it is the one reviewed", async (t) => {
  const world = await paired(t);
  const path = `${world.folder}/paper`;
  await writeFile(path, "text");
  const set = { itemType: "attachment", linkMode: "imported_file", filename: "a.txt" };
  const attach = (text) => [
    { ...created(item("NEWFILE2", set)), file: { path, sha256: sha256(text) } },
  ];
  assert.match((await world.apply(attach("other"))).message, /not the one reviewed/);
  world.beforeCommit = () => assert.fail("disk full");
  await world.apply(attach("text"));
  assert.deepEqual(await readdir(`${world.folder}/storage`), []);
  world.beforeCommit = undefined;
  assert.deepEqual(await world.apply(attach("text")), COMMITTED);
  assert.equal(await readFile(`${world.folder}/storage/NEWFILE2/a.txt`, "utf8"), "text");
  assert.deepEqual(world.indexed, [world.get("NEWFILE2").id]);
  assert.deepEqual(await readdir(`${world.folder}/tmp`), []);
});
