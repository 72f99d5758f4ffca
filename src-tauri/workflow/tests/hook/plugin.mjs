// Runs the hook as the plugin does: joined into one script, on a package folder of its own.

import { Buffer } from "node:buffer";
import { createHmac, randomBytes, randomUUID } from "node:crypto";
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { fakeZotero } from "./zotero.mjs";

globalThis.PathUtils = { join };
globalThis.IOUtils = {
  read: fs.readFile,
  writeUTF8: (path, text, { mode }) =>
    fs.writeFile(path, text, { flag: mode === "create" ? "wx" : "w" }),
  setPermissions: fs.chmod,
  move: fs.rename,
};

const source = (path) => fs.readFile(new URL(`../../${path}`, import.meta.url), "utf8");
const names = await fs.readdir(new URL("../../hook", import.meta.url));
const modules = names.filter((name) => name.endsWith(".mjs")).map((name) => source(`hook/${name}`));
const script = (await Promise.all(modules)).join("").replace(/^import .*\n/gm, "");
const { applyResult } = await import(
  `data:text/javascript;base64,${Buffer.from(script).toString("base64")}`
);
const manifest = JSON.parse(await source("workflow.json"));

export const contract = JSON.parse(await source("tests/contract.json"));

/** A row in My Library. With no `expected`, any old value will do. */
export function row(key, kind, name, value, expected) {
  return [1, key, kind, name, value, expected ?? "", expected !== undefined];
}

export async function installed(test) {
  const folder = await fs.mkdtemp(join(tmpdir(), "carrel-apply-"));
  test.after(() => fs.rm(folder, { recursive: true }));
  const key = randomBytes(32);
  await fs.writeFile(join(folder, "key"), key);
  await fs.mkdir(join(folder, "runs"));

  const world = fakeZotero();
  world.runs = join(folder, "runs");
  world.sign = (rows, overrides) => {
    const fields = {
      id: randomUUID(),
      version: manifest.version,
      signedAt: Date.now(),
      rows,
      ...overrides,
    };
    const plan = JSON.stringify(fields);
    return { plan, signature: createHmac("sha256", key).update(plan).digest("hex") };
  };
  world.submit = async (parameter) => {
    const runtime = { zotero: world.zotero, workflowRootDir: folder };
    await applyResult({ request: { parameter }, manifest, runtime });
    const receipt = join(world.runs, `${JSON.parse(parameter.plan).id}.json`);
    return JSON.parse(await fs.readFile(receipt, "utf8"));
  };
  world.apply = (rows, overrides) => world.submit(world.sign(rows, overrides));
  world.state = () => [structuredClone(world.db), world.memory()];
  return world;
}
