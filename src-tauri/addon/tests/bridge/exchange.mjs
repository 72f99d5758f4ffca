// One request to the add-on's HTTP server, with no socket.

import assert from "node:assert/strict";

import { fakeGecko } from "./gecko.mjs";

Object.assign(globalThis, fakeGecko(""));
const { serve } = await import("../../xpi/wire/http.js");

/** Sends the text in pieces of `size` bytes to a server that echoes a body. */
export async function exchange(
  text,
  size,
  answer = async ({ body }) => Buffer.from(body).toString(),
) {
  let [rest, sent] = [Buffer.from(text), ""];
  const connection = {
    async read() {
      if (!rest.length) throw new Error("closed");
      const piece = rest.subarray(0, size);
      rest = rest.subarray(size);
      return piece;
    },
    send: async (bytes) => (sent += Buffer.from(bytes)),
    close() {},
  };
  await serve(connection, answer).catch(() => {});
  const [head, body] = sent.split("\r\n\r\n");
  assert.match(head, new RegExp(`Content-Length: ${Buffer.byteLength(body)}\r`));
  return [Number(head.split(" ")[1]), JSON.parse(body)];
}
