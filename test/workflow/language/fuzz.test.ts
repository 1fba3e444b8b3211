import fc from "fast-check";
import { expect, test } from "vitest";
import { assembleTemplate, scanTemplate } from "../../../src/workflow/language/template.js";
import { renderTemplate } from "../../../src/workflow/language/values.js";
import { errorsOf, load, marked, withSteps } from "./support.js";

const SEED = { seed: 20261225 };

function fill(source) {
  const spans = scanTemplate(source).map((mention) => ({ ...mention, reference: { kind: "env", name: mention.name } }));
  return renderTemplate(assembleTemplate(source, spans), ({ name }) => `<${name}>`);
}

test.each([
  ["{{a}}{{ b.c-d }}", "<a><b.c-d>"],
  ['{"k":{{a}}}', '{"k":<a>}'],
  ["{{{a}}}", "{<a>}"],
  ["\\{{a}} {{a}}", "{{a}} <a>"],
])("%s is filled as %s", (source, filled) => expect(fill(source)).toBe(filled));

test.each(["{{.Names}}", "{{json .}}", "${{ x }}", "a{{3}}", "{{a..b}}", "{{}}", "{{a | b}}", "{{a}", "{{\na}}"])(
  "%j stays as typed",
  (source) => expect(fill(source)).toBe(source),
);

const pieces = ["{{", "}}", "{", "}", "\\", "$", ".", " ", "\n", "a", "b-c", "中", "1", "😀", "'", '"', "{{a}}"];
const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));

test("the scanner loses no text, and an escaped text is never filled", () => {
  const property = fc.property(noise, (source) => {
    let read = 0;
    for (const { start, end, name } of scanTemplate(source)) {
      expect(start).toBeGreaterThanOrEqual(read);
      expect(source.slice(start, end).replaceAll(" ", "")).toBe(`{{${name}}}`);
      expect(source[start - 1]).not.toBeOneOf(["$", "\\"]);
      read = end;
    }
    if (!source.includes("\\")) expect(fill(source).replace(/[{}<> ]/g, "")).toBe(source.replace(/[{} ]/g, ""));
    expect(fill(source.replaceAll("{{", "\\{{"))).toBe(source);
  });
  fc.assert(property, { ...SEED, numRuns: 3000 });
});

test("a reference is found and placed after any text, however YAML writes it", async () => {
  const { stringify } = await import("yaml");
  const style = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED");
  const property = fc.property(noise, style, (before, defaultStringType) => {
    const workflow = { name: "w", steps: [{ id: "s", prompt: `x${before} {{no.such}}` }] };
    const text = stringify(workflow, { defaultStringType, defaultKeyType: "PLAIN", lineWidth: 30 });
    const error = errorsOf(text).at(-1);
    // Double quotes may break a line anywhere, and the underline ends with the line.
    const fromMark = text
      .split("\n")
      .slice(error.line - 1)
      .join("\n")
      .slice(error.column - 1);
    expect(fromMark.replace(/\\\n */g, "")).toMatch(/^\{\{no\.such\}\}/);
    if (!marked(error).endsWith("\\")) expect(marked(error)).toBe("{{no.such}}");
  });
  fc.assert(property, { ...SEED, numRuns: 300 });
});

test("a read is refused exactly when a plain search finds no path", () => {
  const graph = fc.array(fc.record({ deps: fc.array(fc.nat(), { maxLength: 2 }), read: fc.nat() }), {
    minLength: 2,
    maxLength: 90,
    size: "max",
  });
  const property = fc.property(graph, (nodes) => {
    const deps = nodes.map((node, n) => (n === 0 ? [] : node.deps.map((dep) => n - 1 - (dep % Math.min(n, 5)))));
    const upstream = [];
    for (const direct of deps) upstream.push(new Set(direct.flatMap((dep) => [dep, ...upstream[dep]])));
    const reads = nodes.map(({ read }) => read % nodes.length);
    const steps = nodes.map(
      (_, n) => `id: s${n}, depends: [${deps[n].map((dep) => `s${dep}`)}], prompt: "{{s${reads[n]}.output}}"`,
    );
    const refused = errorsOf(withSteps(steps)).map(({ line }) => line - 4);
    expect(refused).toEqual(reads.flatMap((read, n) => (upstream[n].has(read) ? [] : n)));
  });
  fc.assert(property, { ...SEED, numRuns: 40 });
});

const SAMPLE = `name: w
trigger: [{cron: "0 8 * * *"}, /go]
inputs: [{name: n, type: number, default: 1, options: [1]}]
error_handling: {notify: true, fallback: [{step_id: spare, when: first failed}]}
steps:
  - id: first
    config: &c {command: "echo {{n}}"}
    retry: {max: 1, fallbacks: [{<<: *c}]}
  - id: spare
    prompt: x
  - id: loop
    type: loop
    depends_on: [first]
    steps:
      - id: review
        for_each: [a, "{{n}}"]
        when: item == 1
        agent: x
        output: {schema: review}
      - id: merge
        type: merge_reviews
outputs: [{name: o, value: "{{merge.output}}"}]
`;

test("a damaged workflow gives a model or an error, and never throws", () => {
  const words = SAMPLE.split(/\b/);
  const other = fc.constantFrom(
    ...words,
    "",
    "[]",
    "{}",
    "~",
    "[[a]]",
    "\t",
    "\n",
    "__proto__",
    "approve",
    "*c",
    "? ",
    "!!set ",
  );
  const property = fc.property(fc.array(fc.tuple(fc.nat(words.length - 1), other), { maxLength: 3 }), (edits) => {
    const text = edits.reduce((edited, [at, word]) => edited.with(at, word), words).join("");
    const { workflow, diagnostics } = load(text);
    expect(workflow === undefined).toBe(diagnostics.some(({ severity }) => severity === "error"));
    for (const { message, fix } of diagnostics) expect(`${message} ${fix}`).not.toMatch(/undefined|\[object/);
  });
  expect(errorsOf(SAMPLE)).toEqual([]);
  fc.assert(property, { ...SEED, numRuns: 600 });
});
