/**
 * Stands in for one of an object's methods, until the result is called.
 * @type {(object: any, name: string, wrap: (method: Method) => Method) => () => void}
 */
function shadow(object, name, wrap) {
  const own = Object.getOwnPropertyDescriptor(object, name);
  const standIn = wrap(object[name].bind(object));
  let active = true;
  // Whoever has wrapped it since keeps their wrapper, and ours then only passes calls on.
  const method = object[name];
  const ours = (/** @type {unknown[]} */ ...args) =>
    active ? standIn(...args) : method.apply(object, args);
  object[name] = ours;
  return () => {
    active = false;
    if (object[name] !== ours) return;
    if (own) Object.defineProperty(object, name, own);
    else delete object[name];
  };
}

module.exports = { shadow };
