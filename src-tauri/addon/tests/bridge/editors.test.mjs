// A plan for a note that is open in Zotero's editor.

import assert from "node:assert/strict";
import test from "node:test";

import { COMMITTED, item, paired } from "./desk.mjs";

const rewrite = item("NOTE2222", { note: "<p>New</p>" });
const STALE = { outcome: "stale", objects: [0] };

async function opened(t) {
  const world = await paired(t);
  const note = world.get("NOTE2222");
  const screen = { html: note.getNote(), unsaved: false };
  const getDataSync = (onlyIfUnsaved) => (onlyIfUnsaved && !screen.unsaved ? null : { ...screen });
  const notify = () => {
    screen.html = note.getNote();
    return editor._save({ html: `<div>${screen.html}</div>` }, true);
  };
  const editor = {
    _item: note,
    _iframeWindow: {
      wrappedJSObject: { getDataSync },
      browsingContext: { embedderElement: { closest: () => ({ notify }) } },
      addEventListener() {},
    },
    _save: ({ html }) =>
      world.Zotero.DB.executeTransaction(() => {
        note.setNote(html);
        return note.save();
      }),
    saveSync: () => editor._save(screen),
  };
  world.Zotero.Notes._editorInstances.push(editor);
  const type = () => Object.assign(screen, { html: "<p>Typed</p>", unsaved: true });
  return { world, editor, type, notes: () => [screen.html, world.db.rows.NOTE2222.note] };
}

test("the editor shows the new text, does not rewrite it, and goes on saving", async (t) => {
  const { world, editor, type, notes } = await opened(t);
  assert.deepEqual(await world.apply([rewrite]), COMMITTED);
  assert.deepEqual(notes(), ["<p>New</p>", "<p>New</p>"]);
  type();
  await editor.saveSync();
  assert.deepEqual(notes(), ["<p>Typed</p>", "<p>Typed</p>"]);
});

test("typing that is not saved yet is saved, and makes the plan stale", async (t) => {
  const { world, type, notes } = await opened(t);
  type();
  assert.deepEqual(await world.apply([rewrite]), STALE);
  assert.deepEqual(notes(), ["<p>Typed</p>", "<p>Typed</p>"]);
});

test("typing while the plan is writing takes the plan back", async (t) => {
  const { world, type, notes } = await opened(t);
  world.get("ARTICLE2").whileSaving = type;
  assert.deepEqual(await world.apply([rewrite, item("ARTICLE2", { title: "New" })]), STALE);
  assert.deepEqual(notes(), ["<p>Typed</p>", "<p>Old</p>"]);
});

test("typing during the commit itself wins", async (t) => {
  const { world, type, notes } = await opened(t);
  world.beforeCommit = type;
  await world.apply([rewrite]);
  assert.deepEqual(notes(), ["<p>Typed</p>", "<p>Typed</p>"]);
});
