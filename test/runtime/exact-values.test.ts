import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readJson, writeJson } from "../../src/base/json.js";
import { parseValue } from "../../src/workflow/language/embedded.js";
import { asText } from "../../src/workflow/language/values.js";
import { startTeam } from "../support/github/team.js";
import { addOrigin, cloneOf, IDENTITY } from "../support/scratch.js";
import { project, scriptedAgent, withNotes, workflowText } from "./support.js";

// Values are made as text, so that no parser has a say in what is expected. `shown` is what a command gets.
const number = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,22})?([eE][+-]?\d{1,2})?$/, { size: "medium" });
const tricky = fc.constantFrom("3.10", "007", "null", "[cut", '"quoted"', " padded ", "", "a\r\nb\n", "$(x) `y`", "�");
const text = fc.oneof(tricky, fc.string({ unit: "binary" })).filter((value) => !value.includes("\0"));
const key = fc.oneof(
  fc.constantFrom("__proto__", "toJSON", "isLosslessNumber", "value"),
  text.map((name) => `k${name}`),
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    number,
    text.map((value) => JSON.stringify(value)),
    fc.constantFrom("true", "false", "null", "-0", "1.0", "9007199254740993"),
    fc.array(tie("json"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(fc.tuple(key, tie("json")), { selector: ([name]) => name, maxLength: 4 })
      .map((entries) => `{${entries.map(([name, value]) => `${JSON.stringify(name)}:${value}`)}}`),
  ),
}));
const shown = (value) => (value.startsWith('"') ? JSON.parse(value) : value === "null" ? "" : value);

const RELAY = stringify({
  name: "relay",
  inputs: [{ name: "given", type: "json", required: false }],
  steps: [{ id: "nothing", when: false, command: "true" }],
  outputs: [{ name: "back", type: "json", value: "{{given}}" }],
});

test("random JSON keeps its digits and characters through a whole run, a pause and a second clone", async () => {
  const values = [
    ...fc.sample(json, { seed: 15, numRuns: 50 }),
    ...fc.sample(tricky, { seed: 1, numRuns: 25 }).map((value) => JSON.stringify(value)),
  ];
  const rows = `[${values.map((value, index) => `{"n":${index},"v":${value}}`)}]`;
  const first = project(
    [
      { id: "echo", output: { schema: { type: "array" } }, command: "printf %s {{rows}}" },
      { id: "model", depends_on: "echo", output: "json", prompt: "Repeat it.", env: { ROWS: "{{echo.output}}" } },
      {
        id: "relay",
        depends_on: "model",
        for_each: "{{model.output}}",
        uses: "./relay.yaml",
        with: { given: "{{item.v}}" },
      },
      { id: "ok", type: "approve", depends_on: "relay" },
      { id: "fields", depends_on: "ok", for_each: "{{rows}}", command: "printf %s {{item.v}} > $OUT/field-{{item.n}}" },
      { id: "whole", depends_on: "ok", command: "printf %s {{relay.output}} > $OUT/whole" },
    ],
    { inputs: [{ name: "rows", type: "json" }], outputs: [{ name: "rows", type: "json", value: "{{model.output}}" }] },
    { "workflows/relay.yaml": RELAY, ...scriptedAgent("printf 'Here:\\n```json\\n%s\\n```\\n' \"$ROWS\"") },
  );
  Object.assign(first.env, IDENTITY);
  const second = withNotes(cloneOf(addOrigin(first)), first.env.OUT);
  expect(await first.json("run", "w", `{"rows": ${rows}}`)).toMatchObject({ status: "paused" });
  await first.json("sync");
  await second.json("sync");
  const { stdout } = await second.baton("approve", "last", "--json");

  expect(values.map((_, index) => second.read(second.out(`field-${index}`)))).toEqual(values.map(shown));
  expect(second.read(second.out("whole"))).toBe(`[${values.map((value) => `{"back":${value}}`)}]`);
  const compact = stdout.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
  expect(compact).toContain(`"outputs":{"rows":${rows}}`);
  expect(compact).toContain(`"inputs":{"rows":${rows}}`);
});

test("numbers keep their digits from flags, files, defaults and YAML lists", async () => {
  const repo = project(
    [],
    {},
    {
      "workflows/w.yaml": `name: w
inputs:
  - {name: flag, type: number}
  - {name: file, type: json}
  - {name: usual, type: number, default: 3.10, options: [3.1, 4]}
  - {name: table, default: {id: 1234567890123456789, zip: 01234, v: 1.50}}
steps:
  - {id: all, command: "echo {{flag}} {{file}} {{usual}} {{table}}"}
  - {id: each, for_each: [3.10, 1234567890123456789], when: item != 1234567890123456788, command: "echo {{item}}"}
`,
      "in.yaml": "file: {id: 9007199254740993, hash: 0e12345}",
    },
  );
  const { steps } = await repo.json("run", "w", "@in.yaml", "--input", "flag=1_234_567_890_123_456_789");
  expect(steps.all.output).toBe(
    '1234567890123456789 {"id":9007199254740993,"hash":0e12345} 3.10 {"id":1234567890123456789,"zip":"01234","v":1.50}',
  );
  expect(steps.each.output).toBe('["3.10","1234567890123456789"]');
});

test("an outside event's numbers keep their digits on GitHub", async () => {
  const keys = {
    trigger: { type: "event", event: "order" },
    outputs: [{ name: "id", type: "json", value: "{{say.output}}" }],
  };
  const team = await startTeam({
    "workflows/w.yaml": workflowText([{ id: "say", command: "echo {{event.id}}" }], keys),
  });
  const payload = readJson('{"action": "order", "client_payload": {"id": 1234567890123456789}}');
  const job = await team.actionsRun("w", { event: "repository_dispatch", payload }).job("start");
  expect(job.outputs.outputs, job.log).toBe('{"id":1234567890123456789}');
});

test("a model's YAML keeps its digits", () => {
  expect(asText(parseValue("id: &a 1234567890123456789\nsame: *a\n3.10: [3.10, 007, 0x10]"))).toBe(
    '{"id":1234567890123456789,"same":1234567890123456789,"3.10":[3.10,"007",16]}',
  );
});

test("JSON is written as it was read, and refused as JSON.parse refuses it", () => {
  fc.assert(
    fc.property(json, (value) => writeJson(readJson(value)) === value),
    { seed: 16, numRuns: 1000 },
  );
  expect(writeJson(readJson('{"a": 1.0, "a": 2.50, "\\\\": "\\" 1.0"}'))).toBe('{"a":2.50,"\\\\":"\\" 1.0"}');
  for (const wrong of ["[01.0]", "{1.0: 2}", "[1.0", "[1.]"]) expect(() => readJson(wrong)).toThrow(SyntaxError);
});
