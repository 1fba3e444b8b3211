import { expect, test } from "vitest";
import { openRepository } from "../../src/clients/git/repository.js";
import { statusComment } from "../../src/features/github-runs/status-text.js";
import { openRun } from "../../src/runtime/journal/catalog.js";
import { DEFAULT_SETTINGS } from "../../src/workflow/language/settings.js";
import { backendAt } from "../support/backends.ts";
import { addOrigin, Folder, scratchRepo } from "../support/scratch.ts";
import { expectFixToOpenPull } from "./fix-contract.ts";

test("fix mends a failing test, and opens its pull request", () => expectFixToOpenPull("openai", backendAt));

const CHANGE = { commit_message: "Mend it", title: "Mend it", description: "It was broken." };
const STUBS = {
  diagnose: { cause: "A typo.", plan: "Mend it." },
  engineer: { output: CHANGE, files: { "a.txt": "mended", '新 "file".txt': "new" } },
  "accept-code": "[]",
  "accept-tests": "[]",
  "accept-product": "[]",
  "look-back": { fail: "the model is down" },
};

async function rehearse(repo, stubs = {}, ...flags) {
  repo.write({ "stubs.json": JSON.stringify({ ...STUBS, ...stubs }) });
  return (await repo.baton("run", "fix", "--stubs", "stubs.json", "--json", ...flags)).json;
}

test("with no remote, and no retrospective, the work is left on its branch, and its status lists the main steps", async () => {
  const repo = scratchRepo({ "a.txt": "broken" });
  const { status, run, outputs } = await rehearse(repo, {}, "--input", "depth=full");
  expect([status, outputs.retrospective]).toEqual(["success", "No retrospective could be written."]);
  expect(outputs.result).toBe(`No pull request was opened. The work is on the branch baton/fix-${run}.`);
  expect(repo.git("show", `baton/fix-${run}:a.txt`)).toBe("mended");
  expect(repo.git("status", "--porcelain")).toBe("?? stubs.json");
  expect(repo.git("show", "main:a.txt")).toBe("broken");
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);

  const home = { repo: await openRepository(repo.dir), settings: DEFAULT_SETTINGS, env: {} };
  const comment = statusComment(await openRun(home, run), undefined);
  const [, , ...rows] = [...comment.matchAll(/^\| (.+?) \|/gm)].map(([, label]) => label);
  expect(rows).toEqual([
    "`request`",
    "`evidence`",
    "Find the cause",
    "Ask what only a person knows",
    "Confirm the plan",
    "`repair`",
    "Make the change, round 1",
    "Review the code",
    "Check the proof",
    "Check it as a user",
    "`retro`",
    "Write the retrospective",
  ]);
});

test("with an origin that is not GitHub, the run ends and says how to propose the work", async () => {
  const repo = scratchRepo({ "a.txt": "broken" });
  addOrigin(repo);
  const { status, run, outputs } = await rehearse(repo);
  expect([status, outputs.result]).toEqual(["success", expect.stringContaining(`git push origin baton/fix-${run}`)]);
  repo.git("push", "origin", `baton/fix-${run}`);
});

test("a stub cannot write outside the workspace", async () => {
  const outside = new Folder();
  const engineer = { output: CHANGE, files: { [outside.path("a.txt")]: "mended" } };
  expect((await rehearse(scratchRepo(), { engineer })).reason).toContain("is outside the workspace");
  expect(outside.has("a.txt")).toBe(false);
});

test("a person's edits, from before the run or from while a question waits, stay theirs", async () => {
  const repo = scratchRepo({ "a.txt": "broken", "b.txt": "old" }).write({ "a.txt": "my own work" });
  await rehearse(repo, { diagnose: { ...STUBS.diagnose, question: "Which file?" } });
  const { json } = await repo.write({ "b.txt": "more of it" }).baton("answer", "last", "a.txt", "--json");
  expect(json.status).toBe("success");
  expect(repo.git("diff", "--name-only", "main", json.work.branch)).not.toContain("b.txt");
  expect([repo.read("a.txt"), repo.read("b.txt"), repo.git("branch", "--show-current")]).toEqual([
    "my own work",
    "more of it",
    "main",
  ]);
});

test.each([
  ["changes nothing", {}, { engineer: CHANGE }, "No file was changed."],
  ["is refused by a hook", { ".git/hooks/pre-commit": "#!/bin/sh\necho lint failed; exit 1" }, {}, "lint failed"],
])("an engineer that %s is sent round again, until a person is asked", async (_, files, stubs, said) => {
  const { status, waiting } = await rehearse(scratchRepo({ "a.txt": "broken" }).write(files), stubs);
  expect(status).toBe("escalated");
  expect(waiting[0].prompt).toContain(said);
});

test.each(["false | cat", "false\ntrue"])("the test command %j does not pass", async (command) => {
  const { status, steps } = await rehearse(
    scratchRepo({ "a.txt": "broken" }),
    {},
    "--input",
    `test_command=${command}`,
  );
  expect([status, steps.tests.status]).toEqual(["escalated", "failed"]);
  expect(steps.baseline.output).toContain("The tests fail.");
});

