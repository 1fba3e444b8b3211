import { describe, expect, test } from "vitest";
import { diffMarkdown } from "../../../src/report/diff-markdown.js";
import { diffText } from "../../../src/report/diff-text.js";
import { powerSentence } from "../../../src/report/diff-words.js";
import { powersText } from "../../../src/report/powers-text.js";
import { diffWorkflows, isUnchanged } from "../../../src/workflow/plan/diff.js";
import { powersOf } from "../../../src/workflow/plan/powers.js";
import { agent, approve, command, workflowOf } from "./workflows.js";

const diffOf = (before, after) => diffWorkflows(workflowOf(before), workflowOf(after));
const sentences = ({ powers }, gained = true) =>
  powers.filter((change) => change.gained === gained).map((change) => powerSentence(change, String));

const build = command("build");
const ok = approve("ok", { depends_on: ["build"] });
const pack = command("pack", { depends_on: ["ok"] });
const publish = command("publish", { depends_on: ["pack"] });
const release = [build, ok, pack, publish];

test("spelling, order, comments and spelt-out defaults are no change", () => {
  const flat = `name: demo
trigger: {type: command, command: /go}
inputs: [{name: topic, type: string}]
steps:
  - {id: a, command: "echo {{topic}}", output: {variable: found}}
  - {id: b, command: ls}
  - {id: c, type: agent, depends_on: [a, b], prompt: "Read {{a.output}}", skill: s, when: a.output != '', retry: {max_attempts: 3}}
`;
  const other = `# The same.
name: demo
trigger: /go
inputs: [{name: topic, type: string}]
nodes:
  - {id: b, type: bash, config: {command: ls}, timeout: 1800, on_fail: abort}
  - id: a
    type: bash
    command: |
      echo {{ input.topic }}
    output: {type: text, variable: found}
  - id: c
    type: skill
    depends: [b, a]
    condition: '{{found}} != ""'
    retry: {max: 2}
    config:
      skill_name: s
      goal: |
        Read {{found}}
`;
  expect(diffText(diffOf(flat, other))).toBe("No change in meaning.");
});

test("every key of a step counts", () => {
  const edits = {
    name: "A",
    when: "true",
    timeout: 9,
    on_timeout: "skip",
    retry: { max: 1 },
    on_fail: "skip",
    fallbacks: [{ command: "ls" }],
    degrade: "",
    output: { type: "json" },
    artifacts: ["out"],
    for_each: [{ source: 1 }],
    env: { A: "b" },
    secrets: ["KEY"],
    once: true,
    pass_if_output_contains: "OK",
    parallel: false,
    job: "other",
    runs_on: "big",
    permissions: { contents: "read" },
    run_if: "always",
  };
  for (const [key, value] of Object.entries(edits)) {
    const diff = diffOf(release, [build, ok, pack, { ...publish, [key]: value }]);
    expect(diff.changed[0]?.fields[0].key.split(".")[0]).toBe(key);
  }
});

describe("gates", () => {
  const bypassed = (steps) => `Gate bypassed: ${steps} can run without the approval ok`;
  const join = { ...publish, run_if: "not_failed" };

  test.each([
    [
      "removed",
      [build, { ...pack, depends_on: ["build"] }, publish],
      ["Gate removed: ok, which guarded pack, publish"],
    ],
    [
      "made a question",
      [build, { ...ok, type: "user_input" }, pack, publish],
      ["Gate removed: ok, which guarded pack, publish"],
    ],
    ["walked around", [build, ok, pack, { ...publish, depends_on: ["build"] }], [bypassed("publish")]],
    ["walked around under a new id", [build, ok, pack, command("ship")], [bypassed("ship")]],
    ["ignored by run_if", [build, ok, pack, { ...publish, run_if: "always" }], [bypassed("publish")]],
    [
      "given a condition",
      [build, { ...ok, when: "false" }, pack, join],
      [bypassed("publish"), "Gate ok is now asked only when false"],
    ],
    ["skipped with an earlier step", [{ ...build, when: "false" }, ok, pack, join], [bypassed("publish")]],
    [
      "skipped with its container",
      [build, { id: "box", type: "parallel", when: "false", steps: [ok] }, pack, join],
      [bypassed("publish")],
    ],
    [
      "given another environment",
      [build, { ...ok, environment: "open" }, pack, publish],
      ["Gate ok moves from the environment (default) to open"],
    ],
    [
      "moved into a loop",
      [build, { id: "again", type: "loop", until: "X", steps: [ok, pack] }, publish],
      ["Gate ok moves from the environment (default) to (none: asked in a comment)"],
    ],
    ["kept, with a step renamed behind it", [build, ok, pack, command("ship", { depends_on: ["pack"] })], []],
    ["kept, with a new step before it", [command("lint"), ...release], []],
    ["kept, with a join behind it", [build, ok, { ...pack, when: "false" }, join], []],
    ["kept, with steps grouped", [build, ok, { id: "box", type: "parallel", steps: [pack, publish] }], []],
    ["kept, with a rollback", [build, ok, pack, { ...publish, run_if: "failure" }], []],
  ])("%s", (_, after, expected) => {
    expect(sentences(diffOf(release, after))).toEqual(expected);
  });

  test("one inside a sub-workflow guards the steps after it", () => {
    const steps = [{ id: "part", type: "workflow", uses: "./part.yaml" }, command("next", { depends_on: ["part"] })];
    const using = (...inner) => workflowOf(steps, { "part.yaml": JSON.stringify({ name: "part", steps: inner }) });
    expect(sentences(diffWorkflows(using(build, ok), using(build)))).toEqual([
      "Gate removed: part/ok, which guarded next",
    ]);
  });
});

