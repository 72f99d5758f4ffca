/**
 * Replaces a file in one step, with one that only the user has ever been able to read.
 * @type {(path: string, value: unknown) => Promise<void>}
 */
async function writePrivate(path, value) {
  const draft = `${path}.${crypto.randomUUID()}.draft`;
  try {
    await IOUtils.writeUTF8(draft, "", { mode: "create" });
    await IOUtils.setPermissions(draft, 0o600);
    await IOUtils.writeUTF8(draft, JSON.stringify(value), { flush: true });
    await IOUtils.move(draft, path);
  } finally {
    await IOUtils.remove(draft, { ignoreAbsent: true });
  }
}

module.exports = { writePrivate };
