import { describe, expect, test } from "vitest";
import { mermaid } from "../../../src/report/mermaid.js";
import { planMarkdown } from "../../../src/report/plan-markdown.js";
import { planText } from "../../../src/report/plan-text.js";
import { DEFAULT_SETTINGS, parseSettings } from "../../../src/workflow/language/settings.js";
import { diffWorkflows } from "../../../src/workflow/plan/diff.js";
import { planWorkflow } from "../../../src/workflow/plan/plan.js";
import { agent, approve, chain, command, llm, workflowOf } from "./workflows.js";

const planOf = (source, { settings = DEFAULT_SETTINGS, history, files } = {}) =>
  planWorkflow(workflowOf(source, files), settings, history);
const many = (length, make) => Array.from({ length }, (_, at) => make(`s${at}`));
const loop = (steps, keys) => ({ id: "loop", type: "loop", until: "DONE", steps, ...keys });

test("layers keep the file's order, and the critical path is the slowest, not the longest", () => {
  const plan = planOf([
    command("join", { depends_on: ["think", "b"] }),
    command("b", { depends_on: ["a"] }),
    agent("think"),
    command("a"),
  ]);
  expect(plan.layers).toEqual([["think", "a"], ["b"], ["join"]]);
  expect(plan.criticalPath).toEqual(["think", "join"]);
  expect(plan.estimate).toEqual({ tokens: 20_000, apiCalls: 8, seconds: 125, cost: null });
});

describe("estimates", () => {
  const files = { "part.yaml": JSON.stringify({ name: "part", steps: [llm("a"), llm("b", { depends_on: ["a"] })] }) };
  const listed = {
    inputs: [{ name: "list", type: "list", default: [1, 2] }],
    steps: [llm("a", { for_each: "{{list}}" })],
  };

  test.each([
    ["steps side by side", [llm("a"), llm("b")], [2, 20], [2, 20]],
    ["more steps than act at once", many(10, llm), [10, 40], [10, 40]],
    ["a step that acts alone", [llm("a", { parallel: false }), llm("b")], [2, 40], [2, 40]],
    ["a timeout", [llm("a", { timeout: 3 })], [1, 3], [1, 3]],
    ["a wait", [approve("a", { timeout: 900 })], [0, 0], [0, 0]],
    ["a loop", [loop([llm("a"), command("b")])], [2, 50], [10, 250]],
    ["a loop of one round", [loop([llm("a")], { max_iterations: 1 })], [1, 20], [1, 20]],
    ["a list", [llm("a", { for_each: [1, 2, 3, 4, 5, 6] })], [6, 40], [6, 40]],
    ["a list, two at a time", [llm("a", { for_each: [1, 2, 3, 4, 5], max_parallel: 2 })], [5, 60], [5, 60]],
    ["an input's default list", listed, [2, 20], [2, 20]],
    ["an unknown list", [command("a"), llm("b", { depends_on: ["a"], for_each: "{{a.output}}" })], [3, 25], [3, 25]],
    ["retries and a fallback", [llm("a", { retry: { max: 2 }, fallbacks: [{ prompt: "." }] })], [1, 20], [4, 80]],
    ["a rollback", [command("a"), llm("b", { depends_on: ["a"], run_if: "failure" })], [0, 5], [1, 25]],
    ["a sub-workflow", [{ id: "part", type: "workflow", uses: "./part.yaml" }], [2, 40], [2, 40]],
  ])("calls and seconds for %s, likely and with all retries", (_, source, likely, limit) => {
    const plan = planOf(source, { files });
    expect([plan.estimate, plan.limit].map(({ apiCalls, seconds }) => [apiCalls, seconds])).toEqual([likely, limit]);
  });

  test("steps that the inputs rule out are not counted, in a sub-workflow either", () => {
    const part = { name: "part", inputs: ["depth"], steps: [llm("deep", { when: "depth == 'full'" }), llm("quick")] };
    const workflow = workflowOf(
      {
        inputs: ["depth", { name: "files", type: "list" }],
        steps: [
          command("look"),
          llm("team", { depends_on: ["look"], when: "look.output && depth == 'full'" }),
          { id: "after", type: "parallel", depends_on: ["team"], steps: [llm("inner")] },
          llm("join", { depends_on: ["inner"], run_if: "not_failed" }),
          llm("maybe", { depends_on: ["look"], when: "look.output || depth == 'full'" }),
          { id: "sub", uses: "./part.yaml", with: { depth: "{{depth}}" } },
          llm("each", { for_each: "{{files}}" }),
        ],
      },
      { "part.yaml": JSON.stringify(part) },
    );
    const planFor = (inputs) => planWorkflow(workflow, DEFAULT_SETTINGS, undefined, undefined, inputs);
    const light = planFor({ depth: "light", files: many(30, String) });
    const leftOut = light.steps.filter((step) => step.leftOut).map(({ path }) => path);
    expect(leftOut.sort()).toEqual(["after", "after/inner", "sub/deep", "team"]);
    expect([light.estimate.apiCalls, light.range, light.budget.apiCalls]).toEqual([33, undefined, 66]);
    expect([planFor({ depth: "full", files: [] }), planFor({})].map(({ estimate }) => estimate.apiCalls)).toEqual([
      6, 9,
    ]);
  });

  test("a list of unknown length gives a range, which a schema narrows", () => {
    const planWith = (keys) => planOf([command("a", keys), llm("b", { depends_on: ["a"], for_each: "{{a.output}}" })]);
    expect(planText(planWith())).toMatch(/API calls +3 \(1 to 50\).*the range is for 1 to 50 items/s);
    const { estimate, range } = planWith({ output: { schema: { type: "array", minItems: 5, maxItems: 8 } } });
    expect([estimate, ...range].map(({ apiCalls }) => apiCalls)).toEqual([5, 5, 8]);
  });

  test("past runs replace the rules of thumb, step by step", () => {
    const sample = (tokens, seconds) => ({ tokens, apiCalls: 3, seconds, cost: 0.5 });
    const history = {
      runs: 3,
      samples: new Map([["loop/a", [sample(100, 1), sample(null, 900), sample(100, 2)]]]),
      rounds: new Map([["loop", [4, 9, 3]]]),
      items: new Map(),
    };
    const plan = planOf([loop([agent("a"), command("b")])], { history });
    expect(plan.estimate).toEqual({ tokens: 400, apiCalls: 12, seconds: 28, cost: 2 });
    expect(planText(plan)).toContain("from 3 past runs, for 1 of 2 steps");
  });

  test("a command back end makes one call, and a price gives a cost", () => {
    const backends = { script: { type: "command", command: "cat", price: { input: 5, output: 30 } } };
    const settings = parseSettings(JSON.stringify({ backend: "script", backends }), "baton.yaml");
    expect(planOf([agent("a")], { settings }).estimate).toMatchObject({ apiCalls: 1, cost: 0.2 });
  });
});

