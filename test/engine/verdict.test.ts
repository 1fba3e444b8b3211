import fc from "fast-check";
import { expect, test } from "vitest";
import { branchName } from "../../src/engine/branch-name.js";
import { saysToken, tokenFault } from "../../src/engine/verdict.js";
import { scratchRepo } from "../support/scratch.js";

test.each([
  "APPROVED",
  "\n\n  APPROVED  \n\nAll is well.",
  "All is well.\r\n\r\nAPPROVED\r\n",
  "**APPROVED**",
  "`APPROVED`.",
  "**Verdict:** APPROVED",
  "**Status**: `APPROVED`",
  "result: APPROVED.",
  "结论：APPROVED。",
])("%j says APPROVED", (answer) => expect(saysToken(answer, "APPROVED")).toBe(true));

test.each([
  "NOT APPROVED",
  "APPROVED?",
  "If fixed: APPROVED",
  "APPROVED, once the tests pass",
  "UNAPPROVED",
  "approved",
  "~~APPROVED~~",
  "> APPROVED",
  "First line\nAPPROVED\nLast line",
  "Verdict: Status: APPROVED",
  "APPROVED...",
  "APPROVED\nWait, it leaks.\nNOT APPROVED",
  "**Verdict:** Not approved.\nOnce it is fixed I will say:\nAPPROVED",
  "",
])("%j does not", (answer) => expect(saysToken(answer, "APPROVED")).toBe(false));

test("a command only has to print the token, and a model's mention is reported", () => {
  expect(tokenFault("3 checks, ALL_OK now", "ALL_OK", true)).toBeUndefined();
  expect(tokenFault("3 checks, ALL_OK now", "ALL_OK", false)).toContain("seen but not counted");
});

test.each([
  ["APPROVED", true],
  ["no errors, APPROVED by ci", true],
  ["\x1b[32mAPPROVED\x1b[0m", true],
  ["审核APPROVED了", true],
  ['{"state":"APPROVED"}', true],
  ["not APPROVED\nwaiting\nAPPROVED\n", true],
  ["APPROVED: no issues", true],
  ["APPROVED: 0 errors", true],
  ["APPROVED=false reason=tests", false],
  ["APPROVED=no reason=tests", false],
  ["APPROVED=0", false],
  ["APPROVED: no (2 issues)", false],
  ["APPROVED   False   2m", false],
  ['{"APPROVED": null}', false],
  ["NOT APPROVED", false],
  ["NOT_APPROVED", false],
  ["UNAPPROVED", false],
  ["non-APPROVED", false],
  ["It hasn't yet been APPROVED", false],
  ["not **APPROVED**", false],
  ["未APPROVED", false],
  ['{"APPROVED": false}', false],
  ["APPROVED=no\n", false],
  ["NOT APPROVED (two must say APPROVED)", false],
  ["APPROVED\nNOT APPROVED", false],
])("a command that prints %j passes: %s", (output, passes) => {
  expect(tokenFault(output, "APPROVED", true) === undefined).toBe(passes);
});

test("a token's own edges decide what runs on into it", () => {
  expect(tokenFault("10 failed", "0 failed", true)).toContain("a whole word");
  expect(tokenFault("tests[ok]done", "[ok]", true)).toBeUndefined();
  expect(tokenFault("测试未通过", "通过", true)).toContain("not negated");
  expect(tokenFault("测试通过了", "通过", true)).toBeUndefined();
});

test("no word beside the token passes, and any text between two lines changes nothing", () => {
  const word = fc.stringMatching(/^[a-zA-Z不没?!-]{1,8}$/);
  fc.assert(
    fc.property(word, fc.string({ unit: "binary" }), fc.boolean(), (other, middle, before) => {
      expect(saysToken(before ? `${other} PR_READY` : `PR_READY ${other}`, "PR_READY")).toBe(false);
      expect(saysToken(`x\n${middle}\nPR_READY\n${middle}\nx`, "PR_READY")).toBe(false);
      expect(saysToken(`${middle}\nPR_READY`, "PR_READY")).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("git accepts every branch name that is made from a pattern", () => {
  const piece = fc.constantFrom(
    ..."a 登 / . .. - @ { ~ ^ : ? * [ \\ .lock HEAD 😀".split(" "),
    " ",
    "\n",
    "长".repeat(100),
  );
  const names = fc
    .sample(fc.array(piece, { maxLength: 8 }), { seed: 2, numRuns: 120 })
    .map((pieces) => branchName(pieces.join("")));
  const repo = scratchRepo();
  for (const name of new Set(names.filter(Boolean))) expect(repo.git("check-ref-format", "--branch", name)).toBe(name);
});
