import { describe, expect, test } from "vitest";
import { loadWorkflow } from "../../../src/workflow/language/load.js";
import { codesOf, ENTRY, errorsOf, load, stepsOf, withSteps, workflowOf } from "./support.js";

const FLAT = `name: release
version: "1.10"
tags: [ship]
trigger:
  - type: command
    command: [/ship]
inputs:
  - name: topic
    type: string
    default: "3.10"
steps:
  - id: build
    type: terminal
    command: |
      make
      make check
    timeout: 300
    once: true
    retry: {max_attempts: 3}
    on_fail: skip
    fallbacks:
      - command: make -B
  - id: notes
    type: agent
    depends_on: [build]
    when: topic != "none"
    skill: writing
    prompt: "Write about {{topic}}"
    toolsets: [read, web]
`;

/** The model, less the spelling of its templates. */
const meaning = (text) => JSON.parse(JSON.stringify(workflowOf(text), (key, value) => (key === "source" ? "" : value)));

test.each([
  ["nodes", "steps:", "nodes:"],
  ["depends", "depends_on", "depends"],
  ["condition", "when:", "condition:"],
  ["bash", "type: terminal", "type: bash"],
  ["subagent", "type: agent", "type: subagent"],
  ["the type skill", "type: agent", "type: skill"],
  ["no type", /^ {4}type: (terminal|agent)\n/gm, ""],
  ["config", /skill: writing\n {4}prompt: (.*)/, "config: {skill_name: writing, goal: $1}"],
  ["retry.max", "max_attempts: 3", "max: 2"],
  [
    "retry.on_fail",
    /3}\n.*\n.*\n.*make -B/,
    "3, on_fail: skip, fallbacks: [{type: bash, config: {command: make -B}}]}",
  ],
  ["input.topic", "{{topic}}", "{{input.topic}}"],
  ["inputs.topic", "{{topic}}", "{{inputs.topic}}"],
  ["a bare trigger", /trigger:\n.*\n.*/, 'trigger: "/ship"'],
  ["a byte-order mark", /^/, "\uFEFF"],
  ["CRLF", /\n/g, "\r\n"],
  ["document marks", /^([\s\S]*)$/, "---\n$1---\n"],
  [
    "a merge key",
    /steps:\n {2}- id: build\n([\s\S]*) {4}once: true\n/,
    "x-a: &a {once: true, id: x}\nsteps:\n  - <<: *a\n    id: build\n$1",
  ],
  ["one value for a list", /\[(ship|build|\/ship)\]/g, "$1"],
  ["words with commas", "[read, web]", "web，read"],
  ["unquoted numbers", /"([\d.]+)"/g, "$1"],
  ["a quoted number", "max_attempts: 3", 'max_attempts: "3"'],
  ["letter case", /type: (terminal|agent)/g, (typed) => typed.replace(/ \w+/, (word) => word.toUpperCase())],
  ["yes", "once: true", "once: Yes"],
  ["spaces in braces", "{{topic}}", "{{  topic }}"],
  ["a duration", "timeout: 300", "timeout: 5m"],
  ["an empty key", "once: true", "once: true\n    env:\n    config:"],
  ["x- keys", "once: true", "once: true\n    x-owner: {any: [thing]}"],
])("%s changes nothing", (_, from, to) => {
  const other = FLAT.replace(from, to);
  expect(other).not.toBe(FLAT);
  expect(meaning(other)).toEqual(meaning(FLAT));
});

test("the model is plain JSON, with every default filled in", () => {
  expect(workflowOf(withSteps(["id: a, command: make"]))).toStrictEqual({
    name: "w",
    description: "",
    tags: [],
    triggers: [{ type: "manual" }],
    inputs: [],
    outputs: [],
    resources: {},
    workspace: "auto",
    private: false,
    concurrency: "queue",
    steps: [
      {
        id: "a",
        action: { type: "terminal", command: { source: "make", script: "make", values: [] } },
        dependsOn: [],
        after: [],
        runIf: "success",
        timeout: 1800,
        retry: { maxAttempts: 1, delay: 1 },
        onFail: "abort",
        fallbacks: [],
        output: { type: "text" },
        artifacts: [],
        env: {},
        secrets: [],
        once: false,
        onOutputMissing: "fail",
        exclusive: false,
        notify: [],
        placement: {},
      },
    ],
  });
});

