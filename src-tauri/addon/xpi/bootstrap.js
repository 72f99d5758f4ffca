// Zotero's entry points. The rest is CommonJS, because Gecko keeps an ES module until it quits, and
// an upgrade would go on running the old code.

/* exported install, uninstall, startup, shutdown, onMainWindowLoad, onMainWindowUnload */

/** @type {Promise<Bridge> | undefined} */
let running;

/** @type {(url: string, loaded?: Map<string, { exports: any }>) => any} */
function load(url, loaded = new Map()) {
  let module = loaded.get(url);
  if (!module) {
    loaded.set(url, (module = { exports: {} }));
    const base = Services.io.newURI(url);
    const require = (/** @type {string} */ path) => load(base.resolve(path), loaded);
    const options = { target: { module, require }, ignoreCache: true };
    Services.scriptloader.loadSubScriptWithOptions(url, options);
  }
  return module.exports;
}

function install() {}

/** @type {(addon: Addon, reason: number) => Promise<void>} */
async function uninstall({ rootURI }, reason) {
  if (reason === ADDON_UNINSTALL) await load(`${rootURI}wire/pairing.js`).forget();
}

/** @param {Addon} addon */
async function startup(addon) {
  running = load(`${addon.rootURI}bridge.js`).start(addon);
  await running;
}

/** @type {(addon: Addon, reason: number) => Promise<void>} */
async function shutdown(_, reason) {
  const bridge = await running;
  running = undefined;
  await bridge?.stop(reason === ADDON_DISABLE || reason === ADDON_UNINSTALL);
}

/** @param {{ window: ChromeWindow }} event */
async function onMainWindowLoad({ window }) {
  await (await running)?.addMenu(window);
}

function onMainWindowUnload() {}
