import { describe, expect, test } from "vitest";
import { eventFacts, matchEvent } from "../../../src/workflow/triggers/events.js";
import { passesFilter } from "../../../src/workflow/triggers/filter.js";

const on = (event, filters = {}) => ({
  ...{ type: "event", event, allow: "writers", types: [], branches: [], tags: [], paths: [], labels: [] },
  ...filters,
});
const pr = (action, more = {}) => ({
  action,
  pull_request: { number: 7, base: { ref: "main" }, head: { ref: "topic" }, labels: [{ name: "Bug" }] },
  ...more,
});
const issue = (action, more = {}) => ({ action, issue: { number: 3, labels: [{ name: "bug" }] }, ...more });
const branch = { ref: "refs/heads/main" };
const tag = { ref: "refs/tags/v1.2" };
const mail = { action: "mail", client_payload: { subject: "Hi" } };

test.each([
  [["feature/*"], "feature/a", true],
  [["feature/*"], "feature/a/b", false],
  [["feature/**"], "feature/a/b", true],
  [["**/README.md"], "README.md", true],
  [["docs/**/*.md"], "docs/a.md", true],
  [["**.js"], "src/a.js", true],
  [["*.js"], "ajs", false],
  [["*.jsx?"], "a.js", true],
  [["v[12].[0-9]+"], "v2.10", true],
  [["v[12].[0-9]+"], "v3.1", false],
  [["c\\+\\+"], "c++", true],
  [["a(b|c)$"], "a(b|c)$", true],
  [["文档/**"], "文档/说明.md", true],
  [["[z-a]", "[a-c-e]", "+", "["], "x", false],
  [["**", "!docs/**"], "docs/a", false],
  [["**", "!docs/**", "docs/a"], "docs/a", true],
  [["!docs/**"], "src/a", true],
])("the filter %j on %s gives %s", (patterns, name, passes) => {
  expect(passesFilter(patterns, name)).toBe(passes);
});

describe("matchEvent", () => {
  test.each([
    ["a PR opened", on("pull_request"), "pull_request", pr("opened"), true],
    ["a PR closed", on("pull_request"), "pull_request", pr("closed"), false],
    ["a listed type", on("pull_request", { types: ["closed"] }), "pull_request", pr("closed"), true],
    ["another event", on("push"), "pull_request", pr("opened"), false],
    ["a PR's base", on("pull_request", { branches: ["main"] }), "pull_request", pr("opened"), true],
    ["a PR's head", on("pull_request", { branches: ["topic"] }), "pull_request", pr("opened"), false],
    ["a label in another case", on("pull_request", { labels: ["bug"] }), "pull_request", pr("opened"), true],
    [
      "the label added",
      on("issues", { labels: ["bug"] }),
      "issues",
      issue("labeled", { label: { name: "bug" } }),
      true,
    ],
    ["a second label", on("issues", { labels: ["bug"] }), "issues", issue("labeled", { label: { name: "x" } }), false],
    ["an issue edited", on("issues"), "issues", issue("edited"), false],
    ["a label on a PR", on("label"), "pull_request", pr("labeled", { label: { name: "x" } }), true],
    ["a label created", on("label"), "label", { action: "created", label: { name: "x" } }, false],
    ["a release drafted", on("release"), "release", { action: "created", release: { tag_name: "v1" } }, false],
    [
      "a release's tag",
      on("release", { tags: ["v*"] }),
      "release",
      { action: "published", release: { tag_name: "v1" } },
      true,
    ],
    ["a tag, for branches", on("push", { branches: ["**"] }), "push", tag, false],
    ["a branch, for tags", on("push", { tags: ["**"] }), "push", branch, false],
    ["a tag, for both", on("push", { branches: ["main"], tags: ["v*"] }), "push", tag, true],
    ["mail", on("mail"), "mail", { subject: "Hi" }, true],
    ["mail through GitHub", on("mail"), "repository_dispatch", mail, true],
    ["a dispatch by its type", on("repository_dispatch", { types: ["mail"] }), "repository_dispatch", mail, true],
    ["a payload that is no object", on("push", { branches: ["main"] }), "push", null, false],
  ])("%s", (_, trigger, name, payload, fires) => {
    expect(matchEvent([{ type: "manual" }, trigger], { name, payload })).toBe(fires ? trigger : undefined);
  });

  test("one changed path must pass the filter, except for a tag", () => {
    const fires = (payload, changedPaths) =>
      matchEvent([on("push", { paths: ["src/**"] })], { name: "push", payload, changedPaths }) !== undefined;
    expect([fires(branch, ["a", "src/a"]), fires(branch, ["a"]), fires(tag, ["a"])]).toEqual([true, false, true]);
  });
});

test.each([
  [
    "pull_request",
    pr("opened"),
    { pr: { number: 7, base: "main", head: "topic" }, subject: { kind: "pr", number: 7 } },
  ],
  ["issues", issue("opened"), { subject: { kind: "issue", number: 3 } }],
  ["issue_comment", { issue: { number: 7, pull_request: {} } }, { subject: { kind: "pr", number: 7 } }],
  ["push", branch, { subject: { kind: "branch", name: "main" } }],
  ["push", tag, { subject: { kind: "tag", name: "v1.2" } }],
  ["repository_dispatch", mail, { event: { subject: "Hi" } }],
])("the facts of %s", (name, payload, facts) => {
  expect(eventFacts({ name, payload })).toEqual({ event: payload, ...facts });
});
