// What a compiled job is called, listens to and may do.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { compileDiagnostics } from "../../../src/workflow/compile/checks.ts";
import { compileWorkflow } from "../../../src/workflow/compile/workflow-file.ts";
import { loadWorkflow } from "../../../src/workflow/language/load.ts";
import { DEFAULT_SETTINGS } from "../../../src/workflow/language/settings.ts";
import { placeJobs } from "../../../src/workflow/plan/jobs.ts";
import { ROOT } from "../../support/scratch.ts";

const BUILD = { id: "build", command: "make" };
const GATE = { id: "ok", type: "approve", depends_on: ["build"] };
const SHIP = { id: "ship", command: "make ship", depends_on: ["ok"] };

const load = (more) =>
  loadWorkflow("workflows/w.yaml", () => stringify({ name: "w", description: "A test", steps: [BUILD], ...more }));
const bodyOf = (more, github) =>
  compileWorkflow("workflows/w.yaml", load(more).workflow, {
    ...DEFAULT_SETTINGS,
    github: { ...DEFAULT_SETTINGS.github, ...github },
  }).body;
const codesOf = (more) => {
  const { workflow, locate, diagnostics } = load(more);
  return (workflow ? compileDiagnostics(workflow, locate, DEFAULT_SETTINGS) : diagnostics).map(({ code }) => code);
};

test("every event in GitHub's own schema is listened to under its name, or refused", () => {
  const path = `${ROOT}/node_modules/@actions/workflow-parser/dist/workflow-v1.0.min.json`;
  const events = Object.keys(
    JSON.parse(readFileSync(path, "utf8")).definitions["on-mapping-strict"].mapping.properties,
  );
  expect(events.length).toBeGreaterThan(30);
  for (const event of events.filter((name) => name !== "label")) {
    const { workflow, diagnostics } = load({ trigger: { event } });
    if (workflow) expect(Object.keys(bodyOf({ trigger: { event } }).on)).toEqual([event, "workflow_dispatch"]);
    else expect(diagnostics[0].message).toBe(`a workflow cannot be started by ${event}`);
  }
});

test("the filters of workflow_run and of a review keep a job from starting in vain", () => {
  const trigger = [
    { event: "workflow_run", workflows: ["CI"], conclusions: "failure" },
    { event: "pull_request_review", states: ["changes_requested"] },
  ];
  const { on, jobs } = bodyOf({ trigger });
  expect(on.workflow_run).toEqual({ workflows: ["CI"], types: ["completed"] });
  expect(jobs.start.if).toMatch(/workflow_run.conclusion == 'failure'.*review.state == 'changes_requested'/);
  expect(codesOf({ trigger: { event: "push", conclusions: ["failure"] } })).toEqual(["misplaced-key"]);
});

test.each([
  [{ toolsets: ["read", "file", "terminal"] }, []],
  [{}, ["open-trigger"]],
  [{ toolsets: ["read"], secrets: ["KEY"] }, ["open-trigger"]],
  [{ toolsets: ["read"], mcp: ["docs"] }, ["open-trigger"]],
  [{ toolsets: ["read"], permissions: { contents: "write" } }, ["open-trigger"]],
])("allow: anyone, and an agent with %j", (keys, codes) => {
  const steps = [{ id: "a", type: "agent", prompt: "Go", ...keys }];
  for (const allow of ["anyone", ["bob", "anyone"]])
    expect(codesOf({ trigger: { command: "/go", allow }, steps })).toEqual(codes);
});

test("a misspelt `allow` is not taken for a login", () =>
  expect(codesOf({ trigger: { command: "/go", allow: "everyone" } })).toEqual(["invalid-value"]));

test("job names and the whole file stay as they are when steps are added or renamed", () => {
  const before = bodyOf({ steps: [BUILD, GATE, SHIP] });
  expect(Object.values(before.jobs).map(({ name }) => name)).toEqual(["w", "w (ok)", undefined]);
  expect(bodyOf({ steps: [{ id: "lint", command: "x" }, BUILD, GATE, { ...SHIP, id: "publish" }] })).toEqual(before);
});

test("fetch_depth sets the checkout of the jobs that run steps", () =>
  expect(
    [undefined, 5].map((fetchDepth) => bodyOf({}, { fetchDepth }).jobs.start.steps[0].with["fetch-depth"]),
  ).toEqual([0, 5]));

describe("permissions", () => {
  const writes = ({ permissions }) => Object.keys(permissions).filter((scope) => permissions[scope] === "write");

  test.each([
    [{ trigger: { cron: "0 8 * * *" } }, "contents"],
    [{ trigger: { event: "push" } }, "actions contents statuses"],
    [{ trigger: { event: "issues" } }, "actions contents issues"],
    [{ trigger: { event: "pull_request" } }, "actions contents pull-requests statuses"],
    [
      { trigger: "/go", steps: [{ ...BUILD, permissions: { contents: "write", actions: "read", issues: "none" } }] },
      "contents pull-requests statuses",
    ],
  ])("%j writes %s", (more, scopes) => expect(writes(bodyOf(more).jobs.start).join(" ")).toBe(scopes));

  test("the job behind a gate writes only the journal", () =>
    expect(writes(bodyOf({ steps: [BUILD, GATE, SHIP] }).jobs.ok)).toEqual(["contents"]));

  test.each([
    [{ contents: "read" }, ["token-too-wide"]],
    [{ actions: "none", contents: "write" }, ["token-too-wide"]],
    [{ packages: "write" }, ["wider-token"]],
    [{ contents: "write", packages: "write" }, []],
    [{ "id-token": "write" }, []],
  ])("a step that asks for %j", (permissions, codes) =>
    expect(codesOf({ steps: [{ ...BUILD, permissions }] })).toEqual(codes),
  );
});

test("a step's environment is its job's, and `approvers` alone make no job", () => {
  const environments = (...steps) =>
    placeJobs(load({ steps }).workflow, DEFAULT_SETTINGS).jobs.map((job) => `${job.steps}: ${job.environment}`);
  const live = { ...SHIP, environment: "live" };
  expect(environments(BUILD, { ...GATE, approvers: ["bob"] }, live)).toEqual(["build,ok: undefined", "ship: live"]);
  expect(environments(BUILD, GATE, live)).toEqual(["build: undefined", "ok: approval", "ship: live"]);
  expect(environments(BUILD, { ...GATE, environment: "Live" }, live)).toEqual(["build: undefined", "ok,ship: Live"]);
  const shared = [
    { ...BUILD, job: "j", environment: "a" },
    { id: "b", command: "x", job: "j", environment: "b" },
  ];
  expect(placeJobs(load({ steps: shared }).workflow, DEFAULT_SETTINGS).problems).toMatchObject([
    { code: "job-conflict" },
  ]);
});
