import assert from "node:assert/strict";
import test from "node:test";

import { exchange } from "./exchange.mjs";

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
