import assert from "node:assert/strict";
import test from "node:test";

import { item, paired } from "./desk.mjs";

const ref = (key, libraryId = 1) => ({ libraryId, key });

test("objects come once, with their ancestors, and other relatives when asked", async (t) => {
  const world = await paired(t);
  await world.apply([item("ARTICLE2", { relations: { "dc:replaces": ["uri/ARTICLE3"] } })]);
  for (const [input, keys] of [
    [{ items: [ref("NOTE2222"), ref("NOTE2222"), ref("MISSING2")] }, "NOTE2222 ARTICLE3"],
    [{ items: [{ id: world.get("GROUPED2").id }, ref("GROUPED2", 9)] }, "GROUPED2"],
    [{ items: [ref("ARTICLE3")], family: true }, "ARTICLE3 NOTE2222"],
    [{ items: [ref("ARTICLE3")], referrers: true }, "ARTICLE3 ARTICLE2"],
    [{ collections: [ref("CHILD222")] }, "CHILD222 PARENT22"],
  ]) {
    const { items, collections } = await world.call("objects", input);
    assert.equal([...items, ...collections].map(({ key }) => key).join(" "), keys);
  }
  const { items } = await world.call("objects", { items: [ref("READONLY", 3)] });
  assert.equal(items[0].locked, true);
});

test("a search's conditions all hold, and a child of a trashed item is in the trash", async (t) => {
  const world = await paired(t);
  await world.apply([item("ARTICLE3", { deleted: true })]);
  for (const [input, keys] of [
    [{}, "ARTICLE2 ALONE222"],
    [{ offset: 1, limit: 1, trashed: "any" }, "ARTICLE3"],
    [{ trashed: true, children: true }, "ARTICLE3 NOTE2222"],
    [{ anyTag: ["peat", "soil"], missing: ["volume", "notes"] }, "ARTICLE2"],
    [{ tags: ["peat", "soil"] }, ""],
    [{ collection: "PARENT22", itemType: "note" }, "ALONE222"],
    [{ field: { name: "publicationTitle", contains: "FEN" } }, "ARTICLE2"],
  ]) {
    assert.equal((await world.call("search", { libraryId: 1, ...input })).keys.join(" "), keys);
  }
  await assert.rejects(world.call("search", { libraryId: 1, missing: ["wings"] }), /no field/);
  await assert.rejects(world.call("search", { libraryId: 9 }), { code: "not_found" });
});

test("a search sorts before it takes its part, and ties go by id", async (t) => {
  const world = await paired(t);
  for (const key of ["ARTICLE2", "ALONE222"]) world.get(key).dateAdded = "2020-01-01 00:00:00";
  world.get("ARTICLE3").dateAdded = "2021-01-01 00:00:00";
  const found = async (sort, limit) =>
    (await world.call("search", { libraryId: 1, sort, limit })).keys.join(" ");
  assert.equal(await found({ by: "dateAdded" }), "ARTICLE2 ALONE222 ARTICLE3");
  assert.equal(await found({ by: "dateAdded", descending: true }, 2), "ARTICLE3 ALONE222");
  await assert.rejects(found({ by: "title" }), { code: "bad_request" });
});

test("a match counts for its top-level item, and by relevance a title comes first", async (t) => {
  const world = await paired(t);
  const ids = ["ARTICLE2", "NOTE2222", "GROUPED2"].map((key) => world.get(key).id);
  world.Zotero.Search = class {
    addCondition() {}
    hasPostSearchFilter = () => false;
    getSQL = async () => "SELECT itemID FROM items WHERE itemID IN (?, ?, ?)";
    getSQLParams = async () => ids;
  };
  const search = (more) => world.call("search", { libraryId: 1, text: "ANOTHER", ...more });
  const found = async (more) => (await search(more)).keys.join(" ");
  assert.equal(await found(), "ARTICLE2 ARTICLE3");
  assert.equal(await found({ children: true }), "ARTICLE2 NOTE2222");
  assert.equal(await found({ sort: { by: "relevance" } }), "ARTICLE3 ARTICLE2");
  assert.equal(await found({ sort: { by: "relevance", descending: true } }), "ARTICLE2 ARTICLE3");
  const { total, items } = await search({ sort: { by: "relevance" }, limit: 1, objects: true });
  assert.deepEqual([total, items.map(({ title }) => title)], [2, ["Another"]]);
  await assert.rejects(search({ objects: true }), { code: "too_large" });
  await world.apply([item("NOTE2222", { deleted: true })]);
  assert.equal(await found(), "ARTICLE2");
  assert.equal(await found({ trashed: "any" }), "ARTICLE2 ARTICLE3");
});

test("a tag that is stored untrimmed or decomposed goes by the name that Zotero shows", async (t) => {
  const world = await paired(t);
  world.get("ARTICLE2").row.tags = [{ tag: "été " }];
  world.get("ARTICLE3").row.tags = [{ tag: "e\u0301te\u0301" }];
  world.get("ALONE222").row.tags = [{ tag: " été" }];
  const { tags } = await world.call("tags", { libraryId: 1 });
  assert.deepEqual(tags, [{ name: "été", count: 3, automatic: false }]);
  assert.equal((await world.call("search", { libraryId: 1, tags: ["été"] })).total, 3);
});

test("a collection counts its own items outside the trash", async (t) => {
  const world = await paired(t);
  await world.apply([item("ARTICLE3", { deleted: true })]);
  const { collections } = await world.call("collections", { libraryId: 1 });
  assert.deepEqual(
    collections.map(({ key, count }) => `${key} ${count}`),
    ["PARENT22 1", "CHILD222 0"],
  );
});

test("a tag is automatic only if every use outside the trash is", async (t) => {
  const world = await paired(t);
  const tags = async () => (await world.call("tags", { libraryId: 1 })).tags;
  await world.apply([item("NOTE2222", { tags: [{ tag: "peat" }] })]);
  assert.deepEqual(await tags(), [{ name: "peat", count: 2, automatic: false }]);
  await world.apply([item("ARTICLE3", { deleted: true })]);
  assert.deepEqual(await tags(), [{ name: "peat", count: 1, automatic: true }]);
});

test("a PDF's pages keep their numbers, whichever of them are blank", async (t) => {
  const world = await paired(t);
  Object.assign(world.get("ARTICLE2"), {
    isFileAttachment: () => true,
    isPDFAttachment: () => true,
    getFilePathAsync: async () => "a.pdf",
  });
  for (let blanks = 0; blanks < 64; blanks++) {
    const texts = [0, 1, 2, 3, 4, 5].map((index) => ((blanks >> index) & 1 ? "" : `p${index}`));
    const getFullText = async (_, wanted) => {
      const indexes = Array.isArray(wanted) ? wanted : [...texts.keys()].slice(0, wanted ?? 6);
      const joined = indexes.map((index) => texts[index]).join("\n\f");
      return { totalPages: 6, text: joined.trim() };
    };
    world.Zotero.PDFWorker = { getFullText };
    const all = texts.map((text, index) => ({ page: index + 1, text }));
    const read = async (pages) =>
      (await world.call("text", { item: ref("ARTICLE2"), pages })).pages;
    assert.deepEqual(await read(), all);
    assert.deepEqual(await read([1, 2, 3]), all.slice(0, 3));
    assert.deepEqual(await read([1, 2, 3, 4, 5, 6, 7]), all);
    assert.deepEqual(await read([]), []);
    assert.deepEqual(await read([6, 2, 7]), [all[1], all[5]]);
  }
});
