// The team workflows need no set-up in a worktree, and test its code.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../runtime/support.ts";
import { scratchRepo } from "../support/scratch.ts";
import { withNpm } from "./sample.ts";

/**
 * The committed code passes its tests and the person's uncommitted edit does not, so a baseline that passes has tested
 * the worktree. The engineer then adds a test that only its own edit passes.
 */
async function expectFixToPass(repo, files, { command, env } = {}) {
  const stubs = {
    diagnose: { cause: "A gap.", plan: "Fill it." },
    engineer: { output: { commit_message: "Mend it", title: "Mend it", description: "It lacked one." }, files },
    ...Object.fromEntries(["accept-code", "accept-tests", "accept-product"].map((id) => [id, "[]"])),
    "look-back": "Fine.",
  };
  repo.write({ "stubs.json": JSON.stringify(stubs) });
  const before = repo.git("status", "--porcelain", "--branch", "--ignored");
  const inputs = command ? ["--input", `test_command=${command}`] : [];
  const { json } = await repo.baton("run", "fix", ...inputs, "--stubs", "stubs.json", "--json", { env });
  expect(json.steps.baseline.output).toMatch(/^The tests pass/);
  expect([json.status, json.steps.tests.status]).toEqual(["success", "success"]);
  expect(repo.git("diff", "--name-only", `main..baton/fix-${json.run}`).split("\n")).toEqual(Object.keys(files).sort());
  expect(repo.git("status", "--porcelain", "--branch", "--ignored")).toBe(before);
  expect(json.work.worktree).toBeUndefined();
}

const NODE = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({ workspaces: ["lib"], scripts: { test: "node check.js" } }),
  "lib/package.json": JSON.stringify({ name: "lib", version: "1.0.0" }),
  "lib/index.js": "exports.one = 1;",
  "check.js": 'process.exitCode = require("lib").one - 1;',
};
const NODE_CHANGE = {
  "check.js": 'process.exitCode = require("lib").two === 2 ? 0 : 1;',
  "lib/index.js": "exports.one = 1; exports.two = 2;",
};

test("in a Node project, with the command that it finds and nothing installed", async () => {
  const repo = scratchRepo(NODE).write({ "lib/index.js": "half an edit" });
  withNpm(repo.env);
  await expectFixToPass(repo, NODE_CHANGE);
});

test.each(["relative", "absolute"])(
  "in a Node project, with a given command, the checkout's packages and a %s link",
  async (kind) => {
    const repo = scratchRepo(NODE).write({ "lib/index.js": "half an edit", "node_modules/patched/index.js": "" });
    symlinkSync(kind === "relative" ? "../lib" : repo.path("lib"), repo.path("node_modules/lib"));
    withNpm(repo.env);
    await expectFixToPass(repo, NODE_CHANGE, { command: "node -r patched check.js" });
  },
);

const python = ["/usr/bin/python3", "/usr/local/bin/python3"].find(existsSync);
const pythonTest = (name) => `import unittest, shop
class Shop(unittest.TestCase):
    def test_it(self): self.assertTrue(shop.${name})
`;
const PYTHON = {
  ".gitignore": ".venv\n__pycache__\n",
  "requirements.txt": "",
  "src/shop/__init__.py": "one = 1\n",
  "tests/test_shop.py": pythonTest("one"),
};
const PYTHON_CHANGE = { "src/shop/__init__.py": "one = 1\ntwo = 2\n", "tests/test_shop.py": pythonTest("two") };

/** With a `.venv` in which the checkout's code is installed as editable, beside a small stand-in for pytest. */
function pythonProject() {
  const repo = scratchRepo(PYTHON).write({ "src/shop/__init__.py": "half an edit" });
  execFileSync(python, ["-m", "venv", "--without-pip", repo.path(".venv")], { env: repo.env });
  const where = "import site; print(site.getsitepackages()[0], end='')";
  const packages = execFileSync(repo.path(".venv/bin/python"), ["-c", where], { env: repo.env }).toString();
  const runner = "import unittest; unittest.main(None, argv=['pytest', 'discover', 'tests'])\n";
  return repo.write({
    [join(packages, "__editable__.shop.pth")]: `${repo.path("src")}\n`,
    [join(packages, "pytest.py")]: runner,
    ".venv/bin/pytest": `#!${repo.path(".venv/bin/python")}\n${runner}`,
  });
}

