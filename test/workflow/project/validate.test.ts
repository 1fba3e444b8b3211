import { expect, test } from "vitest";
import { locateProject } from "../../../src/workflow/project/project.js";
import { findWorkflow, listWorkflows, requireWorkflow } from "../../../src/workflow/project/workflows.js";
import { Folder, scratchRepo } from "../../support/scratch.js";

const good = (name) => `name: ${name}\nsteps:\n  - id: a\n    command: make\n`;

test("with no name, every workflow and baton.yaml are checked, and nothing else", async () => {
  const repo = scratchRepo({
    "baton.yaml": "resorces: {}\n",
    "workflows/a.yaml": good("a"),
    "workflows/b.yml": `${good("b")}    timout: 5\n`,
    "workflows/a.test.yaml": "cases: []",
    "workflows/community/c.yaml": "not a workflow",
  });
  const { code, json } = await repo.baton("validate", "--json");
  expect(code).toBe(1);
  expect(json).toEqual({
    valid: false,
    files: ["baton.yaml", "workflows/a.yaml", "workflows/b.yml"],
    diagnostics: [
      expect.objectContaining({ file: "baton.yaml", line: 1, fix: 'Did you mean "resources"?' }),
      {
        file: "workflows/b.yml",
        line: 5,
        column: 5,
        severity: "error",
        code: "unknown-key",
        message: '"timout" is not a key of a step',
        fix: 'Did you mean "timeout"?',
      },
    ],
  });
});

test("from a subfolder, the text points at the mistake by a path that works there", async () => {
  const repo = scratchRepo({ "workflows/发布 新版.yaml": good("a").replace("make", "echo 你好 {{who}}"), "src/x": "" });
  const { code, stdout } = await repo.baton("validate", "发布 新版", { cwd: "src" });
  expect([code, stdout]).toEqual([
    0,
    `../workflows/发布 新版.yaml:4:22: warning: "who" is not declared, so it becomes a required input [undeclared-input]
  4 |     command: echo 你好 {{who}}
    |                        ^^^^^^^
  Declare it under inputs. To keep the braces as text, write \\{{.

✓ ../workflows/发布 新版.yaml is valid, with 1 warning
`,
  ]);
  expect((await repo.baton("validate", "--strict")).code).toBe(1);
});

test("it works outside a repository, and says when there is nothing to check", async () => {
  const folder = new Folder().write({ "w.yaml": good("w") });
  expect(await folder.baton("validate", "w.yaml")).toMatchObject({ code: 0, stdout: "✓ w.yaml is valid\n" });
  expect(await folder.baton("validate")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nothing to check"),
  });
  expect(await folder.baton("validate", "gone.yaml")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: there is no workflow file gone.yaml\n.*\n$/),
  });
});

test("a file's own text cannot move the cursor", async () => {
  const { stdout } = await new Folder()
    .write({ "w.yaml": `${good("w")}    \u001b[2J: 1\n` })
    .baton("validate", "w.yaml");
  expect(stdout).toContain("unknown-key");
  expect(stdout).not.toContain("\u001b");
});

test("a workflow is found by path, file name, its own name, or as a built-in", () => {
  const repo = scratchRepo({
    "workflows/one.yml": good("first"),
    "workflows/bad.yaml": "name: bad",
    "src/near.yaml": good("n"),
  });
  const outside = new Folder().write({ "far.yaml": good("far") }).path("far.yaml");
  const project = locateProject(repo.path("src"));
  const found = ["one", "first", "../workflows/one.yml", "workflows/one.yml", repo.path("workflows/one.yml")];
  for (const name of found) expect(findWorkflow(project, name)).toBe("workflows/one.yml");
  expect(findWorkflow(project, "near.yaml")).toBe("src/near.yaml");
  expect(findWorkflow(project, outside)).toBe(outside);
  expect(requireWorkflow(project, "repo-report").entry).toBe("builtin:repo-report.yaml");
  expect(() => findWorkflow(project, "repo-reprot")).toThrow(
    expect.objectContaining({ hint: 'Did you mean "repo-report"?' }),
  );
  expect(() => requireWorkflow(project, "bad")).toThrow(
    expect.objectContaining({ hint: expect.stringContaining("[missing-key]") }),
  );

  repo.write({ "workflows/repo-report.yaml": good("repo-report") });
  expect(listWorkflows(project).filter(({ name }) => name === "repo-report")).toEqual([
    { name: "repo-report", entry: "workflows/repo-report.yaml", builtin: false },
  ]);
});

test("a linked worktree is its own project", () => {
  const repo = scratchRepo({ "workflows/a.yaml": good("a") });
  repo.git("worktree", "add", "-q", "linked");
  expect(locateProject(repo.path("linked/workflows")).root).toBe(repo.path("linked"));
});
