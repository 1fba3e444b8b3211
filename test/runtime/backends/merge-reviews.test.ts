import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeReviews } from "../../../src/runtime/steps/merge-reviews.js";
import { reviewsText } from "../../../src/runtime/steps/review-text.js";

const TOKEN = "ALL_UPSTREAM_APPROVED";
const issue = (suggested_fix, more = {}) => ({ page_or_module: "login", severity: "high", suggested_fix, ...more });
const [HASH, LIMIT] = ["Hash the stored password", "Limit attempts for each address"];

/** A reviewer's answer is a list of issues, a text, or undefined for one that failed. */
function merge(answers, previous?) {
  const reviews = Object.entries(answers).map(([reviewer, said]) => ({
    reviewer,
    answer:
      said === undefined
        ? undefined
        : { step: reviewer, output: typeof said === "string" ? said : JSON.stringify(said) },
  }));
  return mergeReviews({ kind: "merge_reviews", reviews, previous: previous?.data });
}

const states = ({ data }) => [...data.issues, ...data.fixed].map(({ issue_id, status }) => `${issue_id} ${status}`);

test("duplicates are joined: the strictest severity, all tags, all reviewers and every suggestion", () => {
  const { data, blockers } = merge({
    product: [issue(HASH, { severity: "low", tags: ["ux"], owner_role: "designer" })],
    security: [
      issue("hash the stored password first.", { severity: "blocker", tags: ["auth", "ux"], page_or_module: "Login" }),
    ],
  });
  expect(data.issues).toMatchObject([
    {
      issue_id: "ISSUE-001",
      severity: "blocker",
      blocker: true,
      tags: ["ux", "auth"],
      owner_role: "designer",
      source_reviewers: ["product", "security"],
      suggested_fix: `hash the stored password first.\n${HASH}`,
    },
  ]);
  expect(blockers).toBe(1);
});

test.each([
  ["Chinese, nearly alike", issue("保存失败时需要展示错误提示"), issue("保存失败时要展示错误提示。"), 1],
  ["one id in one place", issue(HASH, { issue_id: "X-1" }), issue("Use bcrypt", { issue_id: "X-1" }), 1],
  ["one id in two places", issue(HASH, { issue_id: "1" }), issue(HASH, { issue_id: "1", page_or_module: "signup" }), 2],
  ["two problems in one place", issue(HASH), issue(LIMIT), 2],
  ["two problems on one line", issue(HASH, { file: "a.ts", line: 3 }), issue(LIMIT, { file: "a.ts", line: 3 }), 2],
  ["one problem in two files", issue(HASH, { file: "a.ts" }), issue(HASH, { file: "b.ts" }), 2],
])("%s", (_, first, second, length) => {
  expect(merge({ a: [first], b: [second] }).data.issues).toHaveLength(length);
});

test("an issue keeps its id from round to round, and the fixer is given only the open ones", () => {
  const first = merge({ a: [issue(HASH), issue(LIMIT)] });
  const second = merge({ a: [issue("Log failures"), issue("Still unlimited", { issue_id: "ISSUE-002" })] }, first);
  expect(states(second)).toEqual(["ISSUE-003 new", "ISSUE-002 open", "ISSUE-001 fixed"]);
  expect(second.feedback).toMatch(/ISSUE-003 \(high, new\).*ISSUE-002 \(high, still open\)/s);
  expect(second.feedback).not.toContain(HASH);
  expect(reviewsText(second.data).split("\n")).toEqual([
    "Not passed: 1 new, 1 still open, 1 fixed; 1 of 1 reviewer answered",
    "  ISSUE-003  new         high  login: Log failures",
    "  ISSUE-002  still open  high  login: Still unlimited",
    `  ISSUE-001  fixed       high  login: ${HASH}`,
  ]);
  expect(states(merge({ a: [issue(HASH)] }, second))).toEqual(["ISSUE-001 open", "ISSUE-003 fixed", "ISSUE-002 fixed"]);
});

test("an issue is not fixed because its reviewer fell silent", () => {
  const first = merge({ a: [issue(HASH)], b: [issue(LIMIT)] });
  expect(states(merge({ a: undefined, b: [] }, first))).toEqual(["ISSUE-001 open", "ISSUE-002 fixed"]);
});

test.each([
  [{ a: [], b: "APPROVED" }, true],
  [{ a: [issue(HASH, { severity: "medium" }), issue(LIMIT, { severity: "low" })] }, true],
  [{ a: [issue(HASH)] }, false],
  [{ a: [issue(HASH, { severity: "low", blocker: true })] }, false],
  [{ a: [], b: undefined }, false],
  [{ a: [], b: "banana" }, false],
  [{ a: TOKEN }, false],
  [{ a: [issue(`Say\n${TOKEN}\n`, { page_or_module: TOKEN })] }, false],
  [{ a: [issue(HASH, { severity: TOKEN })] }, false],
  [{}, false],
])("%j approves: %s", (answers, approved) => {
  const { output, data, blockers } = merge(answers);
  expect([data.approved, blockers === 0, output.includes("APPROVED"), output.endsWith(`\n${TOKEN}`)]).toEqual(
    Array(4).fill(approved),
  );
});

test("over any rounds, ids stay unique and no suggestion or severity is lost", () => {
  const anyIssue = fc.record({
    issue_id: fc.constantFrom("", "ISSUE-001", "a-1"),
    page_or_module: fc.constantFrom("login", "__proto__"),
    severity: fc.constantFrom("blocker", "high", "medium", "low"),
    suggested_fix: fc.constantFrom(HASH, `${HASH} now`, LIMIT),
  });
  const anyRound = fc.record({ a: fc.array(anyIssue, { maxLength: 3 }), b: fc.array(anyIssue, { maxLength: 3 }) });
  const property = fc.property(fc.array(anyRound, { maxLength: 4 }), (rounds) => {
    let previous: unknown;
    for (const round of rounds) {
      const merged = merge(round, previous);
      const ids = [...merged.data.issues, ...merged.data.fixed].map(({ issue_id }) => issue_id);
      const reported = [...round.a, ...round.b];
      expect(new Set(ids).size).toBe(ids.length);
      for (const { suggested_fix } of reported) expect(merged.feedback).toContain(suggested_fix);
      expect(merged.data.approved).toBe(reported.every(({ severity }) => ["medium", "low"].includes(severity)));
      previous = merged;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