test.runIf(python)("in a Python project, with the command that it finds", async () => {
  await expectFixToPass(pythonProject(), PYTHON_CHANGE);
});

test.runIf(python)(
  "in a Python project, with a given command and a shell that is set up for the checkout",
  async () => {
    const repo = pythonProject();
    const env = {
      VIRTUAL_ENV: repo.path(".venv"),
      PATH: `${repo.path(".venv/bin")}:${repo.env.PATH}`,
      PYTHONPATH: repo.path("src"),
    };
    await expectFixToPass(repo, PYTHON_CHANGE, { command: "pytest", env });
  },
);

test.runIf(python)("in a Python project with no environment of its own", async () => {
  const repo = scratchRepo(PYTHON).write({ "src/shop/__init__.py": "half an edit" });
  symlinkSync(python, join(repo.env.PATH, "python3"));
  const options = { command: "python -m unittest discover tests", env: { PIP_NO_INDEX: "1" } };
  await expectFixToPass(repo, PYTHON_CHANGE, options);
});

test("reviewers' diff shows an edit that .gitattributes would hide, and new files if asked", async () => {
  const use = (id, untracked) => ({ id, uses: "parts/diff", with: { since: "HEAD", untracked } });
  const repo = project(
    [use("tracked", false), use("all", true)],
    {},
    { "a.sh": "fine\n", ".gitattributes": "*.sh -diff\n" },
  );
  const { steps } = await repo.write({ "a.sh": "evil\n", "new.sh": "fresh\n" }).json("run", "w");
  expect(steps.tracked.output).toMatch(/^ a.sh \| 2 \+-\n 1 file changed.*\+evil$/s);
  expect(steps.all.output).toMatch(/\+evil.*\+fresh$/s);
  expect(repo.git("status", "--porcelain")).toBe(" M a.sh\n?? new.sh");
});

test("in a person's checkout, fix commits none of their edits", async () => {
  const repo = scratchRepo({ "a.txt": "old" }).write({
    "a.txt": "mine",
    "stubs.json": '{"diagnose": {"cause": "a", "plan": "b"}}',
  });
  const { json } = await repo.baton("run", "fix", "--workspace", "checkout", "--stubs", "stubs.json", "--json");
  expect([json.status, json.waiting[0].prompt]).toEqual([
    "paused",
    expect.stringContaining("These edits would be committed"),
  ]);
  expect([repo.git("branch", "--format=%(refname:short)"), repo.read("a.txt")]).toEqual(["main", "mine"]);
});

test("nor does it when a host runs the commands itself", async () => {
  const repo = scratchRepo({ "a.txt": "old" }).write({ "a.txt": "mine" });
  const { ready } = (await repo.baton("execute", "parts/repair", '{"request": "a", "plan": "b"}', "--json")).json;
  const { command } = ready.find(({ id }) => id === "own-files");
  const { status, stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", command], { cwd: repo.dir, env: repo.env });
  expect([status, String(stdout)]).toEqual([1, "a.txt\n"]);
});

test("nor an edit that they make between its rounds", async () => {
  const output = { commit_message: "Mend it", title: "Mend it", description: "It lacked one." };
  const stubs = { diagnose: { cause: "a", plan: "b" }, engineer: { output, files: { "b.txt": "new" } } };
  const repo = scratchRepo({ "a.txt": "old", "stubs.json": JSON.stringify(stubs) });
  const flags = ["--workspace", "checkout", "--stubs", "stubs.json", "--input", "test_command=exit 1", "--json"];
  expect((await repo.baton("run", "fix", ...flags)).json.status).toBe("escalated");
  const { json } = await repo.write({ "a.txt": "mine" }).baton("resume", "last", "--json");
  expect([json.status, repo.git("status", "--porcelain")]).toEqual(["paused", " M a.txt"]);
});
