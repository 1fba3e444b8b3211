// A person who moves and deletes folders, tries things out, and has the checkout installed in their tools.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder, IDENTITY, scratchDir } from "../../support/scratch.js";
import { project, step, withNotes } from "../support.js";
import { gate, shared } from "./support.js";

const WORKTREE = { workspace: "worktree" };

async function pausedOnABranch() {
  const repo = project(
    [
      step("work", "git switch -qc topic; git commit -q --allow-empty -m Work; echo draft > draft"),
      gate("ok", "work"),
      step("show", "git status -sb", { depends_on: "ok" }),
    ],
    WORKTREE,
  );
  Object.assign(repo.env, IDENTITY);
  const { workspace } = await repo.json("run", "w");
  const elsewhere = withNotes(new Folder(join(scratchDir(), "repo"), repo.env), repo.env.OUT);
  return { repo, workspace, elsewhere };
}

const expectToGoOn = async (repo) =>
  expect((await repo.json("approve", "last")).steps.show.output).toBe("## topic\n?? draft");

test("a run whose worktree was deleted goes on, on its branch", async () => {
  const { repo, workspace } = await pausedOnABranch();
  rmSync(workspace, { recursive: true });
  await expectToGoOn(repo);
});

test("a repository that was moved keeps its worktrees", async () => {
  const { repo, elsewhere } = await pausedOnABranch();
  renameSync(repo.dir, elsewhere.dir);
  await expectToGoOn(elsewhere);
});

test.each(["approve", "abort"])("a copy of the repository leaves the original's worktree alone: %s", async (choice) => {
  const { repo, workspace, elsewhere } = await pausedOnABranch();
  cpSync(repo.dir, elsewhere.dir, { recursive: true });
  await (choice === "approve" ? expectToGoOn(elsewhere) : elsewhere.json("abort", "last"));
  expect((await elsewhere.json("prune", "--keep", "0", "--force")).pruned).toHaveLength(1);
  expect(existsSync(join(workspace, "draft"))).toBe(true);
  await expectToGoOn(repo);
});

const building = () =>
  project(
    [
      step("build", "mkdir -p out; wc -l < $OUT/trace > out/a", { output: { path: "out/a" } }),
      step("use", "cat out/a", { depends_on: "build" }),
    ],
    WORKTREE,
    { ".gitignore": "out/", "stubs.yaml": "build: {output: x, files: {out/a: made up}}" },
  );

test("neither a fork nor a rehearsal replaces a run's output in the checkout", async () => {
  const repo = building();
  await repo.json("run", "w");
  const { work } = await repo.json("redo", "last", "build", "--fork");
  expect([work.not_copied, repo.read(join(work.worktree, "out/a"))]).toEqual([["out/a"], "3\n"]);
  expect((await repo.json("run", "w", "--stubs", "stubs.yaml")).work.not_copied).toEqual(["out/a"]);
  expect(repo.read("out/a")).toBe("1\n");
});

test("a redo and a fork have the ignored output of earlier steps, but never another run's", async () => {
  const repo = building();
  const { run, work } = await repo.json("run", "w");
  expect(work.worktree).toBeUndefined();
  expect((await repo.json("redo", run, "use", "--fork")).steps.use.output).toBe("1");
  expect((await repo.json("redo", run, "use")).steps.use.output).toBe("1");
  await repo.json("run", "w");
  expect((await repo.json("redo", run, "use")).stderr).toContain("These stayed where the run was before: out/a");
});

test("nor one that another clone has made anew since", async () => {
  const steps = [
    step("build", "mkdir -p out; wc -l < $OUT/trace > out/a", { output: { path: "out/a" } }),
    step("use", "cat out/a", { depends_on: "build" }),
  ];
  const { repo, clone } = shared(steps, WORKTREE, { ".gitignore": "out/" });
  const { run } = await repo.json("run", "w");
  await repo.json("sync");
  expect((await clone().json("redo", run, "build")).steps.use.output).toBe("3");
  expect((await repo.json("redo", run, "use")).steps.use.status).toBe("failed");
});

test("packages that copy brings along load the worktree's code", async () => {
  const repo = project(
    [step("load", `node -p 'require("lib")'; cat .env`)],
    { ...WORKTREE, copy: ["node_modules/**", ".env"] },
    { ".gitignore": "node_modules\n.env", "lib/index.js": "module.exports = 'committed'" },
  );
  repo.write({ "lib/index.js": "module.exports = 'mine'", "node_modules/.keep": "", ".env": `DATA=${repo.dir}/data` });
  symlinkSync(repo.path("lib"), repo.path("node_modules/lib"));
  expect((await repo.json("run", "w")).steps.load.output).toBe(`committed\nDATA=${repo.dir}/data`);
});

const python = ["/usr/bin/python3", "/usr/local/bin/python3"].find(existsSync);

test.runIf(python)("a Python that has the checkout as an editable install loads the worktree's code", async () => {
  const files = (word) => ({ "src/shop.py": `v = '${word}'`, "flat/cart/__init__.py": `v = '${word}'` });
  const load = step("load", "python -B -c 'import shop, cart; print(shop.v, cart.v)'");
  const repo = project([load], WORKTREE, files("committed")).write(files("mine"));
  const venv = scratchDir();
  execFileSync(python, ["-m", "venv", "--without-pip", venv], { env: repo.env });
  const where = "import site; print(site.getsitepackages()[0], end='')";
  const packages = execFileSync(join(venv, "bin/python"), ["-c", where], { env: repo.env }).toString();
  repo.write({
    [join(packages, "__editable__.shop.pth")]: `${repo.path("src")}\n`,
    [join(packages, "__editable___cart_finder.py")]:
      `MAPPING: dict[str, str] = {'cart': '${repo.path("flat/cart")}'}\n`,
  });
  const env = { PATH: `${venv}/bin:${repo.env.PATH}` };
  expect((await repo.json("run", "w", { env })).steps.load.output).toBe("committed committed");
});

test("a redo keeps the commits that other steps made since", async () => {
  const commit = (id, more) =>
    step(id, `wc -l < $OUT/trace > ${id}; git add ${id}; git commit -qm ${id}`, { parallel: false, ...more });
  const show = step("show", "git log --format=%s; git status -s", { depends_on: ["a", "b"] });
  const repo = project([commit("a"), commit("b"), show], WORKTREE);
  Object.assign(repo.env, IDENTITY);
  expect((await repo.json("run", "w")).steps.show.output).toBe("b\na\nStart");
  expect((await repo.json("redo", "last", "a")).steps.show.output).toBe("a\nb\nStart");
  expect((await repo.json("redo", "last", "b")).steps.show.output).toBe("b\na\nStart");
});

test("a second apply replaces what the first brought, and keeps the person's edits", async () => {
  const edit = `n=$(wc -l < $OUT/trace); sed -i 1s/.*/try$n/ code; echo x | tee file$n same`;
  const repo = project([step("edit", edit)], WORKTREE, { code: "1\n2\n3\n4\n" });
  await repo.json("run", "w");
  await repo.json("apply", "last");
  rmSync(repo.write({ code: "try1\n2\n3\nmine\n" }).path("same"));
  await repo.json("redo", "last", "edit");
  await repo.json("apply", "last");
  const state = () => [repo.read("code"), repo.git("status", "--porcelain")];
  expect(state()).toEqual(["try2\n2\n3\nmine\n", " M code\n?? file2\n?? same"]);
  repo.git("stash", "-qu");
  await repo.json("apply", "last");
  expect(state()).toEqual(["try2\n2\n3\n4\n", " M code\n?? file2\n?? same"]);
});
