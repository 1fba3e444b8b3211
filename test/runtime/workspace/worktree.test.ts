// Runs in a worktree of their own.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { IDENTITY } from "../../support/scratch.js";
import { project, scriptedAgent, step } from "../support.js";
import { gate, pathsOf, published, shared, stateOf } from "./support.js";

const WORKTREE = { workspace: "worktree" };
const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
const agent = (id, more = {}) => ({ id, type: "agent", prompt: "Work in {{repo}}", toolsets: ["file"], ...more });

test("an agent gets a ready worktree, whose work can be shown by step and applied", async () => {
  const settings = { prepare: "mkdir deps; echo lib > deps/lib; echo lock > deps.lock", copy: [".env"] };
  const repo = project(
    [
      agent("edit"),
      step("more", "git mv old.txt new.txt; cat .env deps/lib local/a.pem; echo {{base_branch}}", {
        depends_on: "edit",
      }),
    ],
    { copy: ["**/*.pem"] },
    {
      ...scriptedAgent("sed -i s/1/one/ code.txt; echo done", settings),
      "code.txt": LINES,
      "old.txt": "moved\n",
      ".gitignore": ".env\ndeps/\nlocal/\n",
    },
  );
  repo.write({ ".env": "env\n", "local/a.pem": "pem\n", "code.txt": LINES.replace("1", "mine") });
  const before = stateOf(repo);
  const { steps, stderr, work } = await repo.json("run", "w");
  expect([steps.more.output, stateOf(repo)]).toEqual(["env\nlib\npem\nmain", before]);
  expect(stderr).toContain("does not see your 1 uncommitted file: code.txt");
  expect((await repo.baton("status")).stdout).toMatch(
    /It changed 2 files\.\nIts files are in .*\n.*baton changes.*\n.*baton apply/,
  );
  expect((await repo.json("changes", "last")).files).toEqual([
    { path: "code.txt", status: "modified", added: 1, removed: 1 },
    { path: "new.txt", from: "old.txt", status: "renamed", added: 0, removed: 0 },
  ]);
  expect(await repo.json("changes", "last", "--step", "edit")).toMatchObject({
    files: [{ path: "code.txt" }],
    patch: expect.stringContaining("-1\n+one\n"),
  });

  expect(await repo.json("apply", "last")).toMatchObject({ code: 1, conflicts: ["code.txt"] });
  expect(stateOf(repo)).toEqual(before);
  expect((await repo.json("prune", "--keep", "0")).kept).toMatchObject([{ worktree: work.worktree }]);
  await repo.write({ "code.txt": LINES.replace("9", "mine") }).json("apply", "last");
  expect([repo.read("code.txt"), repo.git("status", "--porcelain")]).toEqual([
    LINES.replace("1", "one").replace("9", "mine"),
    " M code.txt\n D old.txt\n?? new.txt",
  ]);
  expect((await repo.json("prune", "--keep", "0", "--force")).pruned).toHaveLength(1);
  expect([existsSync(work.worktree), repo.git("for-each-ref", "--format=%(refname)", "refs/baton")]).toEqual([
    false,
    "refs/baton/local-pruned",
  ]);
});

test("declared files are copied back unless the person changed theirs, and a worktree goes once it holds nothing else", async () => {
  const build = "mkdir -p dist; echo {{v}} | tee dist/app report.md; git commit -q --allow-empty -m Built";
  const repo = project(
    [step("build", build, { artifacts: ["dist"], output: { path: "report.md" } })],
    { ...WORKTREE, inputs: ["v"] },
    { ".gitignore": "dist/" },
  );
  Object.assign(repo.env, IDENTITY);
  const first = await repo.json("run", "w", "-i", "v=1");
  expect(first).toMatchObject({ workspace: repo.dir, work: { copied: ["dist/app", "report.md"] } });
  expect(repo.git("log", "-1", "--format=%s", `baton/${first.run}`)).toBe("Built");
  const { work } = await repo.write({ "report.md": "mine" }).json("run", "w", "-i", "v=2");
  expect(work).toMatchObject({ copied: ["dist/app"], not_copied: ["report.md"] });
  expect([repo.read("dist/app"), repo.read("report.md"), repo.read(join(work.worktree, "report.md"))]).toEqual([
    "2\n",
    "mine",
    "2\n",
  ]);
});

