// Searching a large registry, and listing a long history.
import assert from "node:assert";
import { createHash } from "node:crypto";
import { formatIndex } from "../../build/modules/features/registry/index-file.js";
import { git, writeFiles } from "../scratch.mjs";
import { againstNode } from "./start.mjs";

const ENTRIES = 10_000;
const COMMITS = 1000;

const VERBS = ["review", "deploy", "backup", "monitor", "triage", "translate", "release", "audit", "test", "report"];
const NOUNS = ["code", "docs", "database", "issues", "images", "logs", "mail", "site", "api", "models", "news"];
const CHINESE = ["代码审查", "自动部署", "数据备份", "服务监控", "问题分类", "文档翻译", "每日新闻"];

function entry(index) {
  const [verb, noun, chinese] = [VERBS, NOUNS, CHINESE].map((words) => words[index % words.length]);
  const name = `${verb}-${noun}-${index}`;
  return {
    name,
    version: "1.2",
    description: `Runs a ${verb} of the project's ${noun} every day, and says what it found. 每天进行${chinese}并汇报结果`,
    tags: [verb, noun, chinese],
    commands: [`/${verb}`],
    powers: ["commands", "agents", "toolset:read", "approval"],
    owner: `owner${index % 900}`,
    issue: index + 1,
    rating: 1 + (index % 41) / 10,
    ratings: 1 + (index % 50),
    installs: index % 700,
    versions: ["1.2", "1.1", "1.0"].map((version) => ({
      version,
      sha256: createHash("sha256").update(`${name}@${version}`).digest("hex"),
    })),
  };
}

function workflow(index) {
  const steps = Array.from(
    { length: 20 },
    (_, step) => `  - id: step-${step}\n    command: echo ${Math.floor((index + step) / 20)}\n`,
  );
  return `name: release\nversion: "1.${index}"\nsteps:\n${steps.join("")}`;
}

export function search(bench) {
  const workflows = Array.from({ length: ENTRIES }, (_, index) => entry(index));
  writeFiles(bench.folder, { "registry/community-index.json": formatIndex({ workflows }) });
  return againstNode(bench, {
    work: "`community search` over 10,000 entries",
    limit: 10,
    args: ["community", "search", "code review 代码审查", "--registry", "./registry"],
    check: (stdout) => assert.match(stdout, /^review-code-\d+ /),
  });
}

/** Every commit changes the workflow, and the one in the middle renames it. */
export function versions(bench) {
  const { folder } = bench;
  const commits = Array.from({ length: COMMITS }, (_, index) => {
    const text = workflow(index);
    return [
      "commit refs/heads/main",
      `committer Bench <bench@example.invalid> ${1_700_000_000 + index * 60} +0000`,
      `data <<END\nChange ${index}\nEND`,
      "deleteall",
      `M 100644 inline workflows/${index < COMMITS / 2 ? "ship" : "release"}.yaml`,
      `data ${text.length}\n${text}\n`,
    ].join("\n");
  });
  git(folder, ["init", "-q", "-b", "main"]);
  git(folder, ["fast-import", "--quiet"], commits.join(""));
  git(folder, ["checkout", "-q", "main"]);
  return againstNode(bench, {
    work: "`versions` over 1,000 commits",
    limit: 10,
    args: ["versions", "release"],
    check: (stdout) => assert.equal(stdout.trimEnd().split("\n").length, COMMITS + 1),
  });
}