test("with no resources anywhere, each budget is the larger of its default and twice the estimate", () => {
  const steps = many(4, agent);
  const { estimate, budget } = planOf(steps);
  expect([estimate.apiCalls, estimate.seconds]).toEqual([32, 120]);
  expect(budget).toEqual({ tokens: 2 * estimate.tokens, apiCalls: 64, seconds: 600 });
  const fixed = { tokens: 100_000, apiCalls: 50, seconds: 5 };
  expect(planOf({ steps, resources: { max_time: 5 } }).budget).toEqual(fixed);
  expect(planOf(steps, { settings: { ...DEFAULT_SETTINGS, resources: { seconds: 5 } } }).budget).toEqual(fixed);
});

test("the suggested resources leave 20% to spare and keep the limits that suffice", () => {
  const steps = [agent("a")];
  const { suggestedResources } = planOf({ resources: { max_tokens: 100, max_time: 130, max_api_calls: 40 }, steps });
  expect(suggestedResources).toEqual({ max_tokens: 24_000, max_api_calls: 40, max_time: 144 });
  expect(planOf({ resources: suggestedResources, steps }).suggestedResources).toBeUndefined();
});

test.each([
  [many(5, command), []],
  [many(6, command), [6]],
  [[command("a", { for_each: [1, 2, 3, 4, 5] }), command("b")], [6]],
  [[{ id: "all", type: "parallel", steps: many(7, command) }], [7]],
  [[{ id: "all", type: "parallel", steps: many(5, command) }, command("b")], [6]],
  [[loop(many(9, command))], []],
])("batches of over five steps, case %#", (steps, sizes) => {
  expect(planOf(steps).batches.map(({ size }) => size)).toEqual(sizes);
});

test("the longest chain allowed plans, renders within GitHub's limits, and diffs", () => {
  const plan = planOf(chain(10_000));
  expect([plan.layers.length, plan.criticalPath.length, plan.estimate.seconds]).toEqual([10_000, 10_000, 50_000]);
  expect(planText(plan)).toContain("and 9,800 more");
  expect(planMarkdown(plan).length).toBeLessThan(20_000);
  expect(mermaid(plan.workflow)).toContain("s39<br/>and 9,960 more steps");
  expect(
    diffWorkflows(plan.workflow, { ...plan.workflow, steps: plan.workflow.steps.slice(0, -1) }).removed,
  ).toHaveLength(1);
});

describe("the Mermaid graph", () => {
  test("shows structure, and status in words as well as colour", () => {
    const workflow = workflowOf([
      loop([llm("end")]),
      approve("ok", { depends_on: ["loop"], when: `'"]<b>' != '%%'` }),
      command("清理", { depends_on: ["ok"], run_if: "always" }),
    ]);
    expect(mermaid(workflow, (path) => ({ "loop/end": "success", ok: "paused" })[path]).split("\n  ")).toEqual([
      "flowchart TD",
      'subgraph n0["loop · loop ≤10"]',
      'n1("end<br/>llm<br/>✓ success")',
      "end",
      'n2{{"ok<br/>approve<br/>when #39;#34;#93;#60;b#62;#39; #33;#61; #39;#37;#37;#39;<br/>⏸ paused"}}',
      'n3["清理<br/>terminal"]',
      "n0 -.-> n2",
      'n2 -->|"always"| n3',
      expect.stringMatching(/^classDef success fill:/),
      "class n1 success",
      expect.stringMatching(/^classDef paused fill:/),
      "class n2 paused",
    ]);
  });

  test("closes containers, then joins layers, when it is too large", () => {
    expect(mermaid(workflowOf([{ id: "all", type: "parallel", steps: many(200, command) }]))).toBe(
      'flowchart TD\n  n0[["all<br/>parallel"]]',
    );
    const first = many(25, command);
    const dense = [
      ...first,
      ...first.map(({ id }) => command(`${id}-b`, { depends_on: first.map((step) => step.id) })),
    ];
    const graph = mermaid(workflowOf(dense), (path) => (path === "s7" ? "failed" : "success"));
    expect(graph).toContain('n0["s0<br/>and 24 more steps<br/>✗ failed"]');
    expect(graph.match(/-->/g)).toHaveLength(1);
  });
});