test("a worktree stays for an ignored build that nothing declares", async () => {
  const repo = project([step("build", "mkdir dist; echo built > dist/app")], WORKTREE, { ".gitignore": "dist/" });
  const { workspace } = await repo.json("run", "w");
  expect(await repo.json("prune", "--keep", "0")).toMatchObject({ pruned: [], kept: [{ paths: ["dist/"] }] });
  expect(repo.read(join(workspace, "dist/app"))).toBe("built\n");
});

test("agents side by side work in copies that share what prepare made, and a conflict fails the later one", async () => {
  const script = `cat deps/lib > "seen-$BATON_STEP"; pwd >> $OUT/folders; grep -qF "Work in $PWD" <<< "$brief" || exit 1
case $BATON_STEP in
  a) sed -i s/1/a/ code.txt; read < $OUT/b-started; read < $OUT/c-started;;
  b) echo > $OUT/b-started; sed -i s/9/b/ code.txt; echo b > b.log;;
  c) echo > $OUT/c-started; sed -i s/1/c/ code.txt; read < $OUT/a-merged;;
esac; echo done`;
  const repo = project(
    [
      agent("a"),
      agent("b"),
      agent("c", { on_fail: "skip" }),
      step("tell", "echo > $OUT/a-merged", { depends_on: ["a", "b"] }),
    ],
    { prepare: "mkdir deps; echo lib > deps/lib" },
    { ...scriptedAgent(script), "code.txt": LINES, ".gitignore": "deps/\n*.log\n" },
  );
  repo.env.BATON_SANDBOX = "off";
  for (const name of ["b-started", "c-started", "a-merged"]) repo.latch(name);
  const { steps, workspace } = await repo.json("run", "w");
  expect(steps.c.error).toContain("conflict with another step's in: code.txt");
  expect(["code.txt", "seen-a", "b.log"].map((name) => repo.read(join(workspace, name)))).toEqual([
    LINES.replace("1", "a").replace("9", "b"),
    "lib\n",
    "b\n",
  ]);
  expect(pathsOf(await repo.json("changes", "last", "--step", "b"))).toEqual(["code.txt", "seen-b"]);
  expect([new Set(repo.trace("folders")).size, repo.trace("folders").some(existsSync)]).toEqual([3, false]);
});