test("values stay as typed", () => {
  const workflow = workflowOf(
    FLAT.replaceAll('"', "")
      .replace("once: true", "for_each: [3.10, 3, 007]\n    env: {V: 1.0}")
      .replace("none", '"none"'),
  );
  expect([workflow.version, workflow.inputs[0].default]).toEqual(["1.10", "3.10"]);
  const [{ forEach, env }] = workflow.steps;
  expect(forEach.items.map((item) => item.value ?? item.template.source)).toEqual(["3.10", 3, "007"]);
  expect(env.V.source).toBe("1.0");
});

describe("failure policy", () => {
  const steps = [
    "id: command, command: x",
    "id: model, prompt: x",
    "id: own, prompt: x, on_fail: pause, retry: {max: 0}",
    "id: gate, type: gate, command: x",
    "id: retried, type: gate, command: x, on_fail: retry",
    "id: approve, type: approve",
    "id: loop, type: loop, steps: [{id: group, type: parallel, steps: [{id: inner, type: gate, command: x}]}]",
  ];
  const top = 'retry: {max: 2, on_timeout: "model: big"}\nerror_handling: {on_step_fail: skip, notify: true}';

  test.each([
    ["command", "skip", 1, 1800],
    ["model", "skip", 3, 1800],
    ["own", "pause", 1, 1800],
    ["gate", "abort", 1, 1800],
    ["retried", "abort", 3, 1800],
    ["inner", "next_round", 1, 1800],
    ["approve", "abort", 1, undefined],
    ["group", "abort", 1, undefined],
    ["loop", "abort", 1, undefined],
  ])("%s: %s after %i attempts", (id, ...expected) => {
    const { onFail, retry, timeout } = stepsOf(steps, top)[id];
    expect([onFail, retry.maxAttempts, timeout]).toEqual(expected);
  });

  test("only model steps switch model", () => {
    const { command, model } = stepsOf(steps, top);
    expect([command.retry.timeoutModel, model.retry.timeoutModel]).toEqual([undefined, "big"]);
  });

  test("a model step's fallback keeps its prompt and its narrowed tools", () => {
    const { a } = stepsOf(["id: a, skill: s, prompt: p, model: m, toolsets: read, fallbacks: [{backend: codex}]"]);
    const { model, ...shared } = a.action;
    expect(a.fallbacks).toEqual([{ ...shared, backend: "codex" }]);
  });

  test.each([
    "retry: {max: 1}",
    "retry: {on_fail: skip}",
    "fallbacks: [{command: x}]",
    "degrade: ok",
    "on_fail: pause",
    "timeout: 5, on_timeout: skip",
  ])("an approval refuses %s", (keys) =>
    expect(codesOf(withSteps([`id: a, type: approve, ${keys}`]))).toEqual(["approval-bypass"]),
  );

  test.each(["on_fail: skip", "degrade: ok", "fallbacks: [{command: x}]", "timeout: 5, on_timeout: skip"])(
    "a step that holds an approval refuses %s",
    (keys) => {
      const files = { "workflows/inner.yaml": withSteps(["id: ok, type: approve"]) };
      expect(codesOf(withSteps([`id: a, uses: inner, ${keys}`]), files)).toEqual(["approval-bypass"]);
    },
  );

  test("a stand-in is nested in the step that it replaces", () => {
    const top = 'error_handling: {fallback: [{step_id: spare, when: "main failed"}]}';
    const steps = [
      "id: setup, command: x",
      "id: main, command: x",
      "id: spare, depends_on: [main, setup], command: 'echo {{main.stderr}} {{setup.output}}'",
      "id: last, depends_on: [spare], command: 'echo {{spare.output}}'",
    ];
    const [, main, last] = workflowOf(withSteps(steps, top)).steps;
    expect(main).toMatchObject({ after: ["setup"], standIn: { id: "spare", dependsOn: ["setup"], after: [] } });
    expect(last).toMatchObject({ id: "last", dependsOn: ["main"] });
    expect(codesOf(withSteps(steps.with(2, "id: spare, run_if: always, command: x"), top))).toEqual(["misplaced-key"]);
    expect(codesOf(withSteps(steps.with(1, "id: main, type: approve"), top))).toEqual(["approval-bypass"]);
  });
});

