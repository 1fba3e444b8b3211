import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { compileDiagnostics } from "../../../src/workflow/compile/checks.ts";
import { dispatchForm } from "../../../src/workflow/compile/form.ts";
import { compileCheck } from "../../../src/workflow/compile/listener.ts";
import { recompile } from "../../../src/workflow/compile/project.ts";
import { compare, render } from "../../../src/workflow/compile/stamp.ts";
import { dispatchedInputs } from "../../../src/workflow/compile/wiring.ts";
import { compileWorkflow } from "../../../src/workflow/compile/workflow-file.ts";
import { loadWorkflow } from "../../../src/workflow/language/load.ts";
import { DEFAULT_SETTINGS } from "../../../src/workflow/language/settings.ts";
import { openProject } from "../../../src/workflow/project/project.ts";
import { withPackage } from "../../support/packaged.ts";
import { scratchRepo } from "../../support/scratch.ts";

const SETTINGS = { "baton.yaml": "github: {action: acme/baton@v1}\n" };
const COMPILED = ".github/workflows/baton-ship.yml";
const BUILD = { id: "build", command: "make" };
const GATE = { id: "ok", type: "approve", depends_on: ["build"] };

const source = (more = {}) => stringify({ name: "ship", description: "Ship it", steps: [BUILD], ...more });
const load = (more) => loadWorkflow("workflows/ship.yaml", () => source(more));
const compiled = (more, github = {}) =>
  compileWorkflow("workflows/ship.yaml", load(more).workflow, {
    ...DEFAULT_SETTINGS,
    github: { ...DEFAULT_SETTINGS.github, ...github },
  });