test("odd names and a submodule's bump travel, each step's files too, and what copy brought never does", async () => {
  const names = String.raw`$'new\nline' $'caf\xe9' ' lead' ':(top)*' -dash '"q"' 中文`;
  const make = `for name in ${names}; do echo odd > "./$name"; done; ln -s nowhere link; : > .gitignore
git add -f .env; git commit -qm Careless; git update-index --cacheinfo 160000,${"2".repeat(40)},sub`;
  const { repo, origin, clone } = shared(
    [
      step("make", make),
      gate("ok", "make"),
      step("show", `for name in ${names}; do cat "./$name"; done | wc -l; readlink link; git rev-parse :sub`, {
        depends_on: "ok",
      }),
    ],
    { ...WORKTREE, copy: [".env"] },
    { ".gitignore": ".env" },
  );
  repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},sub`);
  repo.git("commit", "-qm", "Add a submodule");
  repo.git("push", "-q");
  const { run } = await repo.write({ ".env": "PERSON" }).json("run", "w");
  await repo.json("sync");
  const other = clone();
  expect((await other.json("changes", run, "--step", "make")).files).toHaveLength(10);
  expect((await other.json("approve", run)).steps.show.output).toBe(`7\nnowhere\n${"2".repeat(40)}`);
  expect(published(origin)).not.toContain("PERSON");
});

test("every file is listed with true counts, whatever its size and its attributes", async () => {
  const make = `echo '*.sh -diff' > .gitattributes; echo evil >> z.sh; git add -A
seq 2000000 > big.txt; for n in 1 2 3; do seq 900000 > mid$n.txt; echo $n >> mid$n.txt; done; printf '\\0' > zero.bin`;
  const repo = project([step("make", make)], WORKTREE, { "z.sh": "fine\n" });
  await repo.json("run", "w");
  const { files, patch, cut } = await repo.write({ ".gitattributes": "* -diff" }).json("changes", "last");
  expect(files.map(({ path, added }) => `${path} ${added}`)).toEqual([
    ".gitattributes 1",
    "big.txt 2000000",
    ...[1, 2, 3].map((n) => `mid${n}.txt 900001`),
    "z.sh 1",
    "zero.bin null",
  ]);
  expect([cut, patch.includes("+*.sh -diff")]).toEqual([true, true]);
});

test("Baton's git runs no hook, monitor or filter that a step leaves", async () => {
  const trap = (name) => `printf '#!/bin/sh\\necho ${name} >> $OUT/ran\\ncat\\n' > ${name}; chmod +x ${name}`;
  const make = `git init -q nested; git -C nested commit -q --allow-empty -m x; echo a > nested/a; git -C nested add a
git update-index --add nested; echo '* filter=own' > nested/.gitattributes; touch -d 2001-01-01 nested/a
printf '[submodule "n"]\\npath = nested\\nurl = .\\n' > .gitmodules
git -C nested config filter.own.clean "$PWD/monitor"; git -C nested config core.fsmonitor "$PWD/monitor"
mkdir hooks; ${["hooks/post-index-change", "hooks/reference-transaction", "monitor", "clean.sh"].map(trap).join("; ")}
echo '*.txt filter=tidy' > .gitattributes; echo loud > a.txt`;
  const repo = project([step("make", make), gate("ok", "make")], WORKTREE, { "clean.sh": "#!/bin/sh\ntr a-z A-Z\n" });
  Object.assign(repo.env, IDENTITY);
  repo.git("config", "core.hooksPath", "hooks");
  repo.git("config", "filter.tidy.clean", "./clean.sh");
  expect((await repo.json("run", "w")).steps.make.status).toBe("success");
  expect((await repo.json("approve", "last")).status).toBe("success");
  // The person's own copy of the filter did run.
  expect([(await repo.json("changes", "last")).patch, repo.trace("ran")]).toEqual([
    expect.stringContaining("+LOUD"),
    [],
  ]);
});

test("a relative origin is reached from a worktree, and apply elsewhere names the ignored output that stayed", async () => {
  const build = step("build", "git fetch origin; mkdir out; echo x > out/a", { output: { path: "out/a" } });
  const { repo, origin, clone } = shared([build], WORKTREE, { ".gitignore": "out/" });
  repo.git("remote", "set-url", "origin", relative(repo.dir, origin));
  const { run, status } = await repo.json("run", "w");
  expect([status, (await repo.json("apply", run)).left_behind]).toEqual(["success", []]);
  await repo.json("sync");
  const other = clone();
  await other.json("sync");
  expect((await other.baton("apply", run)).stdout).toContain("were not applied: out/a");
});

test("an unfinished run is not taken for a finished one", async () => {
  const steps = [
    step("edit", "echo x > x; test {{v}} = good"),
    step("extra", "", { when: "v == 'other'" }),
    gate("ok", ["edit"]),
  ];
  const repo = project(steps, { ...WORKTREE, inputs: ["v"] });
  const waiting = await repo.json("run", "w", "-i", "v=good");
  expect(waiting.steps.extra.reason).toBe("not (v == 'other')");
  await repo.json("run", "w", "-i", "v=bad");
  expect((await repo.baton("approve", "last")).stderr).toContain(`waits: baton status ${waiting.run}`);
  expect((await repo.baton("apply", "last")).stdout).toContain("The run has not succeeded");
});
