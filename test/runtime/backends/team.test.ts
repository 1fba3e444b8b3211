import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { findPersona } from "../../../src/workflow/team/definitions.js";
import { modelNamedBy } from "../../../src/workflow/team/persona-limits.js";
import { project, RECORDING } from "./support.js";

const skill = (text) => `---\nname: any\ndescription: Any\n---\n${text}\n`;

test.each([
  [
    "---\ntools: Read, Grep, Bash(git:*)\nmodel: inherit\n---\nBody",
    { toolsets: ["read", "terminal"], model: undefined },
  ],
  [
    "---\ntools: ['search', 'edit', 'web']\nskills:\n- prune\n---\nBody",
    { toolsets: ["read", "file", "web"], skill: "prune" },
  ],
  ["---\ntools: []\n---\nBody", { toolsets: [] }],
  ["---\ntools: ['*']\n---\nBody", { toolsets: undefined }],
  ["---\ndescription: Use it: often, or 'never\ntools: Read\n---\n\nBody\n", { toolsets: ["read"] }],
  ["\n--- \ntools: [Read\n---\nBody", { toolsets: ["read"] }],
  ["---\ndisallowedTools: Write, Edit, NotebookEdit, Bash\n---\nBody", { toolsets: ["read", "web"] }],
  [
    "---\ntools: Read Bash(git add, git log) WebFetch\ndisallowedTools: [WebSearch, Grep]\n---\nBody",
    { toolsets: ["read", "terminal"] },
  ],
  ["---\npermissionMode: plan\n---\nBody", { toolsets: ["read", "web"] }],
  [
    "---\ntools: [web_search, terminalCommand, 'edit/editFiles', 'search-server/*']\n---\nBody",
    { toolsets: ["file", "terminal", "web"] },
  ],
  ["Body", { toolsets: undefined }],
])("the persona file %j is read", (text, expected) => {
  expect(findPersona("any", { read: () => text })).toMatchObject({ prompt: "Body", ...expected });
});

test.each([
  ["Claude Sonnet 4.5 (copilot)", "copilot", "claude-sonnet-4.5"],
  ["GPT-5 mini", "copilot", "gpt-5-mini"],
  ["Gemini 2.5 Pro (Preview)", "copilot", "gemini-2.5-pro"],
  ["Claude Opus 4.1", "claude", "claude-opus-4-1"],
  ["sonnet", "claude", "sonnet"],
  ["House Model (ollama)", "copilot", undefined],
])("the label %s is, for %s, the model %s", (label, vendor, model) => {
  expect(modelNamedBy(label, vendor)).toBe(model);
});

test("a persona is found in a subfolder, by its name, or in the home folder, and what is lost of it is a warning", async () => {
  const steps = ["critic", "Plan Maker", "mine"].map((agent, index) => ({ id: `s${index}`, type: "llm", agent }));
  const repo = project(RECORDING, steps, {
    ".claude/agents/review/01.md": "---\nname: critic\ntools: Read, Bash(git log:*), TodoWrite\n---\nYou find fault.",
    ".claude/agents/binary.md": "\0",
    ".github/agents/plans.agent.md": "---\nname: Plan Maker\ntools: [tracker/*]\nmodel: House Model\n---\nYou plan.",
  });
  repo.write({ [`${repo.env.HOME}/.claude/agents/mine.md`]: "You are mine." });
  expect((await repo.baton("validate", "flow", "--json")).json.diagnostics.map(({ message }) => message)).toEqual([
    'persona "critic" gets the whole toolset for Bash(git log:*)',
    'persona "Plan Maker" names tools that Baton cannot give it, which leaves it with none: tracker/*',
    expect.stringMatching(/"Plan Maker" names a model that Baton does not know.*House Model/),
  ]);
  await repo.baton("run", "flow");
  expect(steps.map(({ id }) => repo.read(`briefs/${id}.1`)).join()).toMatch(/You find fault.*You plan.*You are mine/s);
});

test("a name cannot lead out of the personas' folders", () => {
  expect(findPersona("../../README", { read: () => "Body" })).toBeUndefined();
});

test("personas and skills come from the first folder that has them, and baton.yaml adds to a persona", async () => {
  const repo = project(
    { ...RECORDING, agents: { gardener: { skill: "prune" } } },
    [{ id: "trim-hedge", agent: "gardener" }],
    {
      ".github/agents/gardener.agent.md": "\uFEFF---\r\ndescription: Gardens\r\n---\r\nYou love roses.\r\n",
      ".claude/agents/gardener.md": "You love weeds.",
      ".claude/skills/prune/SKILL.md": skill("Cut above a bud."),
      ".github/skills/prune/SKILL.md": skill("Cut anywhere."),
    },
  );
  await repo.baton("run", "flow");
  expect(repo.read("briefs/trim-hedge.1")).toBe(`# Your role: gardener

You love roses.

# Skill: prune

This skill's own files are in .claude/skills/prune/.

Cut above a bud.

# Task

Carry out the step "trim-hedge" of the workflow "flow".
The workflow's purpose: Tend the garden
Follow the skill above.
`);
});

test("a resumed run needs no persona or skill file", async () => {
  const steps = [
    { id: "gate", type: "approve" },
    { id: "work", depends_on: ["gate"], agent: "gardener", skill: "prune" },
  ];
  const files = {
    ".claude/agents/gardener.md": "You love roses.",
    ".claude/skills/prune/SKILL.md": skill("Cut above a bud."),
  };
  const repo = project(RECORDING, steps, files);
  await repo.baton("run", "flow");
  rmSync(repo.path(".claude"), { recursive: true });
  await repo.baton("approve", "last", "--accept-changes");
  expect(repo.read("briefs/work.1")).toMatch(/You love roses.*Cut above a bud/s);
});

test("a missing persona or skill is a warning, refuses a run, and can be allowed", async () => {
  const repo = project(RECORDING, [{ id: "work", agent: "stranger", skill: "juggle" }]);
  const { json } = await repo.baton("validate", "flow", "--json");
  expect(json.valid).toBe(true);
  expect(json.diagnostics.map(({ code }) => code)).toEqual(["unknown-persona", "unknown-skill"]);

  const refused = await repo.baton("run", "flow");
  expect([refused.code, repo.has("briefs")]).toEqual([1, false]);
  expect(refused.stderr).toContain('missing persona: "stranger" (step work), skill: "juggle" (step work)');

  const allowed = await repo.baton("run", "flow", "--allow-missing-skills", "--json");
  expect(allowed.json.steps.work).toMatchObject({
    status: "success",
    degraded: "ran without the persona stranger and the skill juggle",
  });
});

test("an alternative that exists stands in for a missing skill, and the report says so", async () => {
  const repo = project(RECORDING, [{ id: "work", skill: "web_search" }], {
    ".agents/skills/firecrawl/SKILL.md": skill("Crawl."),
  });
  const { json } = await repo.baton("run", "flow", "--json");
  expect(repo.read("briefs/work.1")).toContain("# Skill: firecrawl");
  expect(json.steps.work.notes[0]).toContain('"firecrawl" stood in');
});
