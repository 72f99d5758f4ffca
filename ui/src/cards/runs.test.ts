import { expect, test } from "vitest";
import { runsOf } from "./runs";

test("only long runs of unchanged lines are folded", () => {
  const [same, changed] = [{ same: true }, { same: false }];
  const lines = [same, changed, same, same, same, same, changed, same, same, same];
  expect(runsOf(lines)).toEqual([same, changed, 4, changed, same, same, same]);
  expect(runsOf([same, same, same, same, same])).toEqual([5]);
});
