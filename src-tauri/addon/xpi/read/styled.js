// A bibliography in a style. Zotero says how its engine is set up and what the items are, and lays
// out the result. The engine's work in between takes seconds, so a worker does it.

const { addressOf } = require("../base/chrome.js");
const { mapPaced } = require("../base/pace.js");

const IDLE_MS = 5 * 60_000;

/** @type {Engine | undefined} */
let running;
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** Takes the place of Zotero's engine, to learn what Zotero would make one with. */
class Blank {
  opt = { development_extensions: {} };

  /**
   * @param {Unchecked} system
   * @param {unknown[]} inputs
   */
  constructor(system, ...inputs) {
    this.system = system;
    this.inputs = inputs;
  }

  setOutputFormat() {}
}

/** A worker with the engine for one style and locale. */
class Engine {
  #worker = new ChromeWorker(addressOf("read/engine.js"));
  /** @type {Recipe | undefined} */
  #unsent;
  /** @type {number | undefined} */
  #timer;
  /** @type {(error: Error) => void} */
  #fail = () => {};

  /**
   * @param {Unchecked} style
   * @param {string} locale
   * @param {Blank} blank
   */
  constructor(style, locale, { system, inputs, opt }) {
    this.style = style;
    this.locale = locale;
    this.system = system;
    this.#unsent = { settings: { ...system }, inputs, extensions: opt.development_extensions };
    this.#worker.onerror = ({ message }) => stopEngine(message);
  }

  /** @param {Item[]} items */
  async format(items) {
    clearTimeout(this.#timer);
    const records = await mapPaced(items, (item) => this.system.retrieveItem(item));
    for (let lacks = this.#unsent && "en-US"; ;) {
      const locales = new Map(lacks ? [[lacks, this.system.retrieveLocale(lacks)]] : []);
      const answer = await this.#ask({ recipe: this.#unsent, locales, records });
      this.#unsent = undefined;
      if ((lacks = answer.lacks)) continue;
      this.#timer = setTimeout(() => stopEngine(), IDLE_MS);
      if (answer.error) throw new Error(answer.error);
      return answer;
    }
  }

  /** @type {(job: EngineJob) => Promise<Unchecked>} */
  #ask(job) {
    return new Promise((resolve, reject) => {
      if (running !== this) throw new Error("The citation engine has stopped.");
      this.#fail = reject;
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.postMessage(job);
    });
  }

  /** @param {string} why */
  stop(why) {
    clearTimeout(this.#timer);
    this.#worker.terminate();
    this.#fail(new Error(why));
  }
}

/** @type {(style: Unchecked, locale: string, items: Item[]) => Promise<string>} */
function styled(style, locale, items) {
  const text = last.then(() => styledAlone(style, locale, items));
  last = text.catch(() => {});
  return text;
}

/** @type {typeof styled} */
async function styledAlone(style, locale, items) {
  const layOut = (/** @type {object} */ engine) =>
    Zotero.Cite.makeFormattedBibliographyOrCitationList(engine, items, "text");
  if (running?.style !== style || running.locale !== locale) {
    stopEngine();
    const made = blankFor(style, locale);
    if (!(made instanceof Blank)) {
      // A hidden preference chooses another engine, which runs where it is.
      try {
        return layOut(made);
      } finally {
        made.free();
      }
    }
    running = new Engine(style, locale, made);
  }
  const { bibliography, citations, kind } = await running.format(items);
  return layOut({
    opt: { class: kind },
    setOutputFormat() {},
    updateItems() {},
    makeBibliography: () => bibliography,
    previewCitationCluster: () => citations.shift(),
  });
}

/** @type {(style: Unchecked, locale: string) => Unchecked} */
function blankFor(style, locale) {
  const { CSL } = Zotero.CiteProc;
  const real = CSL.Engine;
  CSL.Engine = Blank;
  try {
    return style.getCiteProc(locale, "text");
  } finally {
    CSL.Engine = real;
  }
}

function stopEngine(why = "The citation engine has stopped.") {
  running?.stop(why);
  running = undefined;
}

module.exports = { stopEngine, styled };
