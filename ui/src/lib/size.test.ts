import { expect, test } from "vitest";
import { size } from "./size";

test("a size has three digits at most", () => {
  const sizes = [0, 1, 999, 1000, 12_449_000, 999_600].map(size);
  expect(sizes).toEqual(["0 bytes", "1 byte", "999 bytes", "1 kB", "12.4 MB", "1 MB"]);
});
