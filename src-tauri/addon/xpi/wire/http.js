// As much HTTP as the protocol needs: one request a connection, with a Content-Length. Gecko's own
// server takes a body of any size, and stalls the window for a tenth of a second a megabyte.

const { join, utf8 } = require("../base/bytes.js");
const { Download } = require("../base/download.js");
const { Refusal, messageOf } = require("../base/errors.js");
const { accept } = require("./socket.js");

const MAX_HEAD = 16 * 1024;
const MAX_BODY = 32 * 1024 * 1024;

/** @typedef {import("./socket.js").Connection} Connection */
/** @typedef {(request: HttpRequest) => Promise<unknown>} Answer */

/** @param {Answer} answer */
function listen(answer) {
  // An error that gets this far means that the caller has gone.
  return accept((connection) => serve(connection, answer).catch(() => {}));
}

/** @type {(connection: Connection, answer: Answer) => Promise<void>} */
async function serve(connection, answer) {
  let whole = false;
  try {
    const request = await receive(connection);
    whole = true;
    const result = await answer(request);
    if (result instanceof Download) await sendFile(connection, result.path);
    else await sendJson(connection, 200, result);
  } catch (cause) {
    if (whole && !(cause instanceof Refusal)) Zotero.logError(cause);
    const { status, code, message } =
      cause instanceof Refusal ? cause : new Refusal("failed", messageOf(cause));
    await sendJson(connection, status, { error: { code, message } });
    // Closing on a caller that is still sending would reset the connection, and lose the answer.
    while (!whole) await connection.read();
  } finally {
    connection.close();
  }
}

/** @type {(connection: Connection) => Promise<HttpRequest>} */
async function receive(connection) {
  let start = new Uint8Array();
  let text = "";
  while (!text.includes("\r\n\r\n")) {
    if (start.length >= MAX_HEAD) throw new Refusal("too_large", "The headers exceed 16 KiB.");
    start = join(start, await connection.read());
    text = String.fromCharCode(...start.subarray(0, MAX_HEAD));
  }
  const head = text.slice(0, text.indexOf("\r\n\r\n"));
  const [first, ...lines] = head.split("\r\n");
  const [method, path = ""] = first.split(" ");
  const headers = new Map(lines.map(header));

  const body = new Uint8Array(lengthOf(headers));
  let part = start.subarray(head.length + 4);
  for (let filled = 0; ; part = await connection.read()) {
    body.set(part.subarray(0, body.length - filled), filled);
    filled += part.length;
    if (filled >= body.length) return { method, path, headers, body };
  }
}

/** @type {(line: string) => [string, string]} */
function header(line) {
  const colon = line.indexOf(":");
  if (colon < 1) throw new Refusal("bad_request", "A header has no name.");
  return [line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()];
}

/** @param {Map<string, string>} headers */
function lengthOf(headers) {
  const length = headers.get("content-length") ?? "0";
  if (headers.has("transfer-encoding") || !/^\d+$/.test(length)) {
    throw new Refusal("bad_request", "A body needs a Content-Length.");
  }
  if (Number(length) > MAX_BODY) throw new Refusal("too_large", "The body exceeds 32 MiB.");
  return Number(length);
}

/** @type {(connection: Connection, status: number, value: unknown) => Promise<unknown>} */
function sendJson(connection, status, value) {
  // Half a surrogate pair, which is all that JSON.stringify escapes so, is unreadable in Rust.
  const json = JSON.stringify(value).replace(/\\\\|\\ud[89a-f]\w\w/g, (escape) =>
    escape.length > 2 ? "\ufffd" : escape,
  );
  const body = utf8(json);
  return connection.send(join(headOf(status, "application/json", body.length), body));
}

/** @type {(connection: Connection, path: string) => Promise<unknown>} */
async function sendFile(connection, path) {
  const { size } = await IOUtils.stat(path);
  return connection.send(headOf(200, "application/octet-stream", size), path);
}

/** @type {(status: number, type: string, length: number) => Bytes} */
function headOf(status, type, length) {
  const lines = [
    `HTTP/1.1 ${status} ${status === 200 ? "OK" : "Error"}`,
    `Content-Type: ${type}`,
    `Content-Length: ${length}`,
    "Connection: close",
  ];
  return utf8(`${lines.join("\r\n")}\r\n\r\n`);
}

module.exports = { listen, serve };
