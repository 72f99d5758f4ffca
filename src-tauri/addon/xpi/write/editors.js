// Notes that are open in Zotero's editor, in a tab, a pane or a window. An editor saves a second
// after the last key, and takes a change from outside without looking at what it holds.

const { pause } = require("../base/pace.js");
const { shadow } = require("../base/shadow.js");

/** Long enough for a save that an editor has already posted to arrive. */
const SETTLE_MS = 50;
const ECHO_MS = 3000;
const TOUCHES = ["keydown", "pointerdown", "drop"];

/** @type {(editor: Editor, onlyIfUnsaved?: boolean) => string | undefined} */
function htmlIn(editor, onlyIfUnsaved = false) {
  try {
    return editor._iframeWindow.wrappedJSObject.getDataSync(onlyIfUnsaved)?.html;
  } catch {
    // It is still loading, or its window has closed.
    return undefined;
  }
}

/**
 * An editor answers a change by saving its own rendering of it, which would fail the read-back and
 * make an undo stale. It marks such saves, and they are dropped until the researcher touches it.
 * @param {Editor} editor
 */
function update(editor) {
  const { _item: item, _iframeWindow: frame } = editor;
  const restore = shadow(editor, "_save", (save) => async (data, isEditorsOwn) => {
    if (!isEditorsOwn) await save(data);
  });
  setTimeout(restore, ECHO_MS);
  for (const type of TOUCHES) frame.addEventListener(type, restore, { capture: true, once: true });
  const element = frame.browsingContext.embedderElement.closest("note-editor");
  return element.notify("modify", "item", [item.id], {});
}

class OpenNotes {
  /** @type {Map<string, Target>} */
  #targets = new Map();
  /** What each editor held, and what its note did, before any typing was saved. */
  #seen = new Map();
  /** @type {Set<Target>} */
  #typed = new Set();

  /** @param {Target[]} targets */
  constructor(targets) {
    for (const target of targets) {
      if (target.kind === "item" && ("note" in target.set || "note" in target.expect)) {
        this.#targets.set(`${target.libraryId}/${target.key}`, target);
      }
    }
  }

  /** Has the editors save, so that the comparison sees what was typed. */
  async settle() {
    const open = this.#open();
    if (!open.length) return;
    const notes = open.map(({ editor }) => editor._item.getNote());
    for (const { editor } of open) {
      this.#seen.set(editor, htmlIn(editor));
      if (htmlIn(editor, true) !== undefined) editor.saveSync();
    }
    await pause(SETTLE_MS);
    await Zotero.DB.executeTransaction(async () => {});
    for (const [index, { editor, target }] of open.entries()) {
      if (editor._item.getNote() !== notes[index]) this.#typed.add(target);
    }
  }

  /** The targets in whose notes something has been typed since the plan arrived. */
  typedIn() {
    for (const { editor, target } of this.#open()) {
      const [seen, html] = [this.#seen.get(editor), htmlIn(editor)];
      if (seen === undefined ? htmlIn(editor, true) : html !== undefined && html !== seen) {
        this.#typed.add(target);
      }
    }
    return this.#typed;
  }

  /**
   * Straight after the commit, since a key pressed before Zotero's own notice would be lost to it.
   * What was typed during the commit itself wins, and Carrel's read-back shows that.
   */
  async refresh() {
    const typed = this.typedIn();
    const changed = this.#open().filter(({ target }) => target.after && "note" in target.set);
    const updates = changed.map(({ editor, target }) =>
      typed.has(target) ? editor.saveSync() : update(editor),
    );
    await Promise.all(updates);
  }

  #open() {
    return Zotero.Notes._editorInstances.flatMap((editor) => {
      const target = this.#targets.get(editor._item?.libraryKey);
      return target && htmlIn(editor) !== undefined ? { editor, target } : [];
    });
  }
}

module.exports = { OpenNotes };
