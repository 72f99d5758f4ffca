// An attachment's bytes, and its text by page.

const { Download } = require("../base/download.js");
const { Refusal } = require("../base/errors.js");
const { requireObject } = require("../base/library.js");

/** @param {Ref} ref */
async function requireFile(ref) {
  const item = await requireObject(Zotero.Items, ref);
  const path = item.isFileAttachment() && (await item.getFilePathAsync());
  if (!path) throw new Refusal("not_found", `The item ${ref.key} has no file on this computer.`);
  return { item, path };
}

/** @param {{ item: Ref }} input */
async function file({ item }) {
  return new Download((await requireFile(item)).path);
}

/** @param {{ item: Ref, pages?: number[] }} input */
async function text({ item: ref, pages }) {
  const { item, path } = await requireFile(ref);
  /** @param {number} count */
  const within = (count) =>
    pages
      ? [...new Set(pages)].filter((page) => page <= count).sort((a, b) => a - b)
      : Array.from({ length: count }, (_, index) => index + 1);
  if (item.isPDFAttachment()) {
    // Each call opens the file anew, so the one that counts the pages also reads those from the first.
    const leading = !pages || pages.every((page, index) => page === index + 1);
    const first = leading ? (pages?.length ?? null) : 1;
    const { totalPages: pageCount, text } = await Zotero.PDFWorker.getFullText(
      item.id,
      first,
      true,
    );
    const numbers = within(pageCount);
    const texts = await pdfPages(item, numbers, leading ? text : undefined);
    return { pageCount, pages: numbers.map((page, index) => ({ page, text: texts[index] })) };
  }
  const texts = item.isEPUBAttachment() ? await sections(path) : [await wholeText(item, path)];
  const found = within(texts.length).map((page) => ({ page, text: texts[page - 1] }));
  return { pageCount: texts.length, pages: found };
}

/**
 * Zotero joins pages with form feeds and trims the result, which loses blank pages at either end.
 * Only a full count shows that the numbers are right, so anything else is asked for in halves.
 * @type {(item: Item, numbers: number[], known?: string) => Promise<string[]>}
 */
async function pdfPages(item, numbers, known) {
  if (!numbers.length) return [];
  const indexes = numbers.map((page) => page - 1);
  /** @type {string} */
  const joined = known ?? (await Zotero.PDFWorker.getFullText(item.id, indexes, true)).text;
  if (numbers.length === 1 || !joined.trim()) return numbers.map(() => joined.trim());
  const texts = joined.split("\f");
  if (texts.length === numbers.length) return texts.map((page) => page.trim());
  const half = Math.ceil(numbers.length / 2);
  const first = await pdfPages(item, numbers.slice(0, half));
  return [...first, ...(await pdfPages(item, numbers.slice(half)))];
}

/** @param {string} path */
async function sections(path) {
  const { EPUB } = ChromeUtils.importESModule("chrome://zotero/content/EPUB.mjs");
  const book = new EPUB(path);
  try {
    const texts = [];
    for await (const { doc } of book.getSectionDocuments()) {
      texts.push(plainText(doc.body?.outerHTML ?? ""));
    }
    return texts;
  } finally {
    book.close();
  }
}

/** @type {(item: Item, path: string) => Promise<string>} */
async function wholeText({ key, attachmentContentType: type, attachmentCharset }, path) {
  const isHtml = ["text/html", "application/xhtml+xml"].includes(type);
  if (!isHtml && !Zotero.MIME.isTextType(type)) {
    throw new Refusal("bad_request", `Zotero cannot read text from ${key}, of type “${type}”.`);
  }
  const content = decode(await IOUtils.read(path), attachmentCharset);
  return isHtml ? plainText(content) : content;
}

/**
 * Zotero's indexer records windows-1252 for any file that does not name its encoding.
 * @type {(bytes: Uint8Array, recorded: string) => string}
 */
function decode(bytes, recorded) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(recorded || "windows-1252").decode(bytes);
  }
}

/** @type {(html: string) => string} */
function plainText(html) {
  const parser = Cc["@mozilla.org/parserutils;1"].getService(Ci.nsIParserUtils);
  return parser.convertToPlainText(html, Ci.nsIDocumentEncoder.OutputLFLineBreak, 0).trim();
}

module.exports = { file, text };
