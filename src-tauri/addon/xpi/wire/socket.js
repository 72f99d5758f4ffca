// Gecko's loopback sockets, as promises.

const { NetUtil } = ChromeUtils.importESModule("resource://gre/modules/NetUtil.sys.mjs");

const IDLE_MS = 30_000;
const BACKLOG = 128;

/** @type {(contract: string, name: string) => any} */
function create(contract, name) {
  return Cc[`@mozilla.org/${contract};1`].createInstance(Ci[name]);
}

class Connection {
  /** @param {any} transport */
  constructor(transport) {
    this.input = transport.openInputStream(0, 65536, 16).QueryInterface(Ci.nsIAsyncInputStream);
    this.output = transport.openOutputStream(0, 65536, 16);
    this.reader = create("binaryinputstream", "nsIBinaryInputStream");
    this.reader.setInputStream(this.input);
  }

  /**
   * The next bytes. Throws when the peer has gone, or sends nothing for too long.
   * @returns {Promise<Bytes>}
   */
  async read() {
    const timer = setTimeout(() => this.input.close(), IDLE_MS);
    await new Promise((ready) => this.input.asyncWait(ready, 0, 0, Services.tm.mainThread));
    clearTimeout(timer);
    const bytes = new Uint8Array(this.input.available());
    this.reader.readArrayBuffer(bytes.length, bytes.buffer);
    return bytes;
  }

  /**
   * Sends the bytes and then the file, off the main thread, and ends the output.
   * @type {(bytes: Bytes, path?: string) => Promise<unknown>}
   */
  send(bytes, path) {
    const parts = create("io/multiplex-input-stream", "nsIMultiplexInputStream");
    const start = create("io/arraybuffer-input-stream", "nsIArrayBufferInputStream");
    start.setData(bytes.buffer, bytes.byteOffset, bytes.length);
    parts.appendStream(start);
    if (path) {
      const file = create("network/file-input-stream", "nsIFileInputStream");
      file.init(Zotero.File.pathToFile(path), -1, -1, 0);
      parts.appendStream(file);
    }
    const source = parts.QueryInterface(Ci.nsIInputStream);
    return new Promise((done) => NetUtil.asyncCopy(source, this.output, done));
  }

  /** What has been sent still arrives. */
  close() {
    this.input.close();
    this.output.close();
  }
}

/** @type {(serve: (connection: Connection) => void) => { port: number, close(): void }} */
function accept(serve) {
  const socket = create("network/server-socket", "nsIServerSocket");
  // Without the second flag, Zotero going offline would close the port.
  const { LoopbackOnly, KeepWhenOffline } = Ci.nsIServerSocket;
  socket.initSpecialConnection(-1, LoopbackOnly | KeepWhenOffline, BACKLOG);
  socket.asyncListen({
    /** @type {(socket: unknown, transport: unknown) => void} */
    onSocketAccepted: (_, transport) => serve(new Connection(transport)),
    onStopListening() {},
  });
  return { port: socket.port, close: () => socket.close() };
}

module.exports = { Connection, accept };