test("a file from the diagnosis, which the tests may need, is committed, and what they leave behind is not", async () => {
  const repo = scratchRepo({ "a.txt": "broken" });
  const diagnose = { output: STUBS.diagnose, files: { "repro 新.sh": "grep mended a.txt" } };
  const { work } = await rehearse(repo, { diagnose }, "--input", "test_command=touch litter; cat repro*");
  expect(repo.git("diff", "--name-only", "-z", "main", work.branch).split("\0")).toEqual(
    expect.arrayContaining(["repro 新.sh"]),
  );
  expect(repo.git("ls-tree", work.branch, "litter", ".baton")).toBe("");
});

test("a rejected plan leaves no worktree", async () => {
  const repo = scratchRepo({ "a.txt": "broken" });
  await rehearse(repo, {}, "--input", "confirm_plan=true");
  expect((await repo.baton("reject", "last", "--json")).json.status).toBe("aborted");
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("rules on the diff decide between one reviewer and the whole team", async () => {
  const lines = (amount) => "line\n".repeat(amount);
  const changes = [
    [{ "a.js": "new\n", "a.test.js": "old\nmore\n" }, "light"],
    [{ "a.js": lines(80) }, "is large"],
    [Object.fromEntries([1, 2, 3, 4, 5].map((name) => [`${name}.js`, "new\n"])), "is large"],
    [{ "a.js": "new\n", ".gitattributes": "a.js -diff\n" }, "no text diff"],
    [{ "src/Auth/check.js": "new\n" }, "access"],
    [{ "db/001.sql": "new\n" }, "stored data"],
    [{ ".github/x.yml": "new\n" }, "the build"],
    [{ "a.test.js": "new\n" }, "lines of a test"],
    [{ "db/数据.sql": "new\n" }, "stored data"],
    [{ "src/jwt.js": "new\n" }, "access"],
    [{ "src/oracle.js": "rows.skip(1)\n" }, "light"],
    [{ "jest.config.js": "new\n" }, "the build"],
    [{ "conftest.py": "new\n" }, "the build"],
    [{ "baton.yaml": "{}\n" }, "the build"],
    [{ "app.min.js": "new\n" }, "not shown"],
    [{ "a.test.js": "@pytest.mark.skip\nold\n" }, "turns a test off"],
    [{ "a.test.js": "old\nit.only('new', () => {})\n" }, "turns a test off"],
    [{ "a.test.js": "  return;\nold\n" }, "turns a test off"],
    [{ "lib.rs": "assert!(true);\n" }, "an assertion"],
  ];
  const cases = changes.map(([files, said]) => ({
    files: { "a.js": "old\n", "a.test.js": "old\n", "lib.rs": "assert_eq!(sum(2, 3), 5);\n" },
    stubs: { edit: { output: "", files } },
    expect: { steps: { measure: { output_contains: said } } },
  }));
  const steps = [
    { id: "edit", command: "true" },
    { id: "commit", depends_on: "edit", command: "git add -A; git commit -qm Edit" },
    { id: "size", depends_on: "commit", uses: "parts/size", with: { since: "HEAD~" } },
  ];
  const repo = scratchRepo({
    "workflows/try.yaml": JSON.stringify({ name: "try", description: "Try it", steps }),
    "workflows/try.test.yaml": JSON.stringify({ cases }),
  });
  expect((await repo.baton("test")).stdout).toBe(`${cases.length} of ${cases.length} cases passed.\n`);
});

test("the test command is found from the project's files", async () => {
  const manifest = (test, more) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) });
  const needing = { devDependencies: { jest: "1" } };
  const projects = [
    [manifest("jest"), "npm test"],
    [{ ...manifest("jest", needing), "package-lock.json": "" }, "(test -d node_modules || npm ci) && npm test"],
    [{ ...manifest("jest"), "pnpm-lock.yaml": "" }, "pnpm test"],
    [{ ...manifest('echo "Error: no test specified" && exit 1'), "go.mod": "" }, "go test ./..."],
    [{ "package.json": "{ broken", Makefile: "test: build\n" }, "make test"],
    [{ "tests/test_a.py": "", "uv.lock": "" }, "uv run python -m pytest"],
    [{ "shop/tests.py": "", "manage.py": "" }, "python3 manage.py test"],
    [{ Makefile: "test:\n", "test/a.c": "" }, "make -B test"],
    [{ Makefile: ".PHONY: all test\ntest:\n", "test/a.c": "" }, "make test"],
    [{ Makefile: "test := unit\n", "go.mod": "" }, "go test ./..."],
    [{ "App.csproj": "" }, "dotnet test"],
    [{ "main.py": "", Makefile: "testing:\n" }, ""],
  ];
  const cases = projects.map(([files, output]) => ({ files, expect: { steps: { detect: { output } } } }));
  const repo = scratchRepo({
    "workflows/find.yaml": "name: find\ndescription: Find it\nsteps: [{id: part, uses: parts/test-command}]\n",
    "workflows/find.test.yaml": JSON.stringify({ cases }),
  });
  expect((await repo.baton("test")).stdout).toBe(`${cases.length} of ${cases.length} cases passed.\n`);
});
