import { describe, expect, test } from "vitest";
import { cloneOf } from "../../support/scratch.ts";
import { greet, project } from "../registry/samples.ts";

const FILE = "workflows/greet.yaml";
const COMPILED = ".github/workflows/baton-greet.yml";
const labels = async (repo, name = "greet") =>
  (await repo.baton("versions", name, "--json")).json.map(({ version }) => version);

/** 1.9 under an older name, then 1.10, then 2.0. */
function renamedHistory() {
  const repo = project({ "workflows/hello.yaml": greet("1.9", { name: "hello" }) });
  repo.git("mv", "workflows/hello.yaml", FILE);
  repo.commit({ [FILE]: greet("1.10").replace('"1.10"', "1.10 # unquoted") }, "Rename it");
  return repo.commit({ [FILE]: greet("2.0", { word: "hi" }) }, "Say hi to @everyone");
}

describe("versions", () => {
  test("follows a rename, and keeps each version as typed", async () => {
    const repo = renamedHistory();
    repo.git("config", "log.showSignature", "true");
    repo.git("config", "log.showRoot", "false");
    const { json } = await repo.baton("versions", "greet", "--json", { cwd: "workflows" });
    expect(json).toMatchObject([
      { version: "2.0", author: "Test", message: "Say hi to @everyone", commit: repo.git("rev-parse", "HEAD") },
      { version: "1.10", path: FILE },
      { version: "1.9", path: "workflows/hello.yaml", date: expect.stringMatching(/^\d{4}-/) },
    ]);
  });

  test("a copy starts its own history, and a merge that joins two edits is a version", async () => {
    const repo = project({ [FILE]: greet("1.0") });
    repo.git("checkout", "-qb", "side");
    repo.commit({ [FILE]: greet("1.0", { last: "ciao" }) }, "Side");
    repo.git("checkout", "-q", "main");
    repo.commit({ [FILE]: greet("1.1"), "workflows/副本 1.yaml": greet("1.0").replace("greet", "copy") });
    repo.git("merge", "-q", "--no-edit", "side");
    const { json } = await repo.baton("versions", "greet", "--json");
    expect(json).toHaveLength(4);
    expect(json[0]).toMatchObject({ version: "1.1", commit: repo.git("rev-parse", "HEAD") });
    expect(await labels(repo, "副本 1")).toEqual(["1.0"]);
  });

  test("reads the version of a file with a byte-order mark, CRLF or JSON", async () => {
    const repo = project({ [FILE]: `\uFEFF${greet("1.0").replaceAll("\n", "\r\n")}` });
    repo.commit({ [FILE]: '{"name": "greet", "version": 1.10, "steps": []}' });
    repo.commit({ [FILE]: greet("").replace(/version.*\n/, "") });
    expect(await labels(repo)).toEqual([null, "1.10", "1.0"]);
  });

  test("a shallow clone says that its history is cut", async () => {
    const clone = cloneOf(`file://${renamedHistory().dir}`, "--depth=1");
    const listed = await clone.baton("versions", "greet", "--json");
    expect(listed.json).toHaveLength(1);
    expect(listed.stderr).toContain("git fetch --unshallow");
    expect((await clone.baton("diff", "greet", "1.9", "2.0")).stderr).toMatch(/no version 1\.9.*--unshallow/s);
  });

  test("says why a workflow has none", async () => {
    const repo = project().write({ [FILE]: greet("1.0") });
    expect((await repo.baton("versions", "greet")).stdout).toContain("has not been committed");
    expect(await repo.baton("versions", "gret")).toMatchObject({ code: 1, stderr: expect.stringContaining('"greet"') });
  });
});

test("an old version runs with its own sub-workflows, and each version has its own runs", async () => {
  const outer = (version) =>
    `name: greet\nversion: "${version}"\nsteps:\n  - {id: sub, type: workflow, uses: parts/inner}\n`;
  const inner = (command) => ({
    "workflows/parts/inner.yaml": `name: inner\nsteps:\n  - {id: say, command: ${command}}\n`,
  });
  const repo = project({ [FILE]: outer("1.0"), ...inner("echo old"), "stubs.yaml": "say: rehearsed\n" });
  repo.commit({ [FILE]: outer("2.0"), ...inner("test -e ready") });
  expect((await repo.baton("run", "greet@1.0", "--json")).stdout).toContain('"output": "old"');
  await repo.baton("run", "greet");
  await repo.baton("run", "greet", "--stubs", "stubs.yaml");
  await repo.write({ ready: "" }).baton("run", "greet");
  repo.commit({ [FILE]: `# Only a comment\n${outer("2.0")}` });
  expect((await repo.baton("versions", "greet", "--json")).json).toMatchObject([
    { version: "2.0", runs: 0, success_rate: null, seconds: null },
    { version: "2.0", runs: 2, success_rate: 0.5, seconds: expect.any(Number), tokens: 0, cost: 0 },
    { version: "1.0", runs: 1, success_rate: 1 },
  ]);
});

