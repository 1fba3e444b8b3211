import { describe, expect, test } from "vitest";
import { hasErrors } from "../../../src/workflow/language/diagnostic.js";
import { renderDiagnostics } from "../../../src/workflow/language/diagnostic-text.js";
import { checkProject, checkWorkflow, nameClashes } from "../../../src/workflow/project/check.js";
import { locateProject } from "../../../src/workflow/project/project.js";
import { listWorkflows } from "../../../src/workflow/project/workflows.js";
import { Folder, scratchDir } from "../../support/scratch.js";
import { EXAMPLES } from "./diagnostic-examples.js";
import { codesOf, errorsOf, load, marked, withSteps } from "./support.js";

const EXAMPLE = "workflows/example.yaml";

function diagnose({ text, encoding, files = {} }) {
  const folder = new Folder(scratchDir(), {}).write(files);
  if (text) folder.write({ [EXAMPLE]: Buffer.from(`${text}\n`, encoding) });
  const { project, diagnostics } = checkProject(locateProject(folder.dir));
  const checked = listWorkflows(project).flatMap(({ entry, builtin }) =>
    builtin ? [] : checkWorkflow(project, entry),
  );
  return [...diagnostics, ...checked.flatMap((loaded) => loaded.diagnostics), ...nameClashes(checked)];
}

test.each(Object.values(EXAMPLES).flatMap(Object.entries))("%s is the one finding in its example", (code, example) => {
  const codes = new Set(diagnose(example).map((diagnostic) => diagnostic.code));
  expect([...codes]).toEqual(code === "too-many-errors" ? ["unknown-key", code] : [code]);
});

