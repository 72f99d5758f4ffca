// What holds for any bytes that reach the add-on.

import assert from "node:assert/strict";

import { Refusal } from "../../xpi/base/errors.js";
import { paired } from "../bridge/desk.mjs";
import { exchange } from "../bridge/exchange.mjs";

const HTTP = ["POST /x HTTP/1.1", "\r\n", "\r\n\r\n", "Content-Length: ", "Transfer-Encoding: "];
const KEYS = "ARTICLE2 ARTICLE3 NOTE2222 ALONE222 PARENT22 CHILD222 NEWITEM2 NEWCOLL2".split(" ");
const NAMES =
  `itemType title volume note name tags collections relations creators deleted parentItem
  parentCollection tagColors children members tag type color dc:replaces __proto__ constructor
  bookSection #ff6666`.split(/\s+/);

/** A request is answered alike however it is cut up, and never as a fault of the add-on. */
export async function http([size = 0, ...bytes]) {
  const pieces = bytes.map((byte) => (byte > 0xf0 ? HTTP[byte % HTTP.length] : [byte]));
  const request = Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
  const whole = await exchange(request, request.length);
  assert.deepEqual(await exchange(request, size + 1), whole);
  const [status, body] = whole;
  assert.ok([200, 400, 413].includes(status) || body.error.message === "closed", String(status));
}

/** A plan is refused or answered, and changes nothing unless it is committed. */
export async function plan([...bytes]) {
  const next = (choices) => choices[(bytes.shift() ?? 0) % choices.length];
  const several = (make) => Array.from({ length: next([0, 1, 2, 3]) }, make);
  const scalar = () => next([null, true, false, 0, 1, "", " ", ...KEYS, ...NAMES]);
  const object = () => Object.fromEntries(several(() => [next(NAMES), value()]));
  const value = () => next([scalar, () => several(value), object])();
  const entry = () => ({
    libraryId: 1,
    key: next(KEYS),
    ...next([{ kind: "item" }, { kind: "collection" }, { kind: "library", key: undefined }]),
    set: object(),
    ...next([() => {}, () => ({ create: true }), () => ({ expect: object() }), object])(),
  });
  let tidy;
  const world = await paired({ after: (remove) => (tidy = remove) });
  const [before, objects] = [world.state(), several(entry)];
  const answer = await world.apply(objects).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (answer?.outcome !== "committed") {
    assert.deepEqual(world.state(), before, JSON.stringify([objects, answer]));
  }
  await tidy();
}