describe("compile", () => {
  test("reports missing, stale and orphaned files, writes nothing with --check, and mends them", async () => {
    const repo = scratchRepo({
      ...SETTINGS,
      "workflows/ship.yaml": source(),
      "workflows/old.yml": source({ name: "old" }),
    });
    const missing = await repo.baton("compile", "--check");
    expect(missing.code).toBe(1);
    expect(missing.stdout).toContain(`${COMPILED} is missing`);
    expect(repo.has(".github")).toBe(false);

    await repo.baton("compile", { cwd: "workflows" });
    rmSync(repo.path("workflows/old.yml"));
    repo.write({ "workflows/ship.yaml": source({ steps: [BUILD, GATE] }) });
    expect((await repo.baton("compile", "--check", "--json")).json.faults.map(({ message }) => message)).toEqual([
      `${COMPILED} is stale: it no longer matches workflows/ship.yaml`,
      ".github/workflows/baton-old.yml is orphaned: workflows/old.yml no longer compiles to it",
    ]);

    const { json } = await repo.baton("compile", "--json");
    expect(json).toMatchObject({ ok: true, written: [COMPILED], removed: [".github/workflows/baton-old.yml"] });
    repo.write({ [COMPILED]: `\uFEFF${repo.read(COMPILED).replaceAll("\n", "\r\n")}` });
    expect((await repo.baton("compile", "--check")).code).toBe(0);
  });

  test("never overwrites or removes a file that is not Baton's", async () => {
    const theirs = { [COMPILED]: "name: mine\n", ".github/workflows/baton-ci.yml": "name: ci\n" };
    const repo = scratchRepo({ ...SETTINGS, ...theirs, "workflows/ship.yaml": source() });
    const { code, stdout } = await repo.baton("compile");
    expect(code).toBe(1);
    expect(stdout).toContain(`${COMPILED} is not Baton's`);
    for (const [path, text] of Object.entries(theirs)) expect(repo.read(path)).toBe(text);
  });

  test("a workflow with a mistake keeps its file and holds up no other; a newer format is refused", async () => {
    const repo = scratchRepo({ ...SETTINGS, "workflows/ship.yaml": source() });
    await repo.baton("compile");
    const before = repo.read(COMPILED);
    repo.write({
      "workflows/ship.yaml": source({ stepz: 1 }),
      "workflows/a.yaml": source({ name: "a", trigger: "/go" }),
      "workflows/b.yaml": source({ name: "b", trigger: "/go" }),
      "workflows/c.yaml": source({ name: "a" }),
    });
    const { code, json } = await repo.baton("compile", "--json");
    expect(code).toBe(1);
    expect(json.diagnostics.map(({ code }) => code)).toEqual(["duplicate-command", "duplicate-name", "unknown-key"]);
    expect(json).toMatchObject({ written: [".github/workflows/baton-a.yml"], removed: [] });
    expect(repo.read(COMPILED)).toBe(before);

    repo.write({ [COMPILED]: before.replace("format 2", "format 3") });
    expect((await repo.baton("compile")).stderr).toMatch(/newer Baton.*\nUpgrade/);
  });

  test("places the action where git will see it, and leaves a newer or a foreign one alone", async () => {
    const manifest = ".github/actions/baton/action.yml";
    const repo = withPackage(scratchRepo({ ".gitignore": "dist\n*.js\n", "workflows/ship.yaml": source() }));
    await repo.baton("compile");
    expect(repo.commit().git("ls-files")).toContain(".github/actions/baton/dist/action/index.js");
    expect(parse(repo.read(manifest)).runs.main).toBe("dist/action/index.js");

    repo.write({ [manifest]: repo.read(manifest).replace(/version \S+\. /, "version 100.0.0. ") });
    expect((await repo.baton("compile", "--json")).json.written).toEqual([]);
    repo.write({ [manifest]: "name: mine\n" });
    expect((await repo.baton("compile")).stderr).toContain("was not written by Baton");
    rmSync(repo.path(manifest));
    expect((await repo.baton("compile", "--check")).stdout).toContain("the action has not been placed");
  });

  test("compiles a built-in that is turned on, and warns that Pages is public", async () => {
    const repo = scratchRepo({ "baton.yaml": "github: {action: a/b@v1, pages: true, builtins: [repo-report]}\n" });
    expect((await repo.baton("compile")).stdout).toContain("The site is public");
    expect(repo.read(".github/workflows/baton-repo-report.yml")).toContain("workflow: builtin:repo-report.yaml");
    repo.write({ "baton.yaml": "github: {builtins: [repo-reprot]}\n" });
    expect((await repo.baton("compile")).stderr).toContain('Did you mean "repo-report"?');
  });

  test("recompiles one workflow and those that use it, and no other", async () => {
    const uses = source({ name: "outer", steps: [{ id: "inner", type: "workflow", uses: "ship" }] });
    const other = source({ name: "other" });
    const repo = scratchRepo({
      ...SETTINGS,
      ...{ "workflows/ship.yaml": source(), "workflows/outer.yaml": uses, "workflows/other.yaml": other },
    });
    const changes = async (entry) => Object.fromEntries(recompile(await openProject(repo.dir), entry));
    expect(await changes("workflows/ship.yaml")).toEqual({});

    await repo.baton("compile");
    repo.write({ "workflows/ship.yaml": source({ steps: [BUILD, GATE] }) });
    rmSync(repo.path("workflows/other.yaml"));
    expect(Object.keys(await changes("workflows/ship.yaml"))).toEqual([".github/workflows/baton-outer.yml", COMPILED]);
    expect(await changes("workflows/other.yaml")).toEqual({ ".github/workflows/baton-other.yml": null });
  });
});

