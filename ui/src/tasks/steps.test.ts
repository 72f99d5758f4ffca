import { expect, test } from "vitest";
import { stepStates } from "./steps";

test("the step now is the next required one, and only while the task is open", () => {
  const optional = [false, false, true, false, false];
  const done = [false, true, false, false, false];
  expect(stepStates(optional, done, true)).toEqual(["skipped", "done", "later", "now", "later"]);
  expect(stepStates(optional, done, false)).not.toContain("now");
});
