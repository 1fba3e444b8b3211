import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { firstFiles } from "../../../src/features/setup/first-files.ts";
import { fromBuiltin, fromTemplate } from "../../../src/features/setup/new-workflow.ts";
import { TEMPLATES } from "../../../src/features/setup/templates.ts";
import { bundledFiles } from "../../../src/generated/bundled.ts";
import { survey } from "../../../src/workflow/compile/project.ts";
import { openProject } from "../../../src/workflow/project/project.ts";
import { listWorkflows } from "../../../src/workflow/project/workflows.ts";
import { withPackage } from "../../support/packaged.ts";
import { addOrigin, Folder, scratchRepo } from "../../support/scratch.ts";

describe("init", () => {
  test("sets up a repository with no commit, and is safe to repeat", async () => {
    const repo = withPackage(new Folder());
    mkdirSync(repo.path(".git"));
    expect((await repo.baton("init")).stderr).toContain("is not in a git repository");
    expect(readdirSync(repo.dir)).toEqual([".git"]);

    repo.git("init", "-q");
    const { json } = await repo.baton("init", "--json");
    expect(json).toMatchObject({ ok: true, diagnostics: [] });
    expect(json.written.slice(0, 8)).toEqual([
      "baton.yaml",
      "workflows/hello.yaml",
      "workflows/hello.test.yaml",
      ".github/workflows/baton.yml",
      ".github/workflows/baton_check.yml",
      ".github/workflows/baton_sweep.yml",
      ".github/workflows/baton-hello.yml",
      ".github/actions/baton/action.yml",
    ]);
    expect((await repo.baton("init", "--json")).json.written).toEqual([]);
    expect((await repo.baton("test")).stdout).toContain("2 of 2 cases passed");

    rmSync(repo.path("workflows/hello.yaml"));
    const again = await repo.baton("init", "--json");
    expect(again.json).toMatchObject({ written: [], removed: [".github/workflows/baton-hello.yml"] });
  });

  test("keeps the user's files, and turns a built-in on without losing a comment", async () => {
    const mine = "name: mine\ndescription: Mine\nsteps: [{id: a, command: 'true'}]\n";
    const settings = "# Ours\ngithub:\n  action: acme/baton@v1 # pinned\n";
    const repo = scratchRepo({ "baton.yml": settings, "workflows/mine.yaml": mine });
    expect((await repo.baton("init", "--builtin", "repo-reprot")).stderr).toContain('Did you mean "repo-report"?');
    expect(repo.git("status", "--short")).toBe("");

    expect((await repo.baton("init", "--builtin", "repo-report")).code).toBe(0);
    expect(repo.read("baton.yml")).toBe(`${settings}  builtins: [repo-report]\n`);
    expect(readdirSync(repo.path("workflows"))).toEqual(["mine.yaml"]);
    expect(readdirSync(repo.path(".github"), { recursive: true }).sort()).toEqual(
      ["", "/baton-mine.yml", "/baton-repo-report.yml", "/baton.yml", "/baton_check.yml", "/baton_sweep.yml"].map(
        (name) => `workflows${name}`,
      ),
    );
  });

  test("its advice works from a subfolder, with .claude ignored, and commits none of the user's work", async () => {
    const repo = scratchRepo({
      "baton.yaml": "github: {action: acme/baton@v1}\n",
      ".gitignore": ".claude\n",
      "src/a": "",
    });
    addOrigin(repo);
    repo.git("config", "user.name", "Ada");
    repo.git("config", "user.email", "ada@example.com");
    repo.git("push", "-qu", "origin", "main");
    repo.write({ ".github/workflows/ci.yml": "Half done", "src/a": "Staged" }).git("add", "src/a");
    const below = new Folder(repo.path("src"), repo.env);
    const [advice] = /git add .*/.exec((await below.baton("init", "--yes")).stdout);
    execFileSync("bash", ["-c", advice], { cwd: below.dir, env: repo.env, stdio: "pipe" });
    expect(repo.git("status", "--short")).toBe("M  src/a\n?? .github/workflows/ci.yml");
    expect(repo.git("show", "origin/main:workflows/hello.yaml")).toContain("name: hello");
  });

  test("--skill alone reaches every agent, and writes no Actions file", async () => {
    const repo = scratchRepo({ ".agents/skills/baton-workflows/SKILL.md": "Edited\n" });
    expect((await repo.baton("init", "--skill")).code).toBe(0);
    expect(repo.git("status", "--short", "-uall")).toBe("?? .claude/skills/baton-workflows/SKILL.md");
    expect(repo.read(".claude/skills/baton-workflows/SKILL.md")).toContain("--model-steps-only");
  });

  test.each(["", "# Nothing yet\n", "---\n", "github:\n", "\uFEFFgithub: {pages: false}\r\n"])(
    "adds a built-in to the settings %j",
    async (text) => {
      const project = await openProject(new Folder(undefined, {}).write({ "baton.yaml": text }).dir);
      expect(parse(firstFiles(project, { builtins: ["repo-report"] }).get("baton.yaml")).github.builtins).toEqual([
        "repo-report",
      ]);
    },
  );
});

describe("new", () => {
  test("writes a workflow and its compiled file, and replaces none", async () => {
    const repo = scratchRepo({ "baton.yaml": "github: {action: acme/baton@v1}\n" });
    expect((await repo.baton("new", "2024", "--json")).json.written).toEqual(["workflows/2024.yaml"]);
    await repo.baton("compile");
    const { json } = await repo.baton("new", "weekly", "--from", "repo-report", "--json");
    expect(json.written).toContain(".github/workflows/baton-weekly.yml");
    expect(repo.read("workflows/weekly.yaml")).toBe(
      bundledFiles.get("repo-report.yaml").replace("name: repo-report", "name: weekly"),
    );
    expect((await repo.baton("new", "weekly")).stderr).toContain("workflows/weekly.yaml exists already");
    expect((await repo.baton("new", "../Up")).stderr).toContain("cannot name a workflow");
  });

  test("a copy that keeps the name of a built-in that is turned on takes its place", async () => {
    const repo = scratchRepo({ "baton.yaml": "github: {action: acme/baton@v1, builtins: [fix]}\n" });
    await repo.baton("compile");
    await repo.baton("new", "--from", "fix");
    expect(repo.read(".github/workflows/baton-fix.yml")).toContain("workflow: workflows/fix.yaml");
  });

  test("every template compiles with no warning, and so does a copy of every built-in", async () => {
    const repo = new Folder(undefined, {});
    const project = await openProject(repo.dir);
    const builtins = listWorkflows(project).map(({ name }) => name);
    for (const name of TEMPLATES.keys()) repo.write(Object.fromEntries(fromTemplate(`my-${name}-template`, name)));
    for (const name of builtins) repo.write(Object.fromEntries(fromBuiltin(`my-${name}`, name)));

    const { workflows } = survey(project);
    expect(workflows).toHaveLength(TEMPLATES.size + builtins.length);
    expect(workflows.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
    for (const name of builtins) {
      expect(repo.has(`workflows/my-${name}.test.yaml`)).toBe(bundledFiles.has(`${name}.test.yaml`));
    }
  });
});
