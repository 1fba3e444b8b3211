import { describe, expect, test } from "vitest";
import { Folder, scratchRepo } from "../../support/scratch.js";

const RELEASE = `name: release
description: Build, describe and publish
trigger: [{type: cron, schedule: "0 8 * * 1"}, {type: command, command: /release}]
resources: {max_tokens: 5000}
steps:
  - {id: build, command: npm run build}
  - {id: notes, type: agent, toolsets: [read]}
  - {id: ok, type: approve, depends_on: [build, notes]}
  - {id: publish, command: npm publish, depends_on: [ok], secrets: [NPM_TOKEN]}
`;
const FILES = {
  "workflows/release.yaml": RELEASE,
  "baton.yaml": "backend: script\nbackends:\n  script: {type: command, command: cat}\n",
};

describe("plan", () => {
  test("lists the inputs", async () => {
    const inputs = `inputs:
  - {name: tag, required: true, description: What to release}
  - {name: channel, default: beta, options: [beta, stable]}
`;
    const repo = scratchRepo({ ...FILES, "workflows/release.yaml": RELEASE + inputs });
    expect((await repo.baton("plan", "release")).stdout).toContain(
      'Inputs\n  tag      required. What to release\n  channel  default "beta", one of "beta", "stable"\n',
    );
    expect((await repo.baton("plan", "release", "--json")).json.inputs).toEqual([
      { name: "tag", type: "string", required: true, default: null, options: null, description: "What to release" },
      {
        name: "channel",
        type: "string",
        required: false,
        default: "beta",
        options: ["beta", "stable"],
        description: null,
      },
    ]);
  });

  test("prints steps, estimate, gates, jobs and what is not enforced", async () => {
    const { code, stdout } = await scratchRepo(FILES).baton("plan", "release");
    expect(code).toBe(0);
    expect(stdout).toMatchInlineSnapshot(`
      "release
      Build, describe and publish

      4 steps in 3 layers
        1  build    terminal  5s
           notes    agent     2m  20,000 tokens  tools: read; sandboxed
        2  ok       approve                      waits for a person
        3  publish  terminal  5s                 secrets NPM_TOKEN

      Critical path: notes → ok → publish

      Estimate, from rules of thumb, with no past run to go by
                   likely  all retries  budget
        tokens     20,000  20,000       5,000   over
        API calls  1       1            50
        time       2m 5s   2m 5s        10m

      Over budget: a run may pause. For 20% to spare, write:
      resources:
        max_tokens: 24000

      Gates
        ok  approval, on GitHub through the environment approval

      Actions jobs
        start  build, notes
        ok     ok, publish; after start; environment approval

      Note: Toolsets are not fully enforced for notes: a command back end can run any program inside its sandbox.
      "
    `);
  });

  test("--json works outside a repository", async () => {
    const { json } = await new Folder().write(FILES).baton("plan", "release", "--json");
    expect(json).toMatchObject({
      workflow: "release",
      layers: [["build", "notes"], ["ok"], ["publish"]],
      critical_path: ["notes", "ok", "publish"],
      estimate: { tokens: 20_000, api_calls: 1, seconds: 125, cost: null },
      suggested_resources: { max_tokens: 24_000 },
      jobs: [
        { steps: ["build", "notes"], environment: null },
        { steps: ["ok", "publish"], environment: "approval" },
      ],
    });
  });

  test("--format gives Markdown or the bare graph, and refuses anything else", async () => {
    const folder = new Folder().write(FILES);
    const format = (name) => folder.baton("plan", "release", "--format", name);
    const [markdown, graph, other] = await Promise.all(["markdown", "mermaid", "constructor"].map(format));
    expect(graph.stdout).toMatch(/^flowchart TD\n/);
    expect(markdown.stdout).toContain(`\`\`\`mermaid\n${graph.stdout}\`\`\``);
    expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining("Use text, markdown, mermaid") });
  });

  test("refuses a workflow with a mistake, and shows the way out", async () => {
    const folder = new Folder().write({ "a.yaml": "name: a\nsteps:\n  - id: b\n    command: echo $(( {{n}} + 1 ))\n" });
    const { code, stderr } = await folder.baton("plan", "a.yaml");
    expect(code).toBe(1);
    expect(stderr).toContain("a.yaml:4:23");
    expect(stderr).toContain("n=$(printf %d {{n}})");
  });
});

test("validate warns of a low budget, and of a value in a program, and still passes", async () => {
  const text = RELEASE.replace("npm run build", `"node -e 'go({{run_id}})'"`);
  const { json } = await new Folder().write({ ...FILES, "workflows/release.yaml": text }).baton("validate", "--json");
  expect(json).toMatchObject({
    valid: true,
    diagnostics: [
      { code: "budget-below-estimate", severity: "warning", line: 4 },
      { code: "value-in-program", severity: "warning", line: 6 },
    ],
  });
});

describe("list", () => {
  test("shows the project's workflows, broken ones too, and then the built-ins", async () => {
    const folder = new Folder().write({ ...FILES, "workflows/broken.yaml": "steps: [" });
    const [{ json }, { stdout }] = await Promise.all([folder.baton("list", "--json"), folder.baton("list")]);
    expect(json.slice(0, 3)).toMatchObject([
      { name: "broken", valid: false },
      { name: "release", builtin: false, triggers: ["cron 0 8 * * 1", "/release"] },
      { builtin: true, valid: true },
    ]);
    expect(stdout).toMatch(/release +project +cron 0 8 \* \* 1, \/release .*Build, describe and publish/);
  });
});

test("plan and list learn from past runs, and not from rehearsals", async () => {
  const steps = [
    { id: "each", for_each: "{{names}}", prompt: "Greet {{item}}" },
    { id: "again", type: "loop", until: "3", steps: [{ id: "count", command: "echo {{iteration}}" }] },
  ];
  const repo = scratchRepo({
    ...FILES,
    "workflows/greet.yaml": JSON.stringify({ name: "greet", inputs: [{ name: "names", type: "list" }], steps }),
    "stubs.yaml": "each: {fail: true}\n",
  });
  const real = await repo.baton("run", "greet", '{"names": [1, 2, 3, 4]}', "--json");
  const rehearsal = await repo.baton("run", "greet", '{"names": [1]}', "--stubs", "stubs.yaml", "--json");
  expect([real.json.status, rehearsal.json.status]).toEqual(["success", "failed"]);

  const [plan, list] = await Promise.all([repo.baton("plan", "greet", "--json"), repo.baton("list", "--json")]);
  expect(plan.json).toMatchObject({
    estimate: { past_runs: 1, api_calls: 4 },
    steps: [{ estimate: { items: 4 } }, { estimate: { rounds: 3 } }, { id: "count" }],
  });
  expect(list.json.slice(0, 2)).toMatchObject([
    { name: "greet", last_run: { run: real.json.run, status: "success" } },
    { name: "release", last_run: null },
  ]);
});