describe("a compiled file", () => {
  const text = render(compiled());

  test.each([
    ["a command", compiled({ steps: [{ ...BUILD, command: "make all" }] }), "current"],
    ["the budget", compiled({ resources: { max_tokens: 5 } }), "current"],
    ["a trigger", compiled({ trigger: { event: "push" } }), "stale"],
    ["an input", compiled({ inputs: [{ name: "who" }] }), "stale"],
    ["a secret", compiled({ steps: [{ ...BUILD, secrets: ["KEY"] }] }), "stale"],
    ["a permission", compiled({ steps: [{ ...BUILD, permissions: { packages: "write" } }] }), "stale"],
    ["a command to a prompt", compiled({ steps: [{ id: "build", prompt: "Build." }] }), "stale"],
    ["the runner", compiled({}, { runsOn: "macos-latest" }), "stale"],
    ["the setup", compiled({}, { setup: [{ uses: "a/b@v1" }] }), "stale"],
  ])("after a change of %s", (_what, now, state) => expect(compare(text, now)).toBe(state));

  test.each([
    ["Dependabot", text.replace(/checkout@\w+ # v7.0.1/g, "checkout@abc # v7.1.0"), "current"],
    ["a formatter", text.replace("name: ship", 'name: "ship" # ours'), "current"],
    ["a hand", text.replace("persist-credentials: false", "persist-credentials: true"), "stale"],
    ["a bad merge", `${text}<<<<<<< HEAD\n`, "stale"],
  ])("after an edit by %s", (_who, edited, state) => expect(compare(edited, compiled())).toBe(state));

  test("is not stale just because a newer Baton would write it another way", () => {
    const newer = (file) => ({ ...file, body: { ...file.body, "run-name": "new" } });
    expect(compare(text, newer(compiled()))).toBe("older");
    expect(compare(text, newer(compiled({ trigger: "/ship" })))).toBe("stale");
  });

  test("gives the pull request check the setup steps that read no secret", () => {
    const setup = [{ uses: "a/tools@v1" }, { uses: "a/app@v1", with: { key: "${{ secrets.APP_KEY }}" } }];
    const { steps } = compileCheck({ ...DEFAULT_SETTINGS, github: { ...DEFAULT_SETTINGS.github, setup } }).body.jobs
      .check;
    expect(steps.slice(1, -1)).toEqual([setup[0]]);
  });

  test("runs the setup in conclude only when that makes the token", () => {
    const setup = [{ id: "app", uses: "a/b@v1" }];
    const steps = (token) => compiled({}, { setup, token }).body.jobs.conclude.steps;
    expect(steps("${{ secrets.PAT }}")).not.toContainEqual(setup[0]);
    expect(steps("${{ steps.app.outputs.token }}")).toContainEqual(setup[0]);
  });
});

describe("what only matters on GitHub", () => {
  const codes = (more) => {
    const { workflow, locate } = load(more);
    return compileDiagnostics(workflow, locate, DEFAULT_SETTINGS).map(({ code }) => code);
  };

  test.each([
    ["git push", true],
    ["make && git -C site push origin HEAD", true],
    ["make\n  gh pr create --fill", true],
    ['url="$(gh release view)"', true],
    ["if true; then GH_PAGER= gh api user; fi", true],
    ["echo now git push it", false],
    ["make # then git push", false],
    ["git stash push", false],
    ["npx gh-pages -d site", false],
  ])("%j with no permissions", (command, warns) => {
    expect(codes({ steps: [{ id: "a", command }] })).toEqual(warns ? ["no-token"] : []);
    expect(codes({ steps: [{ id: "a", command, permissions: { contents: "write" } }] })).toEqual([]);
  });

  test.each([
    ["a clean-up that may run without the approval", { run_if: "always" }, ["secret-outside-gate"]],
    ["a step on another runner", { runs_on: "macos-latest" }, ["secret-outside-gate"]],
    ["a clean-up that depends on the approval", { run_if: "always", depends_on: ["ok", "deploy"] }, []],
    ["a clean-up with a secret of its own", { run_if: "always", secrets: ["OTHER"] }, []],
  ])("a gate's secret in %s", (_, keys, expected) => {
    const steps = [
      { id: "ok", type: "approve", environment: "production" },
      { id: "deploy", command: "true", secrets: ["KEY"], depends_on: ["ok"] },
      { id: "clean", command: "true", secrets: ["KEY"], depends_on: ["deploy"], ...keys },
    ];
    expect(codes({ steps })).toEqual(expected);
  });

  test.each([
    [{ trigger: { cron: "*/4 * * * *" } }, ["schedule-too-frequent"]],
    [{ trigger: { cron: "*/5 * * * *" } }, []],
    [{ trigger: { event: "issues", types: ["open"] } }, ["unknown-activity"]],
    [{ trigger: [{ event: "push", paths: ["a"] }, { event: "push" }] }, ["different-paths"]],
    [{ steps: [BUILD, { ...GATE, environment: "${{ vars.WHERE }}" }] }, ["environment-expression"]],
  ])("%j", (more, expected) => expect(codes(more)).toEqual(expected));
});

test("inputs past the form's 25 fields go in one JSON field, and come back out", () => {
  const inputs = Array.from({ length: 25 }, (_, n) => ({ name: `in${n}`, type: "string", required: false }));
  expect(Object.keys(dispatchForm(inputs.slice(1), {}))).toHaveLength(25);
  const form = dispatchForm(inputs, {});
  expect(Object.keys(form)).toHaveLength(25);
  expect(form["baton-inputs"].description).toContain("in23, in24");
  const fields = { in0: "a", in1: "", "baton-run": "", "baton-inputs": '{"in24": "z"}' };
  expect(dispatchedInputs(fields, JSON.parse)).toEqual({ in0: "a", in24: "z" });
});
