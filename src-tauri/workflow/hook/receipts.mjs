// Claims and receipts, in the package's private `runs` folder. `src/receipt.rs` reads them.

/**
 * Takes the plan's id for good, or throws. Creating the file is the one step that decides between
 * this run, a replay and Carrel's revocation.
 * @type {(folder: string, id: string) => Promise<void>}
 */
export async function claim(folder, id) {
  const file = PathUtils.join(folder, "runs", `${id}.claim`);
  try {
    await IOUtils.writeUTF8(file, "", { mode: "create", flush: true });
  } catch (cause) {
    throw new Error("This plan has run before, was revoked or cannot be recorded.", { cause });
  }
}

/** @type {(folder: string, id: string, receipt: Receipt) => Promise<void>} */
export async function writeReceipt(folder, id, receipt) {
  const file = PathUtils.join(folder, "runs", `${id}.json`);
  const draft = `${file}.draft`;
  await IOUtils.writeUTF8(draft, JSON.stringify(receipt, wellFormed), { flush: true });
  await IOUtils.setPermissions(draft, 0o600);
  await IOUtils.move(draft, file);
}

/**
 * Half a surrogate pair would make the whole receipt unreadable in Rust.
 * @type {(key: string, value: unknown) => unknown}
 */
function wellFormed(_, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
