import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSlash, VERBS } from "../../src/features/github-runs/slash.ts";

const order = (verb, more) => ({ kind: "run", verb, budget: {}, text: "", ...more });
const mistake = (words) => ({ kind: "mistake", problem: expect.stringContaining(words) });

test.each([
  ["/baton approve", order("approve")],
  ["\ufeff  /Baton\u00a0Approve!\r\n", order("approve")],
  ["／baton　approve。", order("approve")],
  ["/baton: reject too risky\r\nsee above", order("reject", { text: "too risky\nsee above" })],
  ["/baton approve `gh-c12` --step=ship fine", order("approve", { run: "gh-c12", step: "ship", text: "fine" })],
  ["/baton answer --run x1 -- --force  it", order("answer", { run: "x1", text: "--force  it" })],
  ["/baton answer -5", order("answer", { text: "-5" })],
  [
    "/baton resume --max-tokens 2,000,000 --max-time=1h --max-cost 0.5 --adopt",
    order("resume", { adopt: true, budget: { tokens: 2_000_000, seconds: 3600, cost: 0.5 } }),
  ],
  ["/baton resume --max-token 5", mistake("Did you mean --max-tokens?")],
  ["/baton resume --max-tokens lots", mistake("a number")],
  ["/baton resume --max-cost 1,5", mistake("a number")],
  ["/baton approve --adopt", mistake("no option --adopt")],
  ["/baton status --run", mistake("needs a value")],
  ["/baton", { kind: "help" }],
  ["/baton approve?", { kind: "message", text: "approve?" }],
  ["/baton constructor", { kind: "message", text: "constructor" }],
  ["/fix the login page", { kind: "command", text: "/fix the login page" }],
  ["/修复登录", { kind: "command", text: "/修复登录" }],
  ["/batonx approve", { kind: "command", text: "/batonx approve" }],
  ["> /baton approve", undefined],
  ["```\n/baton approve\n```", undefined],
  ["Should I?\n/baton approve", undefined],
  ["\u200b/baton approve", undefined],
  ["", undefined],
])("%j", (body, expected) => {
  expect(parseSlash(body)).toEqual(expected);
});

test("no comment crashes the parser, and only one that opens with a verb decides anything", () => {
  const piece = fc.constantFrom(
    "/baton",
    ...VERBS,
    "--run",
    "--step=",
    "--max-time",
    "--",
    "gh-1",
    " ",
    "\n",
    ">",
    "`",
  );
  const body = fc.array(fc.oneof(piece, piece, fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 9 });
  const property = fc.property(fc.constantFrom("", "/baton "), body, fc.constantFrom("", " "), (start, parts, gap) => {
    const text = start + parts.join(gap);
    const slash = parseSlash(text);
    if (slash?.kind === "run") expect(text).toMatch(new RegExp(`^\\s*[/／]baton[:,]?\\s+${slash.verb}`, "i"));
  });
  fc.assert(property, { seed: 5, numRuns: 3000 });
});

test("an answer arrives as it was typed", () => {
  const answer = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => text === text.trim());
  const property = fc.property(answer, (text) => parseSlash(`/baton answer -- ${text}`).text === text);
  fc.assert(property, { seed: 5, numRuns: 500 });
});
