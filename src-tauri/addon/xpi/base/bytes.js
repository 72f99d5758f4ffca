/** @type {(text: string) => Bytes} */
function utf8(text) {
  return new TextEncoder().encode(text);
}

/** @type {(first: Bytes, second: Bytes) => Bytes} */
function join(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** @param {ArrayBuffer} buffer */
function toHex(buffer) {
  return Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {(hex: string) => Bytes} */
function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

module.exports = { fromHex, join, toHex, utf8 };
