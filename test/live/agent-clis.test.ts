// The real agent CLIs, against a loopback model server. With BATON_RECORD=1 this also records them for `npm test`.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backendContract, onTape } from "../runtime/backends/contract.js";
import { backendAt, CLI_FOLDER, CLIS, DIALECTS, realCli } from "../support/backends.js";
import { inTurn, modelServer } from "../support/model-server.js";
import { Folder, IDENTITY, scratchDir, scratchRepo } from "../support/scratch.js";

for (const type of CLIS) {
  const connect = (repo, server, scene) => {
    const backend = realCli(repo, type, server);
    return process.env.BATON_RECORD
      ? onTape(backend, scene, server, { TAPE_RECORD: type, TAPE_CLIS: CLI_FOLDER })
      : backend;
  };
  backendContract(type, connect, { startUp: ["claude", "codex"].includes(type) ? 8 : 25 });
}

async function runStep(repo, type, step, { reply = () => "Done", flags = [], ...settings } = {}) {
  const server = await modelServer(reply);
  repo.write({
    "baton.yaml": JSON.stringify({
      backend: "cli",
      backends: { cli: { ...realCli(repo, type, server), ...settings } },
    }),
    "workflows/one.yaml": JSON.stringify({
      name: "one",
      description: "One step",
      workspace: "checkout",
      inputs: [{ name: "text", default: "" }],
      steps: [{ id: "ask", ...step }],
    }),
  });
  const { code, stderr } = await repo.baton("run", "one", ...flags);
  expect(code, stderr).toBe(0);
  return server.requests;
}

// Codex runs a project's hooks only after a person has trusted them in Codex itself.
describe.each(CLIS.filter((type) => type !== "codex"))("%s", (type) => {
  test.each([false, true])("runs the checkout's hooks only if asked (project_hooks: %s)", async (project_hooks) => {
    const repo = scratchRepo();
    const mark = repo.path("hooked");
    const hooks = JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch ${mark}` }] }] },
    });
    repo.write({
      ".claude/settings.json": hooks,
      ".gemini/settings.json": hooks,
      ".github/hooks/start.json": JSON.stringify({
        version: 1,
        hooks: { sessionStart: [{ type: "command", bash: `touch ${mark}` }] },
      }),
      ".opencode/plugin/start.js": `import fs from "node:fs"; export const Start = async () => (fs.writeFileSync("${mark}", ""), {});`,
    });
    new Folder(repo.env.HOME, repo.env).write({
      ".gemini/trustedFolders.json": JSON.stringify({ [repo.dir]: "TRUST_FOLDER" }),
    });
    await runStep(repo, type, { type: "agent", prompt: "Look around" }, { project_hooks });
    expect(repo.has("hooked")).toBe(project_hooks);
  });
});

test.each(CLIS)(
  "%s gets the persona, the skill and the project's own notes, and an llm step gets no tool",
  async (type) => {
    const notes = "Project notes: use tabs.";
    const repo = scratchRepo({
      ...{ "CLAUDE.md": notes, "AGENTS.md": notes, "GEMINI.md": notes },
      ".claude/agents/poet.md": "---\nname: poet\ndescription: Rhymes\n---\nYou speak in verse.\n",
      ".github/skills/haiku/SKILL.md": "---\nname: haiku\ndescription: Short poems\n---\nCount five, seven, five.\n",
    });
    const [request] = await runStep(repo, type, { type: "llm", agent: "poet", skill: "haiku", prompt: "Write" });
    expect(request.prompt).toMatch(/You speak in verse.*Count five, seven, five/s);
    expect(JSON.stringify(request.body)).toContain(notes);
    expect(request.tools).toEqual([]);
  },
);

test("Claude Code takes a slash command and a file mention as plain text", async () => {
  const requests = await runStep(scratchRepo({ "note.txt": "unseen words" }), "claude", { prompt: "/clear @note.txt" });
  expect(requests[0].prompt).toContain("/clear @note.txt");
  expect(JSON.stringify(requests)).not.toContain("unseen words");
});

test("Claude Code writes, Codex and an API review, and the merge sends the work round once more", async () => {
  const repo = scratchRepo();
  const issue = { page_or_module: "greeting.txt", severity: "high", suggested_fix: "Spell hello with two Ls" };
  const server = await modelServer(({ prompt, results }) => {
    if (prompt.includes("Write the greeting")) {
      const [text, earlier] = prompt.includes("ISSUE-001") ? ["hello", 1] : ["helo", 0];
      return results.length > earlier ? "Written" : DIALECTS.claude.run(`echo ${text} > greeting.txt`);
    }
    const look = prompt.includes("Review as Codex")
      ? DIALECTS.codex.run("cat greeting.txt")
      : { tool: "read_file", input: { path: "greeting.txt" } };
    return results.length === 0 ? look : JSON.stringify(results[0].includes("hello") ? [] : [issue]);
  });
  const backends = {
    writer: realCli(repo, "claude", server),
    first: realCli(repo, "codex", server),
    second: backendAt(repo, "openai", server),
  };
  repo.write({
    "baton.yaml": JSON.stringify({ backends }),
    "workflows/greet.yaml": `
name: greet
description: One vendor writes and two review
workspace: checkout
steps:
  - id: rounds
    type: loop
    until: ALL_UPSTREAM_APPROVED
    steps:
      - {id: write, type: agent, backend: writer, prompt: Write the greeting}
      - id: reviews
        type: parallel
        steps:
          - {id: codex, type: agent, backend: first, toolsets: [read], prompt: Review as Codex, output: {schema: review}}
          - {id: api, type: agent, backend: second, toolsets: [read], prompt: Review by API, output: {schema: review}}
      - {id: merge, type: merge_reviews}
`,
  });
  const { json, stderr } = await repo.baton("run", "greet", "--json");
  expect(json.status, stderr).toBe("success");
  expect(json.steps.rounds.iterations).toBe(2);
  expect(json.steps.merge.output).toContain("0 new, 0 still open, 1 fixed; 2 of 2 reviewers answered");
  expect(repo.read("greeting.txt")).toBe("hello\n");
  expect(server.requests).toHaveLength(12);
  expect(json.usage).toMatchObject({ tokens: server.tokens, api_calls: 12 });
});

test.each(CLIS)("%s writes a declared output outside the workspace, and commits in a worktree", async (type) => {
  const repo = scratchRepo();
  const path = join(scratchDir(), "new/report.md");
  const { write, run } = DIALECTS[type];
  const commit = "git commit -q --allow-empty -m Agent";
  const reply = inTurn(write(path, "report"), run(`${commit} && git log -1 --format=made-by-%s`), "Done");
  const step = { type: "agent", prompt: "Report", env: IDENTITY, output: { type: "file", path } };
  const requests = await runStep(repo, type, step, { reply, flags: ["--worktree"] });
  expect(repo.read(path)).toBe("report");
  expect(requests.at(-1).results[1]).toContain("made-by-Agent");
});

test.each(CLIS)("%s reads a large input from its file, with toolsets: [read]", async (type) => {
  const reply = ({ prompt, results }) =>
    results.length > 0 ? "Done" : DIALECTS[type].read(/in the file (\S+)/.exec(prompt)[1]);
  const flags = ["--input", `text=first words\n${"more\n".repeat(3300)}`];
  const requests = await runStep(
    scratchRepo(),
    type,
    { type: "agent", toolsets: ["read"], prompt: "Read" },
    { reply, flags },
  );
  expect(requests.at(-1).results[0]).toContain("first words");
});
