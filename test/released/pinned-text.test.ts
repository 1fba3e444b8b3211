// A run of 0.1.0 holds only its workflow's text. Whatever `validate` says of that text today, it must still open.
import { expect, test } from "vitest";
import { unpin } from "../../src/runtime/journal/pin.js";
import { loadWorkflow } from "../../src/workflow/language/load.js";

const open = (text, language?) =>
  unpin(JSON.stringify({ entry: "w.yaml", files: { "w.yaml": `name: w\n${text}` }, team: {}, language })).workflow;

test("a check is not made of stored text, and what it objects to is kept", () => {
  const text = `steps:
    - {id: a, type: loop, max_iterations: 0, on_fail: skip, steps: [{id: ok, type: approve}]}`;
  const codes = loadWorkflow("w.yaml", () => `name: w\n${text}`).diagnostics.map(({ code }) => code);
  expect(codes).toEqual(expect.arrayContaining(["invalid-value", "approval-bypass"]));
  expect(open(text).steps).toMatchObject([{ onFail: "skip", action: { maxIterations: 0, steps: [{ id: "ok" }] } }]);
});

test("texts that 0.1.0 accepted keep their meaning", () => {
  const words = ["diff", "base_branch", "run_dir", "memory", "thread", "previous"];
  const { inputs, steps } = open(`steps:
    - {id: j, command: cat a.json, output: {schema: {type: object, properties: {dir: {}}, additionalProperties: false}}}
    - {id: b, depends_on: [j], command: 'echo {{j.output.directory}} {{run_id}}'}
    - {id: c, command: 'echo ${words.map((word) => `{{${word}}}`).join(" ")}'}`);
  expect(inputs.map(({ name }) => name)).toEqual(words);
  expect(steps[1].action.command.values).toMatchObject([{ step: "j", path: ["directory"] }, { field: "run_id" }]);
});

test.each([
  ["a key", "steps: [{id: a, command: x, quarantine: true}]"],
  ["a choice", "steps: [{id: a, command: x, run_if: tuesday}]"],
  ["a name", "steps: [{id: a, command: 'echo {{weather.today}}'}]"],
  ["a version", "steps: [{id: a, command: x}]", 99],
])("%s of a later language is refused with a request to upgrade", (_, text, language) => {
  expect(() => open(text, language)).toThrow(expect.objectContaining({ hint: "Upgrade Baton to open it." }));
});