test("docs/diagnostics.md shows the real output", async () => {
  const section = ([code, example]) => {
    const found = diagnose(example).filter((diagnostic) => diagnostic.code === code);
    const files = Object.entries({ ...(example.text && { [EXAMPLE]: example.text }), ...example.files });
    return [
      `### ${code}`,
      `${hasErrors(found) ? "Error" : "Warning"}. ${example.why}`,
      ...(example.hidden ? [] : files.map(([path, text]) => `\`\`\`yaml\n# ${path}\n${text}\n\`\`\``)),
      `\`\`\`text\n${renderDiagnostics(found.slice(0, 1))}\n\`\`\``,
    ];
  };
  const page = [
    "# Diagnostics",
    "<!-- Made from test/workflow/language/diagnostic-examples.ts by `npx vitest run test/workflow/language -u`. -->",
    `\`baton validate\` reports each mistake with its file, line, column, a fix and one of these codes. The codes are
stable; the wording is not. An error makes it exit with 1, and so does a warning under \`--strict\`. With \`--json\` it
prints \`{valid, files, diagnostics: [{file, line, column, severity, code, message, fix}]}\`.`,
    ...Object.entries(EXAMPLES).flatMap(([title, group]) => [`## ${title}`, ...Object.entries(group).flatMap(section)]),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../../docs/diagnostics.md");
});

test("independent mistakes are all reported, in the order of the file", () => {
  const text = `name: Bad Name
trigger: {schedule: "0 8 * *"}
steps:
  - id: a
    comand: make
  - id: b
    depends_on: [aa]
    command: echo $(( {{a.output}} ))
    timeout: soon
  - id: b
    prompt: "{{c.output}}"
  - id: c
    depends_on: [d]
    command: x
  - id: d
    depends_on: [c]
    command: x
`;
  expect(errorsOf(text).map(({ line, code }) => [line, code])).toEqual([
    [1, "invalid-value"],
    [2, "bad-cron"],
    [5, "unknown-key"],
    [7, "unknown-step"],
    [8, "value-evaluated"],
    [9, "wrong-type"],
    [10, "duplicate-id"],
    [11, "not-upstream"],
    [16, "dependency-cycle"],
  ]);
});

test.each([
  ["a misspelt depends_on", ["id: a, command: x", "id: b, depend_on: [a], command: 'echo {{a.output}}'"]],
  ["a misspelt dependency", ["id: aaa, command: x", "id: b, depends_on: [aab], command: 'echo {{aaa.output}}'"]],
  ["a misspelt type", ["id: a, type: lop, until: X, steps: [{id: b, command: 'echo {{iteration}}'}]"]],
  ["a misspelt config", ["id: a, type: terminal, confg: {command: x}"]],
  ["a misspelt for_each", ["id: a, foreach: [1], max_parallel: 2, command: 'echo {{item}}'"]],
  ["a misspelt id key", ["ID: a, command: x"]],
  ["a refused id", ["id: a b, command: x", "id: c, depends_on: [a b], command: x"]],
  ["a refused list item", ["id: a, command: x, secrets: [A, b-c, D]"]],
  ["a group with no type", ["id: a, steps: [{id: b, command: x}, {id: c, command: 'echo {{b.output}}'}]"]],
])("%s is one error, with nothing that only follows from it", (_, steps) => {
  expect(errorsOf(withSteps(steps))).toHaveLength(1);
});

describe("a place inside a string", () => {
  test.each([
    ["plain", "say {{no.such}} now", 4],
    ["plain over lines", "say this\n      and {{no.such}}", 5],
    ["single quotes", "'it''s ''{{no.such}}'''", 4],
    ["escapes", String.raw`"a\n\t\"\u4e2d\x20\U0001F600\\ {{no.such}}"`, 4],
    ["a joined line", '"one \\\n      two {{no.such}}"', 5],
    ["a literal block", "| # {{no.such}}\n      one\n\n        two {{no.such}}", 7],
    ["a folded block", ">-\n      one\n      中文😀 {{no.such}}", 6],
  ])("%s", (_, value, line) => {
    const [error] = errorsOf(`name: w\nsteps:\n  - id: a\n    prompt: ${value}\n`);
    expect([error.line, marked(error)]).toEqual([line, "{{no.such}}"]);
  });

  test("is found under config, through an alias, and with CRLF", () => {
    const text =
      'name: w\r\nx-p: &p "see {{no.such}}"\r\nsteps:\r\n  - {id: a, config: {goal: *p}}\r\n  - {id: b, goal: *p}';
    expect(errorsOf(text).map((error) => [error.line, marked(error)])).toEqual([[2, "{{no.such}}"]]);
  });
});

test.each([
  ["command: ! grep -q x file", "unquoted-value"],
  ["when: !ready", "unquoted-value"],
  ["prompt: {{a}} and more", "unquoted-template"],
  ["for_each: [{{a}}]", "unquoted-template"],
  ["prompt：say: this", "full-width-colon"],
  ["prompt: “a: b”", "curly-quotes"],
  ["\u00a0\u00a0prompt: a", "odd-space"],
  ['command: "grep \\d"', "yaml-syntax"],
  ["command: *.js", "yaml-syntax"],
  ["command: x\n    config: {command: y}", "duplicate-key"],
  ["command: x\n    retry: {max: 1, max_attempts: 2}", "duplicate-key"],
  ["command: x\n    retry: 3", "wrong-type"],
  ["command: x\n    timeout: 1,000", "wrong-type"],
  ["command: x\n    timeout: 0", "invalid-value"],
  ["command: x\n    env: {a-b: 1}", "invalid-value"],
  ["command: x\n    for_each: files.output", "wrong-type"],
  ["command: x\n    for_each: [{a: '{{repo}}'}]", "invalid-value"],
  ["command: x\n    __proto__: {}", "unknown-key"],
  ["command: x\n    constructor: 1", "unknown-key"],
  ["command: x\n    permissions: {content: write}", "unknown-key"],
  ["command: x\n---\nname: other", "yaml-syntax"],
  ["prompt: x\n    agent: '{{repo}}'", "invalid-value"],
  ['command: ""', "invalid-value"],
])("%j is named as %s", (line, code) => {
  expect(codesOf(`name: w\nsteps:\n  - id: a\n    ${line}\n`)).toEqual([code]);
});

test.each([
  ["", ["missing-key", "missing-key"]],
  ["```yaml\nname: w\n```\n", ["yaml-syntax", "yaml-syntax"]],
  ["just words", ["wrong-type"]],
  ["- id: a", ["wrong-type"]],
  ["name: w\nsteps: []", ["invalid-value"]],
  ["name: w\nsteps:\n  - id：a", ["full-width-colon"]],
  ["name: w\nsteps:\n  -", ["wrong-type"]],
])("the file %j gives %j", (text, codes) => {
  expect(codesOf(text)).toEqual(codes);
});

test("locate finds steps and keys, in other files too", () => {
  const { locate } = load("name: w\nresources:\n  max_time: 5\nsteps:\n  - id: a\n    uses: b\n", {
    "workflows/b.yaml": "name: b\nsteps:\n  - id: a\n    config:\n      skill_name: x\n",
  });
  const where = (...args) => [locate(...args).file, marked(locate(...args))];
  expect(where("", "resources.max_time")).toEqual(["workflows/w.yaml", "5"]);
  expect(where("", "trigger")).toEqual(["workflows/w.yaml", "w"]);
  expect(where("a", "uses")).toEqual(["workflows/w.yaml", "b"]);
  expect(where("a/a", "skill")).toEqual(["workflows/b.yaml", "x"]);
});
