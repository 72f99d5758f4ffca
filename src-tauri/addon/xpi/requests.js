// Every request: who may make it, what it takes, and what answers it.

const { Refusal, messageOf } = require("./base/errors.js");
const { reading } = require("./base/turns.js");
const { cite } = require("./read/cite.js");
const { lookup, parse } = require("./read/entries.js");
const { file, text } = require("./read/files.js");
const { collections, duplicates, schema, tags } = require("./read/lists.js");
const { objects } = require("./read/objects.js");
const { search } = require("./read/search.js");
const { show, view } = require("./read/view.js");
const { SHAPES } = require("./wire/shapes.js");

const PREFIX = "/carrel/v1/";
const OPEN = ["hello", "offer"];

/** @typedef {import("./wire/pairing.js").Pairing} Pairing */
/** @typedef {{ pairing: Pairing, plans: import("./write/plans.js").Plans, port: number }} Context */

/** @type {Record<string, (input: any, context: Context) => unknown>} */
const HANDLERS = {
  hello: async ({ nonce }, { pairing, port }) => ({ signature: await pairing.prove(nonce, port) }),
  offer: (offer, { pairing }) => pairing.offer(offer),
  unpair: (_, { pairing }) => pairing.unpair(),
  schema,
  view,
  show,
  objects: (input) => reading(() => objects(input)),
  collections: (input) => reading(() => collections(input)),
  tags: (input) => reading(() => tags(input)),
  search: (input) => reading(() => search(input)),
  duplicates: (input) => reading(() => duplicates(input)),
  cite: (input) => reading(() => cite(input)),
  text,
  file,
  parse,
  lookup,
  apply: (plan, { plans }) => plans.apply(plan),
  outcome: ({ id }, { plans }) => plans.outcome(id),
};

/** @type {(context: Context, request: HttpRequest) => Promise<unknown>} */
async function answer(context, { method, path, headers, body }) {
  const { pairing, port } = context;
  // A web page can reach a loopback port too.
  const isLocal = [`127.0.0.1:${port}`, `localhost:${port}`].includes(headers.get("host") ?? "");
  if (headers.has("origin") || !isLocal) {
    throw new Refusal(
      "bad_request",
      "A request must have no Origin, and this address as its Host.",
    );
  }
  const name = path.startsWith(PREFIX) ? path.slice(PREFIX.length) : "";
  if (method !== "POST" || !Object.hasOwn(HANDLERS, name)) {
    throw new Refusal("not_found", `There is no request ${method} ${path}.`);
  }
  if (!OPEN.includes(name) && !(await pairing.admits(headers.get("authorization")))) {
    throw new Refusal("unauthorized", "This token is not paired with Zotero.");
  }
  if (name === "apply" && !(await pairing.signed(body, headers.get("x-carrel-signature")))) {
    throw new Refusal("bad_signature", "The paired Carrel has not signed this plan.");
  }
  const input = decode(body);
  SHAPES[name](input, name);
  return (await HANDLERS[name](input, context)) ?? {};
}

/** @param {Bytes} body */
function decode(body) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch (cause) {
    throw new Refusal("bad_request", `The body is not JSON in UTF-8: ${messageOf(cause)}`);
  }
}

module.exports = { answer };