describe("order", () => {
  test("dependencies of and on nested steps are lifted to siblings", () => {
    const { group, inner, last, second, third } = stepsOf([
      "id: first, command: x",
      "id: group, type: parallel, steps: [{id: inner, depends_on: first, command: x}]",
      "id: last, depends_on: inner, command: 'echo {{first.output}}'",
      "id: loop, type: loop, steps: [{id: one, command: x}, {id: second, command: x}, {id: third, depends_on: [], command: x}]",
    ]);
    expect([inner.dependsOn, inner.after, group.dependsOn, group.after]).toEqual([["first"], [], [], ["first"]]);
    expect([last.dependsOn, last.after]).toEqual([["inner"], ["group"]]);
    expect([second.dependsOn, second.after, third.dependsOn]).toEqual([["one"], ["one"], []]);
  });

  test("a cycle through nested steps is printed whole, and so is a second one", () => {
    const errors = errorsOf(
      withSteps([
        "id: group, type: parallel, steps: [{id: a, command: x}, {id: b, depends_on: c, command: x}]",
        "id: c, depends_on: a, command: x",
        "id: d, depends_on: e, command: x",
        "id: e, depends_on: d, command: x",
      ]),
    );
    expect(errors.map(({ message }) => message.split(": ")[1])).toEqual(["c -> group -> c", "e -> d -> e"]);
  });

  test.each([
    ["itself", "id: a, command: 'echo {{a.output}}'"],
    ["its parent", "id: a, type: parallel, steps: [{id: b, command: 'echo {{a.output}}'}]"],
    ["its child", "id: a, type: parallel, when: b.output, steps: [{id: b, command: x}]"],
    [
      "a parallel sibling",
      "id: a, type: parallel, steps: [{id: b, command: x}, {id: c, command: 'echo {{b.output}}'}]",
    ],
    [
      "a later step of the round",
      "id: a, type: loop, steps: [{id: b, command: 'echo {{c.output}}'}, {id: c, command: x}]",
    ],
  ])("a step cannot read %s", (_, step) => expect(codesOf(withSteps([step]))).toEqual(["not-upstream"]));

  const review = (id, more = "") => `id: ${id}, prompt: x, output: {schema: review}${more}`;
  test.each([
    [
      "a parallel group",
      [
        `id: p, type: parallel, steps: [{${review("a")}}, {${review("b")}}]`,
        "id: m, type: merge_reviews, depends_on: p",
      ],
    ],
    ["from", [review("a"), review("b"), review("c"), "id: m, type: merge_reviews, from: [a, b]"]],
    ["plain dependencies", ["id: a, prompt: x", "id: b, prompt: x", "id: m, type: merge_reviews, depends_on: [b, a]"]],
    [
      "its own loop",
      [
        review("z"),
        `id: l, type: loop, depends_on: z, steps: [{${review("a")}}, {id: t, command: x}, {${review("b")}}, {id: m, type: merge_reviews}]`,
      ],
    ],
    [
      "what follows an earlier merge",
      [
        review("z"),
        "id: e, type: merge_reviews, from: z",
        review("a", ", depends_on: e"),
        review("b", ", depends_on: a"),
        "id: m, type: merge_reviews, depends_on: b",
      ],
    ],
  ])("a merge finds its reviewers in %s", (_, steps) => expect(stepsOf(steps).m.action.reviewers).toEqual(["a", "b"]));
});

describe("names", () => {
  test.each([
    ["build.output.a.0", { kind: "step", step: "build", field: "output", path: ["a", "0"] }],
    ["log.a", { kind: "step", step: "build", field: "output", path: ["a"] }],
    ["build.exit_code", { kind: "step", step: "build", field: "exit_code", path: [] }],
    ["主题", { kind: "input", name: "主题", path: [] }],
    ["repo", { kind: "input", name: "repo", path: [] }],
    ["__proto__", { kind: "input", name: "__proto__", path: [] }],
    ["item.name", { kind: "item", path: ["name"] }],
    ["env.HOME", { kind: "env", name: "HOME" }],
    ["event.issue.title", { kind: "event", path: ["issue", "title"] }],
    ["pr.base", { kind: "pr", field: "base" }],
    ["iteration", { kind: "run", field: "iteration" }],
  ])("{{%s}}", (name, reference) => {
    const steps = [
      "id: build, command: x, output: {variable: log}",
      `id: l, type: loop, depends_on: build, for_each: [1], steps: [{id: a, prompt: "{{${name}}}"}]`,
    ];
    expect(stepsOf(steps, "inputs: [主题, repo]").a.action.prompt.parts).toEqual([reference]);
  });

  test("an undeclared name is one warning and a required input, unless it is in a shell comment", () => {
    const { workflow, diagnostics } = load(withSteps(['id: a, command: "echo {{x}} {{x}} # {{y}} {{gone.output}}"']));
    expect(workflow.inputs).toEqual([{ name: "x", type: "string", required: true }]);
    expect(diagnostics.map(({ code }) => code)).toEqual(["undeclared-input"]);
  });

  test.each([
    [["id: a, for_each: '{{item}}', command: x"], "", "out-of-scope"],
    [["id: a, type: loop, when: iteration > 1, steps: [{id: b, command: x}]"], "", "out-of-scope"],
    [["id: a, command: x"], "branch_pattern: 'x/{{branch}}'", "out-of-scope"],
    [["id: a, command: x"], "prepare: echo {{a.output}}", "not-upstream"],
    [["id: a, command: x, output: {variable: v}"], "inputs: [v]", "duplicate-variable"],
    [["id: a, command: x"], "inputs: [{name: n, type: number, default: many}]", "invalid-value"],
    [["id: a, command: x"], "inputs: [{name: n, options: [a], default: b}]", "invalid-value"],
  ])("%j with %j is %s", (steps, top, code) => expect(codesOf(withSteps(steps, top))).toEqual([code]));
});

