// A worker that runs Zotero's own citation engine, which cannot be made to pause.

importScripts("chrome://zotero/content/xpcom/citeproc.js");

/** @type {Recipe} */
let recipe;
/** @type {Unchecked | undefined} */
let engine;
/** @type {Map<string, object>} */
let records;
/** @type {Map<string, string | false>} */
const locales = new Map();

/** The engine cannot wait for a locale, so it starts again once it has been sent. */
class Lacking extends Error {}

self.onmessage = (/** @type {MessageEvent<EngineJob>} */ { data: job }) => {
  if (job.recipe) [recipe, engine] = [job.recipe, undefined];
  for (const [name, xml] of job.locales) locales.set(name, xml);
  records = new Map(job.records.map((record) => [String(record.id), record]));
  try {
    self.postMessage(format(job.records.map(({ id }) => id)));
  } catch (error) {
    engine = undefined;
    self.postMessage(error instanceof Lacking ? { lacks: error.message } : { error: `${error}` });
  }
};

/** @param {number[]} ids */
function format(ids) {
  engine?.rebuildProcessorState([], "text", []);
  const ready = (engine ??= build());
  ready.updateItems(ids);
  const bibliography = ready.makeBibliography();
  const cited = (/** @type {number} */ id) =>
    ready.previewCitationCluster({ citationItems: [{ id }], properties: {} }, [], [], "text");
  return { bibliography, citations: bibliography ? [] : ids.map(cited), kind: ready.opt.class };
}

/** @returns {Unchecked} */
function build() {
  const system = {
    ...recipe.settings,
    retrieveItem: (/** @type {unknown} */ id) => records.get(String(id)),
    retrieveLocale(/** @type {string} */ name) {
      if (!locales.has(name)) throw new Lacking(name);
      return locales.get(name);
    },
  };
  const built = new CSL.Engine(system, ...recipe.inputs);
  built.setOutputFormat("text");
  Object.assign(built.opt.development_extensions, recipe.extensions);
  return built;
}
