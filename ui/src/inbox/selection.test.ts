import { expect, test } from "vitest";
import { nextSelection } from "./selection";

test.each([
  ["the oldest is selected at the start", undefined, "", "ab", "a"],
  ["an arrival leaves a pending selection alone", "b", "ab", "abc", "b"],
  ["a decision moves on to the next", "b", "abc", "ac", "c"],
  ["a decision on the last goes back to the first", "c", "abc", "ab", "a"],
  ["a decision on several skips them all", "a", "abc", "c", "c"],
  ["the last decision stays in view", "a", "a", "", "a"],
  ["an arrival takes over from a decided one", "x", "", "b", "b"],
  ["it is the arrival that takes over, not an older one", "x", "a", "ab", "b"],
  ["a decided one can be looked at while others wait", "x", "ab", "ab", "x"],
])("%s", (_, selected, before, now, expected) => {
  expect(nextSelection(selected, [...before], [...now])).toBe(expected);
});
