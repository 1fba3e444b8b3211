import { describe, expect, onTestFinished, test, vi } from "vitest";
import { movesOf } from "../../../src/features/detect/moves.js";
import { withoutSecrets } from "../../../src/features/detect/secrets.js";
import { rhythmOf } from "../../../src/features/detect/times.js";
import { commandTemplate, Names, textTemplate } from "../../../src/features/detect/variables.js";

describe("secrets", () => {
  test.each([
    ["NPM_TOKEN=hunter2 npm publish", "NPM_TOKEN=‹NPM_TOKEN› npm publish"],
    ['export DB_PASSWORD="two words"', 'export DB_PASSWORD="‹DB_PASSWORD›"'],
    ["tool --api-key hunter2 --fast", "tool --api-key ‹API_KEY› --fast"],
    ["tool --fast --token=hunter2", "tool --fast --token=‹TOKEN›"],
    [
      "curl 'https://example.com/?a=1&access_token=hunter2&b=2'",
      "curl 'https://example.com/?a=1&access_token=‹ACCESS_TOKEN›&b=2'",
    ],
    [`curl -d '{"password": "hunter2"}'`, `curl -d '{"password": "‹PASSWORD›"}'`],
    ['curl -H "Authorization: Bearer hunter2"', 'curl -H "Authorization: Bearer ‹API_TOKEN›"'],
    ['curl -H "X-Api-Key: hunter2"', 'curl -H "X-Api-Key: ‹X_API_KEY›"'],
    ["curl -u me:hunter2 example.com", "curl -u me:‹PASSWORD› example.com"],
    ["psql postgres://me:hun@ter2@db/app", "psql postgres://me:‹PASSWORD›@db/app"],
    ["mysqldump -u root -phunter2 app", "mysqldump -u root -p‹PASSWORD› app"],
    ["docker login -u me -p hunter2", "docker login -u me -p ‹PASSWORD›"],
    ["log in, the password is hunter2", "log in, the password is ‹PASSWORD›"],
    ["登录，密码是hunter2，然后导出", "登录，密码是‹PASSWORD›，然后导出"],
    [`use ghp_${"aB3".repeat(12)} here`, "use ‹API_TOKEN› here"],
    [`use sk-ant-${"x".repeat(20)}`, "use ‹API_TOKEN›"],
    [`use ${"aB3".repeat(10)}`, "use ‹API_TOKEN›"],
    ["post to https://hooks.slack.com/services/T/B/x", "post to ‹WEBHOOK_URL›"],
    ["-----BEGIN RSA PRIVATE KEY-----\nabc", "‹PRIVATE_KEY›"],
  ])("are taken out of %s", (text, safe) => expect(withoutSecrets(text)).toBe(safe));

  test.each([
    'curl -H "Authorization: Bearer $TOKEN" --token "$TOKEN" https://example.com:8080/a@b',
    `git show ${"a1".repeat(20)}`,
    "mkdir -p out && run --max-tokens 500 --token-file ./t --author me",
    "fix the password reset page in src/components/UserProfileSettingsPanel.tsx",
    "docker run -u 1000:1000 -p 80:80 app",
  ])("are not seen in %s", (text) => expect(withoutSecrets(text)).toBe(text));
});

test.each([
  ["Bash", { command: "cd /repo && npm run build && git status && git tag 'a && b'" }, ["npm run build", "git tag"]],
  ["Bash", { command: "cd web && make all" }, ["make all"]],
  ["Bash", { command: "ls -la | grep x 2>/dev/null" }, []],
  ["Bash", { command: "git log --oneline > /repo/notes.txt" }, ["git log"]],
  ["shell", { command: ["bash", "-lc", "CI=1 python3 tools/x.py | tee log"] }, ["python3 x.py + tee"]],
  ["exec_command", { cmd: "gh pr create --fill" }, ["gh pr create"]],
  ["Read", { file_path: "/repo/a" }, []],
  ["write_file", { path: "a" }, ["write"]],
  ["mcp__jira__create", null, ["mcp__jira__create"]],
])("%s %j is the moves %j", (tool, input, shapes) => {
  expect(movesOf(tool, input, "/repo").map(({ shape }) => shape)).toEqual(shapes);
});

