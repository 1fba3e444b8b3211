import { expect, test } from "vitest";
import { stringify } from "yaml";
import { itemsOf } from "../../src/workflow/language/items.js";
import { asText } from "../../src/workflow/language/values.js";
import { project, statuses, step } from "./support.js";

const TOLERANT = { error_handling: { on_step_fail: "skip" } };
const reads = (id, source, command, more) => ({ id, depends_on: source, command, ...more });
const guarded = (id, source, when) => reads(id, source, "true", { when });

test("a missing field fails a command, is null to a condition, and is empty where it is optional", async () => {
  const schema = {
    type: "object",
    required: ["dir"],
    properties: { dir: { type: "string" }, note: { type: "string" } },
  };
  const repo = project(
    [
      { id: "j", output: "json", command: `echo '{"dir":"build","none":null,"list":["bugfix"]}'` },
      { id: "typed", output: { schema }, command: `echo '{"dir":"build"}'` },
      { id: "rows", output: { schema: { type: "array", items: schema } }, command: `echo '[{"dir":"a"}]'` },
      { id: "prose", command: "echo Let me look." },
      { id: "broken", command: "false" },
      { id: "untaken", when: false, command: "true" },
      reads("misspelt", "j", "echo ./{{j.output.directory}}/* > $OUT/trace"),
      reads("inEnv", "j", "true", { env: { DIR: "{{j.output.none.dir}}" } }),
      reads("pastEnd", "j", "echo {{j.output.list.1}}"),
      reads("ofBroken", "broken", "echo {{broken.output.dir}}"),
      { id: "prompt", depends_on: "j", prompt: "Clean {{j.output.directory}}" },
      reads(
        "empty",
        ["typed", "j", "untaken"],
        "echo [{{typed.output.note}}{{j.output.none}}{{event.a.b}}{{untaken.output.a}}]",
        { run_if: "not_failed" },
      ),
      reads("each", "rows", "echo {{item.dir}}{{item.note}}", { for_each: "{{rows.output}}" }),
      guarded("warned", "j", "j.output.verdict == 'ok'"),
      guarded("ofProse", "prose", "prose.output.verdict == 'ok'"),
      guarded("kinds", "j", "j.output == 'ok'"),
      guarded("unordered", "j", "j.output.size > 3"),
      guarded("listed", "rows", "rows.output.length == 1"),
    ],
    TOLERANT,
    { "baton.yaml": "backend: s\nbackends: {s: {type: command, command: cat}}" },
  );
  const { steps, warnings } = await repo.json("run", "w");
  const lacks = 'j.output has no field "directory": it has dir, none, list';
  expect(Object.fromEntries(Object.entries(steps).flatMap(([id, { error }]) => (error ? [[id, error]] : [])))).toEqual({
    broken: "exit code 1",
    misspelt: lacks,
    prompt: lacks,
    inEnv: 'j.output.none has no field "dir": it is empty',
    pastEnd: 'j.output.list has no field "1": its length is 1',
    ofBroken: 'broken.output has no field "dir": the step gave no result',
    ofProse: expect.stringContaining('prose.output has no field "verdict": it is text that is not JSON'),
    kinds: expect.stringContaining('an object cannot be compared with the text "ok"'),
    unordered: expect.stringContaining('j.output has no field "size"'),
  });
  expect(repo.trace()).toEqual([]);
  expect(steps).toMatchObject({ empty: { output: "[]" }, each: { output: '["a"]' }, listed: { status: "success" } });
  expect(warnings).toEqual([
    'warned: its condition read null, because j.output has no field "verdict": it has dir, none, list',
  ]);
});

test("an output that reads a missing field fails its workflow, and the run can still be shown", async () => {
  const inner = stringify({
    name: "inner",
    steps: [{ id: "j", command: "echo {}" }],
    outputs: [{ name: "dir", value: "{{j.output.dir}}" }],
  });
  const repo = project([{ id: "sub", uses: "./inner.yaml" }], {}, { "workflows/inner.yaml": inner });
  const reason = expect.stringContaining('j.output has no field "dir"');
  expect(await repo.json("run", "w")).toMatchObject({ status: "failed", reason });
  expect(await repo.json("run", "inner")).toMatchObject({ status: "failed", reason });
});

test("every field of a review issue can be read", async () => {
  const issue = { severity: "low", summary: "Slow", line: 1, end_line: 2, suggestion: "fast()" };
  const repo = project([
    { id: "review", command: `echo '${JSON.stringify([issue])}'`, output: { schema: "review" } },
    reads("each", "review", "echo {{item.end_line}} {{item.suggestion}}", { for_each: "{{review.output}}" }),
  ]);
  expect((await repo.json("run", "w")).steps.each.output).toBe('["2 fast()"]');
});

test.each([
  [10, "success"],
  [300_000, "paused"],
])("a diff of %i lines that does not show a word leaves an approval's run %s", async (lines, status) => {
  const repo = project([
    { id: "edit", command: `seq ${lines} > a.txt; [ ${lines} = 10 ] || echo DROP > z.txt` },
    { id: "ok", type: "approve", when: "diff contains 'DROP'", depends_on: ["edit"] },
  ]);
  expect((await repo.baton("run", "w", "--worktree", "--json")).json.status).toBe(status);
});

