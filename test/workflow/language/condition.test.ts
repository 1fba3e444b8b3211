import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCondition } from "../../../src/workflow/language/condition.js";
import { conditionReferences, evaluateCondition } from "../../../src/workflow/language/condition-eval.js";

const asInput = (name) => ({ kind: "input", name, path: [] });

function holds(source, values = {}) {
  const { expression, problems } = parseCondition(source, asInput);
  expect(problems).toEqual([]);
  return evaluateCondition({ source, expression }, ({ name }) => values[name] ?? null);
}

test.each([
  ["a == 'yes'", "yes", true],
  ['{{ a }} == "yes"', " yes\n", true],
  ["'{{a}}' != 'yes'", "Yes", true],
  ["a == null", "", true],
  ["a == ''", null, true],
  ["a != null", "0", true],
  ["a == 0", "", false],
  ["a == 3", "   3", true],
  ["a == '1.1'", "1.10", false],
  ["a == 1.1", "1.10", true],
  ["a == 12345678901234567890", "12345678901234567891", false],
  ["a == true", "True", true],
  ["a == false", "", false],
  ["a > 9", "10", true],
  ["a > '9'", "10", true],
  ["a >= -1.5", -1.5, true],
  ["a > '1.9.0'", "1.10.0", true],
  ["a >= 1.10.0", "v1.10.0-rc.1", false],
  ["a > 18", "v20.1.0", true],
  ["a > v3.9", "3.12", true],
  ["a > 3.9", "3.12", false],
  ["a >= 3.10", "3.12", true],
  ["a >= 0.80", "0.9", true],
  ["a > '85.25'", "85.50", true],
  ["a > '95%'", "100%", true],
  ["a > 'node-9'", "node-10", true],
  ["a > 9007199254740992", "9007199254740993", true],
  ["a < '2026-01-01T09:00:00Z'", "2026-01-01T10:00:00+02:00", true],
  ["a == false", "no", true],
  ["a && a > 3", null, false],
  ["a < '2026-02-01'", "2026-01-31", true],
  ["a contains '中文'", "有中文的", true],
  ["a contains 'bug'", ["bugfix"], false],
  ["a contains 2", ["1", "2"], true],
  ["a contains 'constructor'", {}, false],
  ["a contains 'key'", { key: null }, true],
  ["a contains missing", "text", false],
  ["!a contains 'x'", "abc", true],
  [String.raw`a == 'it\'s \{{b}}'`, "it's {{b}}", true],
  ["a == 'no'", "'no' || true", false],
  ["true || false && false", null, true],
  ["(true || false) && false", null, false],
  ...["", " ", "false", "0", "null", "no", "OFF", "None", "0.0", 0, false, [], {}].map((value) => ["a", value, false]),
  ...["No.", "**False**", "n", "undefined", "[ ]"].map((value) => ["a", value, false]),
  ...["0e12345", ".", "no.txt", "nope", "1", 2, true, [0]].map((value) => ["a", value, true]),
])("%s with %j is %s", (source, a, expected) => {
  expect(holds(source, { a })).toBe(expected);
});

test.each([
  ["a > 90", "95%", 'the text "95%" and the number 90 cannot be put in order'],
  ["a > '9 GB'", "100 MB", "cannot be put in order"],
  ["a < 1", "many", "cannot be put in order"],
  ["a > '1.2.3'", "command not found", "cannot be put in order"],
  ["a < 1", "", "an empty value and the number 1"],
  ["a < 1", null, "an empty value"],
  ["a > 0", [1], "a list and the number 0"],
  ["a > '3.9'", "3.12", "as numbers and in another as versions"],
  ["a >= 3.10", "3.9", "as numbers and in another as versions"],
  ["a == 16", "0x10", "cannot be compared"],
  ["a == 0", "0e12345", "cannot be compared"],
  ["a != true", "maybe", "cannot be compared"],
  ["a == 1", true, "cannot be compared"],
  ["a == 'x'", { x: 1 }, "an object cannot be compared"],
  ["a contains 'bug'", [{ name: "bug" }], "the first is an object"],
])("%s with %j has no answer", (source, a, message) => {
  expect(() => holds(source, { a })).toThrow(message);
});

test("a status may be compared with a bare word", () => {
  expect(holds("run-tests.status == failed", { "run-tests.status": "failed" })).toBe(true);
});

test.each([
  ["a = 1", "=", "Write == instead"],
  ["a === 1", "===", "Write == instead"],
  ["a and b", "and", "Write && instead"],
  ["not a", "not", "Write ! instead"],
  ["a == 'yes", "'", "closing '"],
  ["(a || b", "(", "closing )"],
  ["a ==", "=", "Use references"],
  ["a < b < c", "<", "Use references"],
  ["process.exit(1)", "(", "Use references"],
  ["${{ a == 1 }}", "${{", "braces"],
  ["{{a > 1}}", "{{", "braces"],
  ["a == 'v{{b}}'", "'v{{b}}'", "alone"],
  [`${"(".repeat(100_000)}a`, "(", "in a step"],
  [`${"!".repeat(100_000)}a`, "!", "in a step"],
])("refuses mistake %#, and reports no name in it", (source, underlined, fix) => {
  const { expression, problems } = parseCondition(source, () => expect.unreachable());
  expect(expression).toBeUndefined();
  expect(problems).toMatchObject([{ code: "bad-condition", fix: expect.stringContaining(fix) }]);
  expect(source.slice(problems[0].start, problems[0].end)).toBe(underlined);
});

test("each name is resolved once, with its place", () => {
  const seen = [];
  const source = "{{a.b}} > 1 && !(主题 || c)";
  const { expression } = parseCondition(source, (name, start, end) => {
    seen.push(source.slice(start, end));
    return asInput(name);
  });
  expect(seen).toEqual(["{{a.b}}", "主题", "c"]);
  expect(conditionReferences({ source, expression })).toEqual(["a.b", "主题", "c"].map(asInput));
  expect(parseCondition(source, () => undefined)).toEqual({ problems: [] });
});

test("a long condition is not a deep one", () => {
  expect(holds(`${"false || ".repeat(20_000)}true`)).toBe(true);
});

test("generated conditions mean what they would in JavaScript", () => {
  const small = fc.integer({ min: -3, max: 3 });
  const { any } = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 5 },
      fc.tuple(small, fc.constantFrom("==", "!=", "<", "<=", ">", ">="), small).map((parts) => parts.join(" ")),
      tie("any").map((inner) => `!(${inner})`),
      tie("any").map((inner) => `(${inner})`),
      fc.tuple(tie("any"), fc.constantFrom("&&", "||"), tie("any")).map((parts) => parts.join("")),
    ),
  }));
  const agrees = (source) => holds(source) === new Function(`return ${source}`)();
  fc.assert(fc.property(any, agrees), { seed: 20, numRuns: 1000 });
});

function answerTo(source) {
  try {
    return holds(source);
  } catch (error) {
    return /cannot be (put in order|compared)/.test(error.message) || error;
  }
}

test("any text gives an expression or one problem inside it", () => {
  const piece = fc.constantFrom(..."a 1 - . ' \" \\ {{ }} ( ) ! = == < && | contains null 😀".split(" "), " ", "\n");
  const check = (parts) => {
    const source = parts.join("");
    const { expression, problems } = parseCondition(source, asInput);
    if (expression) return typeof answerTo(source) === "boolean";
    return problems.length === 1 && problems[0].start >= 0 && problems[0].end <= source.length;
  };
  fc.assert(fc.property(fc.array(piece), check), { seed: 20, numRuns: 3000 });
});
