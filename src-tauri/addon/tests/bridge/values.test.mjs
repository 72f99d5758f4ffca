import assert from "node:assert/strict";
import test from "node:test";

import { rebase, same } from "../../xpi/base/values.js";

test("sets ignore order, lists do not, and all empty values are one", () => {
  const [a, b] = [{ name: "a" }, { name: "b" }];
  for (const empty of ["", null, false, [], {}]) {
    for (const name of ["title", "tags", "relations"]) assert.ok(same(name, undefined, empty));
  }
  assert.ok(same("tags", [{ tag: "a" }, { tag: "b" }], [{ type: 0, tag: "b" }, { tag: "a" }]));
  assert.ok(same("relations", { p: ["a", "b"], q: [] }, { p: ["b", "a"] }));
  assert.ok(!same("tags", [{ tag: "a" }], [{ tag: "a", type: 1 }]));
  assert.ok(!same("relations", { p: ["a"] }, { q: ["a"] }));
  assert.ok(!same("creators", [a, b], [b, a]));
  assert.ok(!same("title", "a", "a "));
});

test("a rebased set differs from its base exactly where the edit did", () => {
  const data = (bits) => ({ relations: { p: ["a", "b", "c"].filter((_, n) => (bits >> n) & 1) } });
  for (let all = 0; all < 512; all++) {
    const [from, to, base] = [all & 7, (all >> 3) & 7, all >> 6];
    const { relations } = { ...data(base), ...rebase(data(from), data(to), data(base)) };
    const edited = from ^ to;
    assert.ok(same("relations", relations, data((base & ~edited) | (to & edited)).relations));
  }
});