describe("other powers", () => {
  const base = [
    command("a", { secrets: ["OLD"], permissions: { issues: "read" } }),
    agent("b", { toolsets: ["read"] }),
  ];
  const edited = (a, b, keys) => ({
    steps: [
      { ...base[0], ...a },
      { ...base[1], ...b },
    ],
    ...keys,
  });

  test.each([
    [edited({ secrets: ["OLD", "NEW"] }), "New secret NEW for a"],
    [edited({}, { secrets: ["OLD"] }), "New secret OLD for b (already in use here)"],
    [edited({ permissions: { issues: "write" } }), "New permission issues: write for a"],
    [edited({}, { toolsets: ["read", "web"] }), "New toolset web for b"],
    [edited({}, { prompt: "{{env.HOME}}" }), "New read of the variable HOME for b"],
    [edited({}, { runs_on: "self-hosted" }), "New runner self-hosted for b"],
    [edited({}, { fallbacks: [{ type: "comment", body: "x" }] }), "New post of the kind comment for b"],
    [edited({ command: "env" }), "Step a, which holds OLD, has another command"],
    [edited({}, {}, { trigger: "/go" }), "New trigger: /go"],
    [edited({}, {}, { resources: { max_tokens: 500_000 } }), "Budget raised: max_tokens from 100,000 to 500,000"],
  ])("gain %#: %j", (after, sentence) => {
    const diff = diffOf(base, after);
    expect(sentences(diff)).toEqual([sentence]);
    expect(sentences(diff, false)).toEqual([]);
  });

  test("a trigger opened to anyone, and a cost limit taken away", () => {
    const trigger = { type: "command", command: "/go" };
    const before = { trigger, resources: { max_cost: 1 }, steps: [build] };
    const after = { trigger: { ...trigger, allow: "anyone" }, steps: [build] };
    expect(sentences(diffOf(before, after))).toEqual([
      "Anyone can start it, without write access: /go",
      "Budget raised: max_cost from $1.00 to no limit",
    ]);
    expect(sentences(diffOf(after, before))).toEqual([]);
  });

  test("a new workflow gains all that it can do", () => {
    const diff = diffWorkflows(undefined, workflowOf(base));
    expect(diff.powers.map(({ kind }) => kind)).toEqual(["secret", "permission", "toolset", "commands"]);
    expect(isUnchanged(diff)).toBe(false);
  });

  test("powersText shows each command whole", () => {
    const steps = [...base, approve("ok"), command("c", { command: "one\ntwo\u001b[2K" })];
    expect(powersText(powersOf(workflowOf({ prepare: "npm ci", trigger: "/go", steps })))).toMatchInlineSnapshot(`
      "Starts on      /go
      Calls a model  b
      Secrets        OLD (a)
      Permissions    issues: read (a)
      Agents' tools  read (b)
      Approvals      ok
      Budget         as in baton.yaml
      Commands
        prepare:
          npm ci
        a:
          echo a
        c:
          one
          two\\u{1b}[2K"
    `);
  });
});

describe("reports lead with the changes in power", () => {
  const diff = diffOf(
    { version: "1.0", steps: [{ ...build, command: "a\nb\nc\nd\ne" }, ok, publish, pack] },
    {
      version: "1.1",
      steps: [
        { ...build, command: "a\nb\nc\nd\n@all ```" },
        command("pack"),
        { ...publish, secrets: ["NPM_TOKEN"] },
        agent("notes", { toolsets: [] }),
      ],
    },
  );

  test("in a terminal", () => {
    expect(diffText(diff)).toMatchInlineSnapshot(`
      "Changes in power
        ! Gate removed: ok, which guarded pack, publish
        ! New secret NPM_TOKEN for publish

      Workflow
        version: 1.0 → 1.1

      Steps
        + notes (agent, added)
        - ok (approve, removed)
            depends_on: build
        ~ build (terminal, changed)
            command:
                c
                d
              - e
              + @all \`\`\`
        ~ publish (terminal, changed)
            secrets: (not set) → NPM_TOKEN
        ~ pack (terminal, changed)
            depends_on: ok → (not set)"
    `);
  });

  test("in Markdown", () => {
    expect(diffMarkdown(diff)).toMatchInlineSnapshot(`
      "**Changes in power**

      - ⚠️ Gate removed: \`ok\`, which guarded \`pack\`, \`publish\`
      - ⚠️ New secret \`NPM_TOKEN\` for \`publish\`

      **Workflow**

      - \`version\`: \`1.0\` → \`1.1\`

      **Step added:** \`notes\` (agent)

      **Step removed:** \`ok\` (approve)

      \`\`\`diff
      - depends_on: build
      \`\`\`

      **Step changed:** \`build\` (terminal)

      \`command\`:
      \`\`\`\`diff
        c
        d
      - e
      + @all \`\`\`
      \`\`\`\`

      **Step changed:** \`publish\` (terminal)

      - \`secrets\`: _not set_ → \`NPM_TOKEN\`

      **Step changed:** \`pack\` (terminal)

      - \`depends_on\`: \`ok\` → _not set_"
    `);
  });
});
