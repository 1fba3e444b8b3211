// What an agent CLI is handed of the project's deny rules and the person's settings. A script stands in for the CLI.
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { STDIO_SERVER } from "../../support/mcp.js";
import { confined, sandboxTest } from "../../support/sandbox.js";
import { Folder } from "../../support/scratch.js";
import { project } from "./support.js";
import { wireServer } from "./wire.js";

const SHOWS = `#!/bin/sh
cat > /dev/null
while [ $# -gt 0 ]; do
  case $1 in --settings | --policy) OPENCODE_CONFIG_CONTENT=$(cat "$2") ;; esac
  shift
done
printf %s "$OPENCODE_CONFIG_CONTENT" > given
`;

async function given(type, files, step = {}) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" ? content : JSON.stringify(content),
  ]);
  const repo = project(
    { backend: "b", backends: { b: { type, command: "./shows" } } },
    [{ id: "work", type: "agent", prompt: "Work", ...step }],
    { shows: SHOWS, ...Object.fromEntries(texts) },
  );
  const { stderr } = await repo.baton("run", "flow");
  expect(repo.has("given"), stderr).toBe(true);
  return { repo, text: repo.read("given") };
}

test("Claude Code's paths from the project's root still start there", async () => {
  const kept = ["Read(./.env)", "Read(//etc/decoy)", "Read(~/decoy)", "Bash(/bin/rm *)"];
  const permissions = { deny: ["Edit(/migrations/**)", ...kept], ask: ["Read(/keys/*)"] };
  const { repo, text } = await given("claude", { ".claude/settings.json": { permissions } });
  expect(JSON.parse(text).permissions).toEqual({
    deny: [`Edit(/${repo.dir}/migrations/**)`, ...kept],
    ask: [`Read(/${repo.dir}/keys/*)`],
  });
});

test("the server in Claude Code's own settings gets the key from there, and no other", async () => {
  const server = await wireServer(() => ({ body: { stop_reason: "end_turn" } }));
  const asks = `#!/usr/bin/env node
const { ANTHROPIC_BASE_URL, ANTHROPIC_AUTH_TOKEN, ANTHROPIC_API_KEY } = process.env;
const headers = { authorization: "Bearer " + ANTHROPIC_AUTH_TOKEN, "x-api-key": ANTHROPIC_API_KEY ?? "" };
if (process.argv.includes("-p")) await fetch(ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", headers, body: "{}" });
console.log(JSON.stringify({ type: "result", result: String(ANTHROPIC_AUTH_TOKEN).slice(0, 17) }));
`;
  const backends = { b: { type: "claude", command: "./asks.mjs" } };
  const repo = project({ backend: "b", backends }, [{ id: "work", prompt: "Go" }], { "asks.mjs": asks });
  const env = { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_AUTH_TOKEN: "dummy-for-the-gateway" };
  new Folder(repo.env.HOME, repo.env).write({ ".claude/settings.json": JSON.stringify({ env }) });
  const { json, stderr } = await repo.baton("run", "flow", "--json", { env: { ANTHROPIC_API_KEY: "dummy-other" } });
  expect(
    server.requests.map(({ headers }) => [headers.authorization, headers["x-api-key"]]),
    stderr,
  ).toEqual([["Bearer dummy-for-the-gateway", ""]]);
  expect(json.steps.work.output).toBe("baton-placeholder");
});

sandboxTest("a CLI whose server the sandbox would hide is not started", async () => {
  const types = ["claude", "codex", "opencode"];
  const backends = Object.fromEntries(types.map((type) => [type, { command: "./shows" }]));
  const steps = types.map((id) => ({ id, backend: id, prompt: "Go", on_fail: "skip" }));
  const repo = confined(project({ backends }, steps, { shows: SHOWS }));
  new Folder(repo.env.HOME, repo.env).write({
    ".claude/settings.json": JSON.stringify({ env: { CLAUDE_CODE_USE_BEDROCK: "1" } }),
    ".codex/config.toml": 'model_provider = "house"',
    ".config/opencode/opencode.json": JSON.stringify({
      provider: { openai: { options: { baseURL: "http://127.0.0.1:9" } } },
    }),
  });
  const { json } = await repo.baton("run", "flow", "--json", { env: { OPENAI_API_KEY: "dummy-for-the-gateway" } });
  for (const type of types) expect(json.steps[type].error).toContain("which the sandbox hides");
});

const PUSH = { "*": "allow", "git push *": "deny" };

test.each([
  [[{ permission: { "*": "deny", bash: { "git *": "allow" } } }], { bash: { "*": "deny", "git *": "allow" } }],
  [[{ permission: { bash: PUSH } }, { permission: { bash: { "*": "ask" } } }], { bash: PUSH }],
  [[{ agent: { build: { permission: { bash: PUSH } } } }], { bash: PUSH, edit: "allow" }],
  [[{ tools: { write: false, "web*": false } }], { edit: "deny", webfetch: "deny", read: "allow" }],
  [[{ permission: { read: "allow", "*": "deny" } }], { read: "allow", bash: "deny" }],
])("opencode's %j gives %j", async ([first, second = {}], expected) => {
  const { text } = await given("opencode", { "opencode.json": first, ".opencode/opencode.json": second });
  const { permission } = JSON.parse(text).agent.baton;
  // The order of patterns decides.
  for (const [tool, rule] of Object.entries(expected))
    expect(JSON.stringify(permission[tool])).toBe(JSON.stringify(rule));
});

test("opencode's denial of one tool holds for a server that the step is lent", async () => {
  const files = {
    "opencode.json": { permission: { words_erase: "deny" } },
    ".mcp.json": { mcpServers: { words: { command: "./words.mjs" } } },
    "words.mjs": STDIO_SERVER,
  };
  expect((await given("opencode", files, { mcp: ["words"] })).text).toContain(
    '"words_*":"allow","words_erase":"deny",',
  );
});

async function geminiRules(files, step) {
  const { rule } = parseToml((await given("gemini", files, step)).text);
  return rule.map(({ decision, toolName, commandPrefix }) =>
    [decision, toolName, commandPrefix ?? []].flat().join(" "),
  );
}

test("Gemini's `tools.core` denies what it leaves out, and a tool may go by its class", async () => {
  const tools = { core: ["ReadFileTool", "write_file", "run_shell_command(git)"], exclude: ["WriteFileTool"] };
  expect(await geminiRules({ ".gemini/settings.json": { tools } })).toEqual([
    "deny *",
    "allow read_file",
    "allow write_file",
    "allow run_shell_command git",
    "deny write_file",
  ]);
});

test("an exception to a Gemini policy holds for those of its tools that the step has", async () => {
  const policy = `rule = [
  { toolName = "*", decision = "deny", priority = 1 },
  { toolName = ["read_file", "write_file"], decision = "allow", priority = 2 },
]`;
  const rules = await geminiRules({ ".gemini/policies/team.toml": policy }, { toolsets: ["read"] });
  expect(rules.slice(-2)).toEqual(["deny *", "allow read_file"]);
});
