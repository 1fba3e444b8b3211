import { describe, expect, test } from "vitest";
import { locateProject } from "../../../src/workflow/project/project.js";
import { loadCandidates } from "../../../src/workflow/triggers/candidates.js";
import { INTENTS } from "../../../src/workflow/triggers/intents.js";
import { matchMessage } from "../../../src/workflow/triggers/message.js";
import { labelled } from "./messages.ts";

const workflow = (name, description, tags = [], commands = []) => ({
  name,
  description,
  tags,
  triggers: [{ type: "command", commands, allow: "writers" }],
});
const OWN = [
  workflow("mend", "Repair a fault", [], ["/mend", "/修补"]),
  workflow("mend-all", "Repair everything", [], ["/mend-all", "/修补全部"]),
  workflow("translate-docs", "Translate the documentation into Japanese", ["i18n"]),
  workflow("invoices", "核对供应商发票并生成付款清单", ["财务"]),
  workflow("ship-storefront", "Deploy the storefront to production"),
];
const BUILT_IN = loadCandidates(locateProject("/")).candidates.map((candidate) => candidate.workflow);
const best = (message) => matchMessage(message, [...OWN, ...BUILT_IN])[0];

describe("keywords", () => {
  test.each([
    ["run workflow mend", "mend", ""],
    ["Please run the mend-all workflow now.", "mend-all", ""],
    ['Run workflow "Mend": the Login\npage', "mend", "the Login\npage"],
    ["执行工作流mend", "mend", ""],
    ["请帮我运行 mend 工作流，登录页", "mend", "登录页"],
    ["  /mend the $(login) test", "mend", "the $(login) test"],
    ["/MEND-all", "mend-all", ""],
    ["／修补登录页", "mend", "登录页"],
    ["/修补全部：马上", "mend-all", "马上"],
  ])("%j starts %s", (message, name, text) => {
    expect(best(message)).toEqual({ workflow: name, intent: null, mode: "keyword", confidence: 1, text });
  });

  test.each([
    "don't run workflow mend",
    "how do I run workflow mend",
    "run workflow mend?",
    "不要执行工作流mend",
    "执行工作流mend吗",
    "run workflow mend_all",
    "run workflow mend-al",
    "/mending",
    "/mend/x is the path",
    "I typed /mend",
    "",
  ])("%j starts nothing", (message) => expect(best(message)?.mode).not.toBe("keyword"));
});

test.each([
  ["帮我搜点AI新闻然后发公众号", "ai-news-daily"],
  ["translate the new pages into Japanese", "translate-docs"],
  ["is translate-docs any use here?", "translate-docs"],
  ["帮我核对一下这个月的发票", "invoices"],
  ["deploy the storefront", "ship-storefront"],
  ["deploy the API", "auto-deploy"],
  ["do a security review of the login code", "security-review"],
  ["review the architecture", "architecture-review"],
  ["fix the failing login test", "fix"],
  ["帮我修复登录的问题", "fix"],
  ["implement dark mode", "implement"],
  ["please review", "auto-code-review"],
  ["I had Japanese food", undefined],
  ["constructor __proto__", undefined],
])("%j is a guess at %s", (message, name) => {
  expect(best(message)?.workflow).toBe(name);
  expect(best(message)?.mode).not.toBe("keyword");
});

test("a workflow that does an intent's job is found in the other language too", () => {
  expect(matchMessage("帮我部署一下", OWN)).toMatchObject([{ workflow: "ship-storefront", intent: "deployment" }]);
});

/** Only counts are reported, so that a failure shows no held-out message to tune on. */
test.each(["development", "held-out"])("the %s messages: 90%% right, and at most 5%% of small talk matched", (set) => {
  const results = labelled(set).map(({ intent, message }) => {
    const [top] = matchMessage(message, BUILT_IN);
    const workflow = INTENTS.find(({ name }) => name === intent)?.workflow;
    return { isTalk: intent === "none", right: top?.workflow === workflow };
  });
  const share = (isTalk) => {
    const some = results.filter((result) => result.isTalk === isTalk);
    return some.filter(({ right }) => right).length / some.length;
  };
  expect(share(false)).toBeGreaterThanOrEqual(0.9);
  expect(share(true)).toBeGreaterThanOrEqual(0.95);
});
