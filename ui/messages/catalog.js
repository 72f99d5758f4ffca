// Reads the window's Fluent files, for the checks and the types that are made from them.

import { readdirSync, readFileSync } from "node:fs";
import { URL } from "node:url";
import { parse, Visitor } from "@fluent/syntax";

const LOCALES = new URL("../../locales/", import.meta.url);

export const languages = readdirSync(LOCALES);

class Variables extends Visitor {
  names = new Set();
  visitVariableReference({ id }) {
    this.names.add(id.name);
  }
}

function describe(file, entry) {
  if (entry.type === "Junk") throw new Error(`${file} is not valid Fluent at: ${entry.content}`);
  if (entry.type !== "Message") return [];
  const variables = new Variables();
  variables.visit(entry);
  return { id: entry.id.name, variables: [...variables.names].sort() };
}

/** Every message of a language with the variables that it uses. The folder `desk` belongs to Rust. */
export function messages(language) {
  return readdirSync(new URL(language, LOCALES))
    .filter((name) => name.endsWith(".ftl"))
    .flatMap((name) => {
      const file = `${language}/${name}`;
      const { body } = parse(readFileSync(new URL(file, LOCALES), "utf8"), {});
      return body.flatMap((entry) => describe(file, entry));
    });
}
