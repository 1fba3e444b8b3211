// What a run that fails, or a fork that is killed, leaves in the repository.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { IDENTITY } from "../../support/scratch.js";
import { fromRun, project, step } from "../support.js";
import { gate } from "./support.js";

const WORKTREE = { workspace: "worktree" };
const branches = (repo) => repo.git("for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n");

test("a failed run's empty branch goes, and is there again for the steps that follow", async () => {
  const repo = project(
    [
      step("start", "git switch -qc topic; echo draft > draft"),
      step("check", `${fromRun(2)}; git branch --show-current`, { depends_on: "start" }),
    ],
    WORKTREE,
  );
  expect([(await repo.json("run", "w")).status, branches(repo)]).toEqual(["failed", ["main"]]);
  expect([(await repo.json("resume", "last")).steps.check.output, branches(repo)]).toEqual([
    "topic",
    ["main", "topic"],
  ]);
  expect((await repo.json("redo", "last", "check")).steps.check.output).toBe("topic");
});

test("a rejected run's branch stays only if it holds a commit", async () => {
  const start = step("start", "git switch -qc {{name}}; [ {{name}} = empty ] || git commit -q --allow-empty -m Work");
  const repo = project([start, gate("ok", "start")], { ...WORKTREE, inputs: ["name"] });
  Object.assign(repo.env, IDENTITY);
  for (const name of ["empty", "full"]) await repo.json("reject", (await repo.json("run", "w", name)).run);
  expect(branches(repo)).toEqual(["full", "main"]);
});

test("what a killed fork left goes with the next fork or prune", async () => {
  const repo = project([step("one", "echo 1 > one"), step("two", "echo 2 > two", { depends_on: "one" })], WORKTREE);
  const { run } = await repo.json("run", "w");
  const names = () => {
    const refs = repo.git("for-each-ref", "--format=%(refname:lstrip=4)", "refs/baton").split("\n");
    return [...new Set([...refs, ...readdirSync(repo.path(".git/baton/runs"))])].sort();
  };
  const kill = () => repo.baton("redo", run, "two", "--fork", { env: { BATON_CRASH_AT: "before-ref-moves" } });
  await kill();
  expect(names()).toHaveLength(2);
  await repo.json("prune");
  expect(names()).toEqual([run]);
  await kill();
  const fork = await repo.json("redo", run, "two", "--fork");
  expect([fork.status, names()]).toEqual(["success", [run, fork.run].sort()]);
});