test("only sound values waive an approval", async () => {
  const gate = (id, source, when, more) => ({
    id,
    type: "approve",
    depends_on: source,
    when,
    run_if: "not_failed",
    ...more,
  });
  const inner = stringify({ name: "inner", inputs: ["risk"], steps: [gate("within", [], "risk == 'high'")] });
  const repo = project(
    [
      { id: "sound", command: `echo '{"risk":"low"}'` },
      { id: "failed", command: "false", on_fail: "skip" },
      { id: "degraded", command: "false", degrade: "low" },
      { id: "skipped", when: false, command: "true" },
      { id: "items", for_each: ["true", "false"], command: "{{item}}", on_fail: "skip" },
      reads("derived", "failed", "echo low{{failed.output}}"),
      reads("counted", "failed", "cat report | wc -l || true"),
      { id: "checks", type: "parallel", depends_on: "failed", steps: [{ id: "nested", command: "echo 0" }] },
      gate("afterFile", "counted", "counted.output > 0"),
      gate("afterNested", "checks", "nested.output > 0"),
      gate("waived", "sound", "sound.output.risk == 'high'"),
      gate("unread", "failed", "false && failed.output == 'high'"),
      gate("missing", "sound", "sound.output.risky"),
      gate("afterFailed", "failed", "failed.output.risk > 3", { prompt: "Risk [{{failed.output.risk}}]" }),
      gate("byStatus", "failed", "failed.status == failed"),
      gate("afterDegraded", "degraded", "degraded.output == 'high'"),
      gate("afterSkipped", "skipped", "skipped.output == 'high'"),
      gate("afterItems", "items", "items.output contains 'high'"),
      gate("afterDerived", "derived", "derived.output == 'high'"),
      { id: "sub", depends_on: "derived", uses: "./inner.yaml", with: { risk: "{{derived.output}}" } },
      {
        id: "group",
        type: "parallel",
        depends_on: "failed",
        when: "failed.output",
        steps: [{ id: "held", type: "approve" }],
      },
      step("behindGroup", "", { depends_on: "group", run_if: "always" }),
      step("behindWaived", "", { depends_on: ["waived", "unread"], run_if: "not_failed" }),
    ],
    {},
    { "workflows/inner.yaml": inner },
  );
  const { waiting, warnings } = await repo.json("run", "w");
  const notes = waiting.map(({ step, prompt }) => [step, prompt.replace(/.*because /s, "")]);
  expect(Object.fromEntries(notes)).toEqual({
    missing: 'sound.output has no field "risky": it has risk.',
    afterFailed: "failed failed.",
    byStatus: "failed failed.",
    afterDegraded: "degraded was degraded.",
    afterSkipped: "skipped was skipped.",
    afterItems: "items failed.",
    afterDerived: "failed failed.",
    afterFile: "failed failed.",
    afterNested: "failed failed.",
    within: "failed failed.",
  });
  expect(warnings).toContain("group: the approval in it is not waived, because failed failed");
  expect(repo.trace()).toEqual(["behindWaived"]);
});

test("nothing runs behind an approval whose list is empty", async () => {
  const repo = project([
    { id: "none", command: "true" },
    { id: "ok", type: "approve", depends_on: "none", for_each: "{{none.output}}" },
    {
      id: "group",
      type: "parallel",
      depends_on: "none",
      for_each: "{{none.output}}",
      steps: [{ id: "inner", type: "approve" }],
    },
    step("deploy", "", { depends_on: "ok" }),
    step("later", "", { depends_on: "deploy", run_if: "always" }),
    step("nested", "", { depends_on: "inner", run_if: "not_failed" }),
  ]);
  const run = await repo.json("run", "w");
  expect(repo.trace()).toEqual([]);
  expect(statuses(run)).toMatchObject({ ok: "skipped", deploy: "skipped" });
  expect(run.steps.ok.reason).toBe("its list is empty, so nobody was asked");
});

test("bytes that are not UTF-8 never reach a command altered", async () => {
  const repo = project(
    [
      { id: "names", command: String.raw`printf 'plain\ncaf\xe9\n'` },
      reads("each", "names", "echo {{item}} >> $OUT/trace", { for_each: "{{names.output}}" }),
      reads("whole", "names", 'echo "$N" >> $OUT/trace', { env: { N: "{{names.output}}" } }),
      { id: "half", command: String.raw`echo '{"name": "\ud83d"}'` },
      reads("halved", "half", "echo {{half.output.name}} >> $OUT/trace"),
      guarded("judged", "names", "names.output contains 'plain'"),
    ],
    TOLERANT,
  );
  const { steps } = await repo.json("run", "w");
  expect(repo.trace()).toEqual(["plain"]);
  expect(steps.whole.error).toContain('"names" printed bytes that are not UTF-8');
  expect(steps.halved.error).toContain("half of a Unicode character");
  expect(steps.judged.status).toBe("success");
});

const itemsIn = (value) => itemsOf({ items: { kind: "input", name: "list", path: [] } }, () => value).map(asText);

test.each([
  ['{"a":1}', ['{"a":1}']],
  ['{"a":1}\r\n{"a":2}\r\n', ['{"a":1}', '{"a":2}']],
  ["\uFEFF[3.10,\n 4]", ["3.10", "4"]],
  ['```json\n["a", "b"]\n```\n', ["a", "b"]],
  ["[1,2]\n[3]", ["[1,2]", "[3]"]],
  ["[id].tsx\n[1] first\n{a,b}.txt\n[[...slug]].ts", ["[id].tsx", "[1] first", "{a,b}.txt", "[[...slug]].ts"]],
  ["[]", []],
])("for_each reads %j", (text, items) => expect(itemsIn(text)).toEqual(items));

test.each([
  '["a", "b',
  "[1, 2,",
  "['a', 'b']",
  "warning: no index\n[]",
  '[\n  "a",\n  "b"',
  '{"a":1}\n{"a":',
  '{\n  "a": 1\n}\n{\n  "a": 2\n}',
  'Here they are:\n["a", "b"]',
  "Files:\n```\na\n```",
])("for_each refuses %j", (text) => expect(() => itemsIn(text)).toThrow("cut off or mixed"));