test("diff compares by meaning or by lines, between versions, revisions and the file on disk", async () => {
  const repo = renamedHistory();
  expect((await repo.baton("diff", "greet", "v1.10", "2.0", "--json")).json.changed).toEqual([
    { step: "first", type: "terminal", fields: [{ key: "command", before: "echo hello", after: "echo hi" }] },
  ]);
  const { stdout } = await repo.baton("diff", "greet", "HEAD~2", "main", "--text");
  expect(stdout).toContain(`--- a/workflows/hello.yaml\n+++ b/${FILE}\n`);
  expect(stdout).toContain("-    command: echo hello\n+    command: echo hi");
  repo.write({ [FILE]: `# A comment\n${repo.read(FILE)}` });
  expect((await repo.baton("diff", "greet", "HEAD")).stdout).toBe("No change in meaning.\n");
});

test("changelog has a section for each version, in which nobody is mentioned", async () => {
  const repo = renamedHistory().commit({ [FILE]: greet("2.0", { word: "hey" }) }, "Say hey");
  const { stdout } = await repo.baton("changelog", "greet");
  expect(stdout.match(/^## \S+/gm)).toEqual(["## 2.0", "## 1.10", "## 1.9"]);
  expect(stdout).toMatch(/- Say hey \(Test, `\w{7}`\)\n- Say hi to/);
  expect(stdout).toContain("`echo hello` → `echo hey`");
  expect(stdout).not.toContain("@everyone");
});

describe("rollback", () => {
  test("commits the workflow and its compiled file alone, under today's name", async () => {
    const repo = renamedHistory().write({ [FILE]: `${greet("3.0")}trigger: {type: cron, schedule: "0 8 * * *"}\n` });
    await repo.baton("compile");
    repo.commit({ "dirty.txt": "old" }).write({ "dirty.txt": "new", "staged.txt": "staged" }).git("add", "staged.txt");
    const status = repo.git("status", "--short");
    const head = repo.git("rev-parse", "HEAD");

    const asked = await repo.baton("rollback", "greet", "1.9");
    expect(asked).toMatchObject({ code: 2, stderr: expect.stringMatching(/version: 3\.0 → 1\.9.*--yes/s) });
    expect((await repo.baton("rollback", "greet", "1.9", "--yes")).code).toBe(0);
    expect(repo.read(FILE)).toBe(greet("1.9"));
    expect(repo.read(COMPILED)).not.toContain("cron");
    expect(repo.git("show", "--format=%P", "--name-only").split(/\n+/)).toEqual([head, COMPILED, FILE]);
    expect(repo.git("status", "--short")).toBe(status);
  });

  test("refuses over uncommitted edits, and leaves nothing behind when a hook refuses", async () => {
    const repo = renamedHistory().write({ [FILE]: greet("2.1") });
    expect((await repo.baton("rollback", "greet", "1.10", "-y")).stderr).toContain(`${FILE} has uncommitted edits`);
    expect(repo.read(FILE)).toBe(greet("2.1"));

    repo.commit().write({ ".git/hooks/pre-commit": "#!/bin/sh\necho not today >&2; exit 1\n" });
    expect(await repo.baton("rollback", "greet", "1.10", "-y")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("not today"),
    });
    expect(repo.git("status", "--short")).toBe("");
  });
});

test("delete asks first, spares a workflow that another uses, and can be rolled back", async () => {
  const outer = "name: outer\nsteps:\n  - {id: inner, type: workflow, uses: greet}\n";
  const repo = project({ [FILE]: greet("1.0"), "workflows/outer.yaml": outer });
  expect((await repo.baton("delete", "greet", "-y")).stderr).toContain(`workflows/outer.yaml uses ${FILE}`);
  repo.git("rm", "-q", "workflows/outer.yaml");
  await repo.baton("compile");
  repo.commit();
  expect((await repo.baton("delete", "greet")).code).toBe(2);
  expect((await repo.baton("delete", "greet", "-y", "--json")).json.removed).toEqual([FILE, COMPILED]);
  expect(repo.has(FILE)).toBe(false);

  repo.commit();
  expect((await repo.baton("rollback", "greet", "1.0", "-y")).code).toBe(0);
  expect([repo.read(FILE), repo.has(COMPILED), repo.git("status", "--short")]).toEqual([greet("1.0"), true, ""]);
});
