// The work that is moved off Zotero's thread, or done ahead of it, gives what it would in place.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setImmediate } from "node:timers";
import { runInNewContext } from "node:vm";

import { remember } from "../../xpi/base/remember.js";
import { stopEngine, styled } from "../../xpi/read/styled.js";

const WORKER = readFileSync(new URL("../../xpi/read/engine.js", import.meta.url), "utf8");

class Engine {
  opt = { development_extensions: {} };
  constructor(system, xml, locale) {
    this.system = system;
    this.made = [xml, ...["en-US", "de", locale].map(system.retrieveLocale), system.loud];
  }
  setOutputFormat() {}
  rebuildProcessorState() {}
  updateItems(ids) {
    this.titles = ids.map((id) => this.system.retrieveItem(`${id}`).title.trim());
  }
  makeBibliography() {
    return [...this.made, this.opt.development_extensions.wraps, ...this.titles];
  }
}

globalThis.ChromeWorker = class {
  #self = { postMessage: (data) => this.onmessage({ data: structuredClone(data) }) };
  constructor() {
    runInNewContext(WORKER, { self: this.#self, importScripts() {}, CSL: { Engine } });
  }
  postMessage(data) {
    setImmediate(() => this.#self.onmessage({ data: structuredClone(data) }));
  }
  terminate() {}
};

class System {
  loud = true;
  retrieveItem(item) {
    return item;
  }
  retrieveLocale(name) {
    return `<${name}>`;
  }
}

test("a worker formats with Zotero's settings, for one caller at a time", async (t) => {
  t.after(() => stopEngine());
  const CSL = { Engine };
  const Cite = { makeFormattedBibliographyOrCitationList: (it) => it.makeBibliography().join(" ") };
  globalThis.Zotero = { CiteProc: { CSL }, Cite };
  const [one, other] = ["one", "other"].map((xml) => ({
    getCiteProc(locale) {
      const engine = new CSL.Engine(new System(), xml, locale);
      engine.opt.development_extensions.wraps = "wraps";
      return engine;
    },
  }));
  const results = await Promise.allSettled([
    styled(one, "de-AT", [{ id: 1, title: "Peat" }]),
    styled(one, "de-AT", [{ id: 1 }]),
    styled(one, "de-AT", [{ id: 1, title: "Fens" }]),
    styled(other, "de-AT", [{ id: 2, title: "Bogs" }]),
    styled(other, "ja-JP", [{ id: 2, title: "Bogs" }]),
  ]);
  assert.deepEqual(
    results.map(({ value, reason }) => value ?? reason.message.split(":")[0]),
    [
      "one <en-US> <de> <de-AT> true wraps Peat",
      "TypeError",
      "one <en-US> <de> <de-AT> true wraps Fens",
      "other <en-US> <de> <de-AT> true wraps Bogs",
      "other <en-US> <de> <ja-JP> true wraps Bogs",
    ],
  );
  assert.equal(CSL.Engine, Engine);
});

test("a remembered method is worked out once for a text, until it is forgotten", async () => {
  const asked = [];
  const upper = (text, end = "") => asked.push(text) && text.toUpperCase() + end;
  const owner = { upper };
  const forget = await remember(owner, "upper", ["a b", "b"], (source) => source.split(" "));
  assert.deepEqual([owner.upper("a"), owner.upper("c"), owner.upper("b", "!")], ["A", "C", "B!"]);
  assert.deepEqual(asked, ["a", "b", "c", "b"]);
  forget();
  assert.equal(owner.upper, upper);
});
