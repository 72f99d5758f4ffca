import assert from "node:assert/strict";
import test from "node:test";

import { fakeGecko } from "./gecko.mjs";

Object.assign(globalThis, fakeGecko(""));
const { serve } = await import("../../xpi/wire/http.js");

/** Sends the text in pieces of `size` bytes to a server that echoes a body. */
async function exchange(text, size, answer = async ({ body }) => Buffer.from(body).toString()) {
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

test("a request reads the same however it is cut up", async () => {
  const request = "POST /x HTTP/1.1\r\ncontent-LENGTH: 10\r\n\r\n苔\r\n\r\n藓";
  for (let size = 1; size < 60; size++) {
    assert.deepEqual(await exchange(request, size), [200, "苔\r\n\r\n藓"]);
  }
});

test("what is too large or has no length is refused before its body is read", async () => {
  for (const [header, status] of [
    [`Content-Length: ${32 * 1024 * 1024 + 1}`, 413],
    [`Long: ${"x".repeat(20_000)}`, 413],
    ["Content-Length: -1", 400],
    ["Transfer-Encoding: chunked", 400],
    ["no name", 400],
  ]) {
    assert.equal((await exchange(`POST /x HTTP/1.1\r\n${header}\r\n\r\n`, 4096))[0], status);
  }
});

test("half a surrogate pair is replaced, and text that only looks like one is not", async () => {
  const answer = async () => "\ud83d 😀 \\ud83d \\\udc00";
  const reply = await exchange("POST /x HTTP/1.1\r\n\r\n", 99, answer);
  assert.deepEqual(reply, [200, "\ufffd 😀 \\ud83d \\\ufffd"]);
});
