import { describe, expect, test } from "vitest";
import { compareVersions } from "../../../src/base/version-order.ts";
import { parseAddress } from "../../../src/features/registry/address.ts";
import { search } from "../../../src/features/registry/search.ts";
import { secretsIn } from "../../../src/features/registry/secrets.ts";

test("versions are ordered by number, with a prerelease before its release", () => {
  const ordered = ["0.9", "1.0-alpha", "1.0-beta.2", "1.0-beta.10", "1.0", "v1.0.1", "1.9", "1.10", "2"];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
  expect(compareVersions("1.0", "1.0.0")).toBe(0);
});

describe("search", () => {
  const entry = (name, description, more) => ({
    name,
    description,
    tags: [],
    commands: [],
    rating: null,
    ratings: 0,
    installs: 0,
    ...more,
  });
  const entries = [
    entry("mail-digest", "Summarises email every day"),
    entry("ai-news", "每天搜索AI新闻，写成公众号文章"),
    entry("code-review", "Reviews a pull request", { commands: ["/代码审查"] }),
    entry("review", "Checks prose", { tags: ["审查"] }),
    entry("deploy", "Ships the code after a review", { rating: 5, ratings: 90 }),
    entry("backup-a", "Backs up a folder", { rating: 5, ratings: 1 }),
    entry("backup-b", "Backs up a folder", { rating: 4.6, ratings: 200 }),
    entry("backup-c", "Backs up a folder", { rating: 1, ratings: 9, installs: 500 }),
  ];
  test.each([
    ["review", ["review", "code-review", "deploy"]],
    ["Code Reviews", ["code-review", "deploy", "review"]],
    ["deployment", ["deploy"]],
    ["ai", ["ai-news"]],
    ["ＡＩ", ["ai-news"]],
    ["帮我找AI新闻", ["ai-news"]],
    ["代码审查", ["code-review", "review"]],
    ["闻", ["ai-news"]],
    ["backups", ["backup-b", "backup-a", "backup-c"]],
    ["a digest for me", ["mail-digest"]],
    [".* (", []],
    ["constructor", []],
  ])("%s", (query, names) => {
    expect(search(entries, query).map(({ name }) => name)).toEqual(names);
  });
});

describe("secrets", () => {
  const found = (line) =>
    secretsIn(new Map([["a.yaml", `# first\n${line}`]]), { MY_TOKEN: "plain words here", HOME: "/home/somebody-else" });
  test.each([
    [`curl -H "Authorization: ghp_${"a1".repeat(18)}"`, "a GitHub token"],
    [`key: sk-ant-${"Ab1".repeat(10)}`, "an API key"],
    [`id=AKIA${"A1".repeat(8)}`, "an AWS key"],
    [`-----BEGIN OPENSSH ${"PRIVATE"} KEY-----`, "a private key"],
    ["psql postgres://app:s3cr3tword@db.example.invalid/app", "a password in a URL"],
    [`API_KEY: "${"9f".repeat(16)}"`, "a password or a key"],
    ["echo plain words here", "the value of $MY_TOKEN"],
  ])("finds %s", (line, kind) => {
    expect(found(line)).toEqual([`a.yaml:2 holds ${kind}`]);
  });

  test.each([
    "secrets: [NPM_TOKEN]",
    "max_tokens: 2000000000000000000",
    "git clone https://x:$TOKEN@example.invalid/a",
    "git clone https://x:{{env.TOKEN}}@example.invalid/a",
    "id: task-list-of-the-risk-assessment",
    "ls /home/somebody-else",
    `echo ghp_${"a1".repeat(18)} # baton:not-a-secret`,
  ])("lets through %s", (line) => {
    expect(found(line)).toEqual([]);
  });
});

// Only an address with `repo` is ever sent the token.
test.each([
  ["acme/flows", "acme/flows", true],
  ["https://github.com/acme/flows.git", "https://github.com/acme/flows.git", true],
  ["git@github.com:acme/flows.git", "git@github.com:acme/flows.git", true],
  ["https://github.com.example.invalid/acme/flows", "https://github.com.example.invalid/acme/flows", false],
  ["http://github.com/acme/flows", "http://github.com/acme/flows", false],
  ["https://me:word@example.invalid/acme/flows", "https://example.invalid/acme/flows", false],
])("the address %s", async (given, name, onGitHub) => {
  expect(await parseAddress(given, import.meta.dirname)).toMatchObject({
    name,
    repo: onGitHub ? { owner: "acme", repo: "flows" } : undefined,
  });
});
