// Gecko's globals, as far as the add-on's files and keys need them.

import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

export function fakeGecko(folder) {
  return {
    ChromeUtils: { importESModule: () => ({}) },
    PathUtils: { join: path.join, profileDir: folder },
    Services: { env: { get: () => path.join(folder, "share") } },
    IOUtils: {
      computeHexDigest: async (file) => sha256(await fs.readFile(file)),
      copy: fs.copyFile,
      getChildren: fs.readdir,
      makeDirectory: (name) => fs.mkdir(name, { recursive: true }),
      async move(from, to, { noOverwrite } = {}) {
        if (noOverwrite) await fs.writeFile(to, "", { flag: "wx" });
        await fs.rename(from, to);
      },
      readJSON: async (file) => JSON.parse(await fs.readFile(file, "utf8")),
      remove: (name) => fs.rm(name, { force: true, recursive: true }),
      setPermissions: fs.chmod,
      stat: async (file) => ({ type: (await fs.stat(file)).isFile() ? "regular" : "directory" }),
      writeUTF8: (file, text) => fs.writeFile(file, text),
    },
  };
}
