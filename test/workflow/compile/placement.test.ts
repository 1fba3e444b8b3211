import fc from "fast-check";
import { expect, test } from "vitest";
import { loadWorkflow } from "../../../src/workflow/language/load.ts";
import { DEFAULT_SETTINGS } from "../../../src/workflow/language/settings.ts";
import { placeJobs } from "../../../src/workflow/plan/jobs.ts";
import { scratchRepo } from "../../support/scratch.ts";

const file = (steps) => JSON.stringify({ name: "w", description: "A workflow", steps }, null, 1);

function place(steps) {
  const { workflow, diagnostics } = loadWorkflow("w.yaml", () => file(steps));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return placeJobs(workflow, DEFAULT_SETTINGS);
}

const act = (id, depends_on = [], more = {}) => ({ id, depends_on, command: "true", ...more });
const gate = (id, depends_on = [], more = {}) => ({ id, depends_on, type: "approve", ...more });
const jobsOf = (steps) => Object.fromEntries(place(steps).jobs.map((job) => [job.id, job.steps.join(" ")]));

const KINDS = [
  ...Array(3).fill({ command: "true" }),
  ...Array(2).fill({ type: "approve" }),
  { type: "approve", when: "1 == 1" },
  { type: "user_input", prompt: "Which?" },
  { command: "true", when: "1 == 2" },
  { command: "true", secrets: ["KEY"] },
  { command: "true", runs_on: "macos-latest" },
  { command: "true", job: "named" },
  { command: "true", permissions: { packages: "write" } },
  { command: "true", for_each: [1, 2], spread: 2 },
  ...["not_failed", "always"].map((run_if) => ({ command: "true", run_if })),
];

/** Each step depends on some of those before it. They are written in reverse, so the file's order is no help. */
const graphs = fc
  .array(fc.record({ kind: fc.constantFrom(...KINDS), picks: fc.array(fc.nat(), { maxLength: 3 }) }), {
    minLength: 1,
    maxLength: 14,
    size: "max",
  })
  .map((steps) =>
    steps
      .map(({ kind: { run_if, ...kind }, picks }, n) => {
        const depends_on = n === 0 ? [] : [...new Set(picks.map((pick) => `s${pick % n}`))];
        return { id: `s${n}`, depends_on, ...kind, ...(depends_on.length > 0 && { run_if }) };
      })
      .reverse(),
  );

test("a step is behind exactly the gates that it depends on, and after all its dependencies", () => {
  const holds = (steps) => {
    const { jobs, jobOf, gates } = place(steps);
    const byId = new Map(steps.map((step) => [step.id, step]));
    const lineage = (id) => [id, ...byId.get(id).depends_on.flatMap(lineage)];
    expect(jobs.flatMap((job) => job.steps).sort()).toEqual([...byId.keys()].sort());
    expect(new Set(gates.map(({ environment }) => environment)).size).toBe(gates.length);
    for (const [index, job] of jobs.entries()) {
      expect(jobs.slice(0, index).map(({ id }) => id)).toEqual(expect.arrayContaining(job.upstream));
      if (index > 0) expect(job.upstream).toContain(jobs[0].id);
      const waitsFor = jobs.filter((one) => one === job || job.upstream.includes(one.id));
      for (const id of job.steps) {
        const needed = new Set(lineage(id).filter((one) => byId.get(one).type === "approve"));
        expect(new Set(waitsFor.flatMap(({ gate }) => gate?.step ?? []))).toEqual(needed);
        for (const earlier of lineage(id)) expect([job.id, ...job.upstream]).toContain(jobOf.get(earlier));
        if (byId.get(id).command) expect(job.runsOn).toEqual(byId.get(id).runs_on ?? job.runsOn);
      }
    }
  };
  fc.assert(fc.property(graphs, holds), { seed: 5, numRuns: 250 });
});

test("k gates in a row cost k + 1 jobs, whatever lies between them", () => {
  const costs = (widths) => {
    const steps = widths.flatMap((width, n) => {
      const between = Array.from({ length: width }, (_, m) => act(`s${n}-${m}`, n > 0 ? [`g${n - 1}`] : []));
      const before = [...between.map(({ id }) => id), ...(n > 0 ? [`g${n - 1}`] : [])];
      return [...between, gate(`g${n}`, before)];
    });
    expect(place([...steps, act("last", [`g${widths.length - 1}`])]).jobs).toHaveLength(widths.length + 1);
  };
  fc.assert(fc.property(fc.array(fc.nat(3), { minLength: 1, maxLength: 8 }), costs), { seed: 5, numRuns: 40 });
});

test.each([
  ["a step beside a gate does not wait", [gate("g"), act("a", ["g"]), act("b")], { start: "b", g: "g a" }],
  [
    "a join of two gates follows both",
    [gate("g"), gate("h"), act("a", ["g", "h"])],
    { start: "", g: "g", h: "h", a: "a" },
  ],
  [
    "a gate with `when` stands alone, so the join runs when it is skipped",
    [act("a"), gate("g", ["a"], { when: "1 == 2" }), act("b", ["g"], { run_if: "not_failed" })],
    { start: "a", g: "g", b: "b" },
  ],
  [
    "but a step that it guards gets its environment's secrets",
    [act("a"), gate("g", ["a"], { when: "1 == 1" }), act("b", ["g"], { secrets: ["KEY"] })],
    { start: "a", g: "g b" },
  ],
  [
    "a gate in a parallel step splits it",
    [{ id: "p", type: "parallel", steps: [act("a"), gate("g")] }, act("b", ["p"])],
    { start: "p/a", g: "p/g b" },
  ],
  [
    "a gate in a loop parks the run instead",
    [{ id: "l", type: "loop", until: "OK", steps: [gate("g"), act("a", ["g"])] }],
    { start: "l/g l/a" },
  ],
  ["one job on another runner needs no job before it", [act("a", [], { runs_on: "macos-latest" })], { start: "a" }],
])("%s", (_title, steps, expected) => expect(jobsOf(steps)).toEqual(expected));

test.each([
  ["job-crosses-gate", [act("a", [], { job: "x" }), gate("g", ["a"]), act("b", ["g"], { job: "x" })]],
  ["job-cycle", [act("a", [], { job: "x" }), act("b", ["a"], { job: "y" }), act("c", ["b"], { job: "x" })]],
  ["job-conflict", [act("a", [], { job: "x", runs_on: "one" }), act("b", [], { job: "x", runs_on: "two" })]],
  ["job-conflict", [act("a", [], { for_each: [1, 2], spread: 2, max_parallel: 1 })]],
  ["too-many-jobs", Array.from({ length: 257 }, (_, n) => act(`s${n}`, [], { job: `j${n}` }))],
])("reports %s", (code, steps) => expect(place(steps).problems[0].code).toBe(code));

test("validate shows a placement problem at its key", async () => {
  const steps = [act("a", [], { job: "x" }), gate("g", ["a"]), act("b", ["g"], { job: "x" })];
  const { code, json } = await scratchRepo({ "workflows/w.yaml": file(steps) }).baton("validate", "--json");
  expect(code).toBe(1);
  expect(file(steps).split("\n")[json.diagnostics[0].line - 1]).toContain('"job": "x"');
});
