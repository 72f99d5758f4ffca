const { mapPaced } = require("./pace.js");
const { shadow } = require("./shadow.js");

/**
 * Works out a pure method of one text beforehand, with pauses, so that a stretch of Zotero's own
 * work that has none only looks it up. That lasts until the result is called.
 * @type {<T>(object: any, name: string, sources: T[], textsOf: (source: T) => string[]) => Promise<() => void>}
 */
async function remember(object, name, sources, textsOf) {
  const known = new Map();
  await mapPaced(sources, (source) => {
    for (const text of textsOf(source)) if (!known.has(text)) known.set(text, object[name](text));
  });
  return shadow(
    object,
    name,
    (method) =>
      (text, ...rest) =>
        (rest.length ? undefined : known.get(text)) ?? method(text, ...rest),
  );
}

module.exports = { remember };