describe("triggers", () => {
  const triggered = (trigger) => withSteps(["id: a, command: x"], `trigger: ${trigger}`);

  test("types are told from the keys", () => {
    const text = triggered(
      '[/修复, {cron: "5/15  8 * JAN mon-fri", timezone: asia/shanghai}, {event: push, branches: main}]',
    );
    expect(workflowOf(text).triggers).toEqual([
      { type: "command", commands: ["/修复"], allow: "writers" },
      { type: "cron", schedule: "5/15 8 * JAN mon-fri", timezone: "Asia/Shanghai" },
      {
        type: "event",
        event: "push",
        types: [],
        branches: ["main"],
        tags: [],
        paths: [],
        labels: [],
        allow: "writers",
      },
    ]);
  });

  test.each(["@daily", "0 0 8 * * *", "60 * * * *", "0 8 L * *", "0 8 * * 8", "*/0 * * * *", "0 8 * foo *"])(
    "the schedule %s is refused",
    (schedule) => expect(codesOf(triggered(`{schedule: "${schedule}"}`))).toEqual(["bad-cron"]),
  );

  test.each(["manul", "/baton", "{event: pull_request_target}"])("%s is refused", (trigger) =>
    expect(codesOf(triggered(trigger))).toEqual(["invalid-value"]),
  );

  test("allow: anyone looks into fallbacks and sub-workflows", () => {
    const text = withSteps(["id: a, uses: inner"], "trigger: {command: /x, allow: anyone}");
    const inner = (keys) => ({ "workflows/inner.yaml": withSteps([`id: b, prompt: x${keys}`]) });
    expect(codesOf(text, inner(""))).toEqual([]);
    expect(codesOf(text, inner(", fallbacks: [{type: agent}]"))).toEqual(["open-trigger"]);
  });
});

describe("sub-workflows", () => {
  const files = {
    "workflows/parts/a.yml": withSteps(["id: b, uses: ../b.yaml, with: {n: 2, list: [x, y]}", "id: c, uses: parts/c"]),
    "workflows/b.yaml": withSteps(["id: x, command: x"], "inputs: [{name: n, type: number}, {name: list, type: list}]"),
    "builtin:parts/c.yaml": withSteps(["id: d, uses: d"]),
    "builtin:parts/d.yaml": withSteps(["id: y, command: x"]),
    "workflows/unused.yaml": "",
  };

  test("are found by path, by name and among the built-ins, and load again from the files read", () => {
    const first = load(withSteps(["id: a, uses: parts/a"]), files);
    expect(Object.keys(first.files)).toEqual([ENTRY, ...Object.keys(files).slice(0, -1)]);
    expect(first.workflow.steps[0].action.workflow.steps[0].action.with.list.parts).toEqual(['["x","y"]']);
    expect(loadWorkflow(ENTRY, (path) => first.files[path]).workflow).toEqual(first.workflow);
  });

  test("a literal value is checked against the input's type", () => {
    expect(codesOf(withSteps(["id: a, uses: b, with: {n: many, list: x}"]), files)).toEqual(["invalid-value"]);
  });

  test("a mistake is reported once, in its own file", () => {
    const { workflow, diagnostics } = load(withSteps(["id: a, uses: b", "id: c, uses: b"]), {
      "workflows/b.yaml": "name: b",
    });
    expect([workflow, diagnostics.map(({ file }) => file)]).toEqual([undefined, ["workflows/b.yaml"]]);
  });

  test.each(["../../outside.yaml", "/outside.yaml"])("%s is out of reach", (uses) => {
    const outside = {
      "../outside.yaml": files["builtin:parts/d.yaml"],
      "/outside.yaml": files["builtin:parts/d.yaml"],
    };
    expect(codesOf(withSteps([`id: a, uses: ${uses}`]), outside)).toEqual(["unknown-workflow"]);
  });
});
