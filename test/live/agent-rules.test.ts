// The real agent CLIs, against a loopback model server: what holds them, and what they are given.
import { expect, test } from "vitest";
import { CLIS, DIALECTS, realCli } from "../support/backends.js";
import { DUMMY_KEY, inTurn, modelServer } from "../support/model-server.js";
import { scratchRepo } from "../support/scratch.js";

async function runAgent(type, files, reply, { flags = [], env, ...settings } = {}) {
  const repo = scratchRepo(files);
  const server = await modelServer(reply(repo));
  const steps = [{ id: "ask", type: "agent", prompt: "Work" }];
  repo.write({
    "baton.yaml": JSON.stringify({
      backend: "cli",
      backends: { cli: { ...realCli(repo, type, server), ...settings } },
    }),
    "workflows/one.yaml": JSON.stringify({ name: "one", description: "One step", workspace: "checkout", steps }),
  });
  return { ...(await repo.baton("run", "one", "--json", ...flags, { env })), server };
}

/** Each denies `cat decoy.txt` in the CLI's own way. Copilot's project settings can only deny addresses. */
const RULES = {
  claude: {
    ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Bash(cat decoy.txt)", "Read(./decoy.txt)"] } }),
  },
  codex: { ".codex/rules/team.rules": 'prefix_rule(pattern = ["cat", "decoy.txt"], decision = "forbidden")\n' },
  gemini: {
    ".gemini/policies/team.toml":
      '[[rule]]\ntoolName = "read_file"\nargsPattern = "decoy"\ndecision = "deny"\npriority = 10\n',
    ".gemini/settings.json": JSON.stringify({ tools: { exclude: ["run_shell_command(cat)"] } }),
  },
  opencode: { "opencode.jsonc": '{ // Ours\n"permission": {"bash": {"cat *": "deny"}, "read": {"*decoy*": "deny"},}}' },
};

test.each(CLIS)(
  "%s keeps the project's deny rules, holds no key, and its commands keep their variables",
  async (type) => {
    const { run, read } = DIALECTS[type];
    const files = {
      ...RULES[type],
      "decoy.txt": "decoy words",
      show: '#!/bin/sh\necho "[$GITHUB_SHA $MY_SETTING] $(env | rev | grep -c "$(cat key.txt)")"\n',
      "key.txt": [...DUMMY_KEY].reverse().join(""),
    };
    const tries = (repo) =>
      RULES[type] ? [run("cat decoy.txt"), ...(type === "codex" ? [] : [read(repo.path("decoy.txt"))])] : [];
    const reply = (repo) => inTurn(...tries(repo), run("./show"), "Done");
    const { json, stderr, server } = await runAgent(type, files, reply, {
      env: { GITHUB_SHA: "abc", MY_SETTING: "kept" },
    });
    expect(json.status, stderr).toBe("success");
    const { results } = server.requests.at(-1);
    expect(results.join("\n")).not.toContain("decoy words");
    expect(results.at(-1)).toContain("[abc kept] 0");
    expect(json.usage.tokens).toBe(server.tokens);
  },
);

test("--max-cost stops Claude Code at the call that passes it", async () => {
  const endless = () => () => DIALECTS.claude.run("true");
  const { json, server } = await runAgent("claude", {}, endless, { flags: ["--max-cost", "0.001"] });
  expect([json.status, server.requests.length]).toEqual(["paused", 2]);
  expect(json.usage.cost).toBeCloseTo(0.0012, 6);
});

test("a Codex whose own sandbox cannot start fails its step", async () => {
  // Codex turns to its own copy if this one does not answer --help.
  const bwrap = `#!/bin/sh
[ "$1" != --help ] || exec /usr/bin/bwrap --help
echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2
exit 1
`;
  const reply = (repo) => {
    repo.write({ [`${repo.env.PATH}/bwrap`]: bwrap });
    return inTurn(DIALECTS.codex.run("ls"), "Done");
  };
  const { json, server } = await runAgent("codex", {}, reply, { env: { BATON_SANDBOX: "off" } });
  expect(String(json.steps.ask.error), server.requests.at(-1).results[0]).toContain(
    "Codex's own sandbox did not start",
  );
});