describe("what varied becomes an input", () => {
  test.each([
    [["git tag v1.0", "git tag v1.1"], "git tag {{version}}", { version: "v1.1" }],
    [
      ["x --env=dev 1.0 out/a-1.0.tgz", "x --env=qa 1.1 out/a-1.1.tgz"],
      "x --env={{env_name}} {{version}} out/a-{{version}}.tgz",
      { env_name: "qa", version: "1.1" },
    ],
    [["x log-2026-01-02.txt", "x log-2026-01-03.txt"], "x log-{{date}}.txt", { date: "2026-01-03" }],
    [['git commit -m "a b"', "git commit -m 'c $d'"], "git commit -m {{message}}", { message: "c $d" }],
    [["rm a/*.o", "rm b/*.o"], "rm b/*.o", {}],
    [["x a", "x b", "x c --odd"], "x {{value}}", { value: "b" }],
    [["x '{{name}}' '{{.Id}}'"], "x '\\{{name}}' '{{.Id}}'", {}],
    [[`A=‹A› x "b ‹B›" 'c ‹C›'`], `A="$A" x "b \${B}" 'c '"$C"''`, {}],
  ])("in the commands %j", (commands, template, defaults) => {
    const names = new Names();
    expect(commandTemplate(commands, names)).toBe(template);
    expect(Object.fromEntries(names.inputs.map((input) => [input.name, input.default]))).toEqual(defaults);
  });

  test.each([
    [["Write notes for v1.0.", "write notes for v1.1."], "write notes for {{version}}.", ["v1.1"]],
    [["Sum up Acme in a/b.md", "Sum up Big Blue in c.md"], "Sum up {{topic}} in {{path}}", ["Big Blue", "c.md"]],
    [["搜索芯片新闻并写成文章", "搜索机器人新闻并写成文章"], "搜索{{topic}}新闻并写成文章", ["机器人"]],
  ])("in the requests %j", (texts, template, defaults) => {
    const names = new Names();
    expect(textTemplate(texts, names)).toBe(template);
    expect(names.inputs.map((input) => input.default)).toEqual(defaults);
  });
});

describe("a regular time", () => {
  /** March 2026 starts on a Sunday, and New York's clocks change on the 8th. */
  const march = (days, ...times) =>
    days.map((day, index) => ({ at: new Date(2026, 2, day, ...times[index % times.length]).getTime() }));

  test.each([
    [
      "daily, across a change of clocks",
      [5, 6, 7, 8, 9, 10, 11],
      [
        [8, 2],
        [8, 11],
        [8, 6],
      ],
      "0 8 * * *",
    ],
    [
      "with a day missed",
      [1, 2, 3, 5, 6, 7],
      [
        [17, 28],
        [17, 33],
      ],
      "30 17 * * *",
    ],
    ["on weekdays", [2, 3, 4, 5, 6, 9, 10, 11], [[9, 15]], "15 9 * * 1-5"],
    ["weekly", [2, 9, 16, 23], [[10, 0]], "0 10 * * 1"],
    [
      "around midnight",
      [1, 2, 3, 4],
      [
        [23, 55],
        [24, 5],
      ],
      "0 0 * * *",
    ],
    ["twice", [1, 2], [[8, 0]], undefined],
    [
      "at any hour",
      [1, 2, 3, 4, 5, 6],
      [
        [8, 0],
        [11, 0],
        [15, 0],
      ],
      undefined,
    ],
    ["on any day", [1, 3, 12, 25], [[8, 0]], undefined],
  ])("%s", (_, days, times, schedule) => {
    vi.stubEnv("TZ", "America/New_York");
    onTestFinished(() => vi.unstubAllEnvs());
    expect(rhythmOf(march(days, ...times))?.schedule).toBe(schedule);
  });
});
