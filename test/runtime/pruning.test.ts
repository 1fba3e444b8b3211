import { expect, test } from "vitest";
import { Git } from "../../src/clients/git/git.js";
import { deleteRuns } from "../../src/clients/git/journal-remote.js";
import { step } from "./support.js";
import { gate, published, shared } from "./workspace/support.js";

const STEPS = [step("build", "echo {{word}}"), gate("ok", "build")];
const KEYS = { version: "1.0", inputs: [{ name: "word", default: "PRIVATE-INPUT" }] };
const refsOf = (repo, origin) => repo.git("ls-remote", origin, "refs/baton/*").match(/refs\/.*/g);

test("a pruned run leaves its figures and who decided what, and a local one's stay local", async () => {
  const { repo, origin, clone } = shared(STEPS, KEYS);
  const start = async () => (await repo.json("run", "w")).run;
  const approved = await start();
  await repo.json("approve", approved, "-m", "PRIVATE-COMMENT");
  await repo.json("sync");
  const local = await start();
  await repo.json("reject", local);
  const { decisions, usage } = await repo.json("status", approved);
  const [figures] = await repo.json("versions", "w");
  expect(figures).toMatchObject({ runs: 2, success_rate: 0.5 });

  expect(await repo.json("prune", "--origin", "--older-than", "0")).toMatchObject({ pruned_on_origin: [approved] });
  expect(refsOf(repo, origin)).toEqual(["refs/baton/pruned"]);
  expect(published(origin)).not.toMatch(new RegExp(`PRIVATE-COMMENT|"PRIVATE-INPUT"|${local}`));
  expect([...(await repo.json("versions", "w"))]).toEqual([figures]);
  expect((await repo.json("status", local)).error.message).toBe(`run ${local} has been pruned`);
  const [{ wait, choice, by, via, at }] = decisions;
  const kept = { run: approved, version: "1.0", status: "success", usage, decisions: [{ wait, choice, by, via, at }] };
  const listed = [...(await repo.json("runs", "--pruned"))];
  expect(listed).toMatchObject([{ run: local, status: "aborted", decisions: [{ choice: "reject", by }] }, kept]);

  const other = clone();
  await other.json("sync");
  expect([...(await other.json("runs", "w", "--pruned"))]).toMatchObject([kept]);
  expect((await other.baton("runs", "--pruned")).stdout).toContain(`approve ok by ${by}`);
});

test("origin keeps a run that has moved since it was listed, and one whose id only starts alike", async () => {
  const { repo, origin } = shared(STEPS, KEYS);
  const first = repo.git("rev-parse", "HEAD");
  const second = repo.commit({}, "Second").git("rev-parse", "HEAD");
  const names = ["w/1", "w/10", "ww/1"];
  repo.git("push", "-q", "origin", ...names.map((name) => `${second}:refs/baton/runs/${name}`));
  const git = new Git(repo.dir, repo.env);
  await expect(deleteRuns(git, [{ name: "w/1", commit: first }])).rejects.toThrow("stale info");
  expect(refsOf(repo, origin)).toHaveLength(3);
  await deleteRuns(git, [{ name: "w/1", commit: second }]);
  expect(refsOf(repo, origin)).toEqual(["refs/baton/runs/w/10", "refs/baton/runs/ww/1"]);
  expect(repo.git("for-each-ref", "refs/baton")).toBe("");
});

test("a newer record of pruned runs is refused, and then nothing is pruned", async () => {
  const { repo } = shared([step("a")]);
  await repo.json("run", "w");
  repo.commit({ format: "2\n" }).git("update-ref", "refs/baton/local-pruned", "HEAD");
  expect((await repo.json("prune", "--older-than", "0")).error.hint).toContain("Upgrade Baton");
  expect(await repo.json("runs")).toHaveLength(1);
});
