import type { ValueView } from "../lib/bindings";

/** As much of a value as can be read, without its marks. */
export const textOf = (value: ValueView) =>
  value.state === "unreadable" ? "" : value.spans.map(({ text }) => text).join("");
