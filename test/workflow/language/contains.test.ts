import fc from "fast-check";
import { expect, test } from "vitest";
import { contains, equal } from "../../../src/workflow/language/comparisons.js";

const value = fc.constantFrom(
  null,
  "",
  " ",
  "a",
  " a\n",
  "1",
  "1.0",
  "01",
  "2",
  "0e1",
  0,
  1,
  2.5,
  "2.50",
  true,
  "yes",
  [1],
  "[1]",
  {},
);
const outcome = (decide) => {
  try {
    return decide();
  } catch {
    return "undecided";
  }
};

test("a list contains what one of its items equals, however often it is asked", () => {
  const property = fc.property(fc.array(value, { maxLength: 4 }), fc.array(value), (list, parts) => {
    for (const part of parts) {
      const each = list.map((item) => outcome(() => equal(item, part)));
      const isUndecided = each.length > 0 && each.every((same) => same === "undecided");
      expect(outcome(() => contains(list, part))).toBe(isUndecided ? "undecided" : each.includes(true));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
