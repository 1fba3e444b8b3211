import { expect, test } from "vitest";
import { load, withSteps } from "./support.js";

const CLOSED =
  "{type: object, additionalProperties: false, required: [dir], properties: {dir: {type: string}, size: {type: number}}}";
const OTHERS = {
  "workflows/sub.yaml": withSteps(
    [`id: a, command: x, output: {schema: ${CLOSED}}`],
    'outputs: [{name: all, type: json, value: "{{a.output}}"}]',
  ),
};
const withSchema = (schema) => `command: x, output: {schema: ${schema}}`;

function verdict(source, reader) {
  const text = withSteps([`id: j, ${source}`, `id: r, depends_on: j, ${reader}`]);
  const { workflow, diagnostics } = load(text, OTHERS);
  const found = diagnostics.filter(({ code }) => code.endsWith("-field")).map(({ code }) => code);
  return found[0] ?? (workflow.steps[1].action.command.values[0].optional ? "optional" : "needed");
}

test.each([
  [withSchema(CLOSED), "dir", "needed"],
  [withSchema(CLOSED), "size", "optional"],
  [withSchema(CLOSED), "directory", "unknown-field"],
  [withSchema(CLOSED), "size.unit", "unknown-field"],
  [withSchema(CLOSED), "constructor", "unknown-field"],
  [withSchema("{properties: {dir: {}}}"), "directory", "unlisted-field"],
  [withSchema("{type: object}"), "anything", "needed"],
  [withSchema("{type: object, additionalProperties: {type: number}}"), "anything", "optional"],
  [withSchema("{type: [object, 'null'], required: [a], properties: {a: {}}}"), "a", "optional"],
  [withSchema(`{type: array, items: ${CLOSED}}`), "0.dir", "needed"],
  [withSchema(`{type: array, items: ${CLOSED}}`), "dir", "unknown-field"],
  [withSchema(`{$ref: '#/$defs/a', $defs: {a: ${CLOSED}}}`), "directory", "unknown-field"],
  [withSchema("{properties: {next: {$ref: '#'}}, allOf: [{$ref: '#'}]}"), "next.next", "optional"],
  [withSchema(`{oneOf: [${CLOSED}, {properties: {error: {}}}]}`), "error", "optional"],
  [withSchema("review"), "0.file", "optional"],
  [withSchema("review"), "0.severty", "unknown-field"],
  [`for_each: [a], ${withSchema(CLOSED)}`, "dir", "unknown-field"],
  [`degrade: cache, ${withSchema(CLOSED)}`, "other", "needed"],
  ["type: parallel, steps: [{id: a, command: x}]", "b", "unknown-field"],
  [`type: loop, steps: [{id: a, ${withSchema(CLOSED)}}]`, "size", "optional"],
  ["uses: ./sub.yaml", "al", "unknown-field"],
  ["uses: ./sub.yaml", "all.size", "optional"],
  ["command: x", "anything", "needed"],
])("%s: the field %s is %s", (source, path, expected) => {
  expect(verdict(source, `command: "echo {{j.output.${path}}}"`)).toBe(expected);
});

test("an item's fields, and a condition's, are checked too", () => {
  const list = withSchema(`{type: array, items: ${CLOSED}}`);
  expect(verdict(list, 'for_each: "{{j.output}}", command: "echo {{item.size}}"')).toBe("optional");
  expect(verdict(list, 'for_each: "{{j.output}}", command: "echo {{item.sise}}"')).toBe("unknown-field");
  expect(verdict(list, "when: j.output.0.sise > 1, command: x")).toBe("unknown-field");
});
