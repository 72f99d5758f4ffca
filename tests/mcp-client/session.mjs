// Drives `carrel mcp` with the official client: node session.mjs COMMAND PROTOCOL_VERSION
// It prints the id of the proposal that it leaves pending.

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, version] = process.argv.slice(2);
// Later versions have no handshake, and the client speaks them only when told to.
const options =
  version > "2025-11-25"
    ? { versionNegotiation: { mode: { pin: version } } }
    : { supportedProtocolVersions: [version] };
const client = new Client({ name: "test", version: "1" }, options);
// Anything on standard output that is not a message ends up here, as does a late answer.
const faults = [];
client.onerror = (fault) => faults.push(fault.message);

async function tool(name, input, options) {
  const result = await client.callTool({ name, arguments: input }, options);
  const document = JSON.parse(result.content[0].text);
  assert.equal(result.isError, !document.ok);
  return document;
}

// The client passes on little more than HOME and PATH.
await client.connect(new StdioClientTransport({ command, args: ["mcp"] }));
assert.equal(client.getNegotiatedProtocolVersion(), version);

const { tools } = await client.listTools();
assert.ok(tools.length <= 15 && tools.every((it) => it.description));
assert.deepEqual(
  tools.filter((it) => it.annotations.readOnlyHint).map((it) => it.name),
  ["history", "journey", "operations", "route", "task_list", "task_show", "wait"],
);

const read = (key) => tool("call", { operation: "library.get_item_detail", input: { key } });
assert.match((await read("ARTPEAT2")).data.title, /^Methane flux/);
assert.equal((await read("ZZZZZZZZ")).error.code, "item_not_found");
assert.equal((await client.callTool({ name: "wait", arguments: {} })).isError, true);

const changes = [{ operation: "item.addTags", items: ["ARTPEAT2"], tags: [version] }];
const { id } = (await tool("propose", { title: "Tag it", changes })).data;
const briefly = () => tool("wait", { id, timeout_seconds: 0.05 });
assert.equal((await briefly()).data.state, "pending");

const abort = new AbortController();
const cancelled = tool("wait", { id }, { signal: abort.signal });
// An open wait holds up nothing else.
await read("ARTPEAT2");
abort.abort();
await assert.rejects(cancelled);
assert.equal((await briefly()).data.state, "pending");

await client.close();
assert.deepEqual(faults, []);
console.log(id);
