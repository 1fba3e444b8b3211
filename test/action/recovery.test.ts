import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { startTeam } from "../support/github/team.ts";
import { Folder } from "../support/scratch.ts";

/** With HOLD set, `slow` goes on only once that file exists. `once` makes the job push after `first`. */
const slowly = (more = "") => ({
  "workflows/w.yaml": `name: w
description: A test
${more}
steps:
  - {id: first, once: true, command: echo kept > first.txt}
  - id: slow
    depends_on: [first]
    command: echo holding $$; while [ -n "$HOLD" ] && [ ! -e "$HOLD" ] && [ -d "$HOME" ]; do sleep 0.05; done
  - {id: last, depends_on: [slow], command: cat first.txt}
`,
});

async function holding(team, about) {
  const signals = new Folder();
  const actions = team.actionsRun("w", about);
  const job = actions.start("start", { env: { HOLD: signals.path("go") } });
  await job.printed("holding");
  const release = () => signals.write({ go: "" });
  onTestFinished(release);
  return { actions, job, release, id: `gh-${actions.run.id}` };
}

test("a job that is killed and run again goes on from its last push", async () => {
  const team = await startTeam(slowly());
  const { actions, job, release } = await holding(team);
  job.child.kill("SIGKILL");
  release();
  await job.done;
  expect((await actions.job("conclude")).summary).toContain("the job start stopped before its work was done");
  expect([team.state().status, team.refs("queues")]).toEqual(["paused", []]);
  actions.run.attempt++;
  const again = await actions.job("start");
  expect(again.log).toContain("[last] kept");
  expect(team.acted().filter((key) => key === "first")).toHaveLength(1);
});

test("the sweep takes up a run whose runner was lost, but not while its Actions run lasts", async () => {
  const team = await startTeam(slowly());
  const { actions, job, release } = await holding(team);
  job.child.kill("SIGKILL");
  release();
  await team.sweep();
  expect(team.repo.dispatches).toEqual([]);
  actions.end();
  await team.sweep();
  expect((await team.runDispatched()).log).toContain("[last] kept");
});

test("a cancel stops the step, and the run ends aborted", async () => {
  const team = await startTeam(slowly());
  const { actions, job } = await holding(team);
  job.child.kill("SIGINT");
  const { log } = await job.done;
  expect(() => process.kill(Number(/holding (\d+)/.exec(log)[1]), 0)).toThrow("ESRCH");
  actions.ended.start.result = "cancelled";
  expect((await actions.job("conclude")).outputs.status).toBe("aborted");
});

test("a job that runs out of time pauses the run", async () => {
  const team = await startTeam(slowly());
  const { actions, job } = await holding(team);
  job.child.kill("SIGINT");
  await job.done;
  actions.ended.start.result = "cancelled";
  const steps = [{ started_at: "2026-01-01T00:00:02Z" }];
  actions.run.jobs.push({ conclusion: "cancelled", steps, completed_at: "2026-01-01T06:00:15Z" });
  const concluded = await actions.job("conclude");
  expect(concluded.outputs.status, concluded.log).toBe("paused");
  expect(concluded.summary).toContain("the job start reached GitHub's limit of six hours");
});

test("runs on one subject take turns, in order, and none is dropped", async () => {
  const team = await startTeam(slowly());
  const { job, release } = await holding(team);
  const queued = [];
  for (const actions of [team.actionsRun("w"), team.actionsRun("w")]) {
    const { code, outputs } = await actions.job("start").finally(actions.end);
    expect([code, outputs.status, outputs.ready, team.acted(outputs.run)]).toEqual([0, "paused", undefined, []]);
    queued.push(outputs.run);
  }
  release();
  await job.done;
  expect((await team.runDispatched()).outputs).toMatchObject({ run: queued[0], status: "success" });
  team.repo.dispatches.length = 0;
  await team.sweep();
  expect((await team.runDispatched()).outputs).toMatchObject({ run: queued[1], status: "success" });
  expect([team.repo.dispatches, team.refs("queues")]).toEqual([[], []]);
});

test("a queued run whose branch is deleted leaves the queue and says why", async () => {
  const team = await startTeam(slowly());
  team.repo.git("branch", "topic", "main");
  const about = { ref: "refs/heads/topic" };
  const { job, release } = await holding(team, about);
  await team.actionsRun("w", about).job("start");
  team.repo.git("branch", "-D", "topic");
  release();
  await job.done;
  expect([team.refs("queues"), team.posted("status")]).toEqual([[], [expect.stringContaining("has been deleted")]]);
});

test.each([
  ["no longer fits its jobs", (actions) => actions.job("start").then(() => actions.job("conclude"))],
  [
    "fails in its setup",
    (actions) => {
      actions.ended.start = { result: "failure", outputs: {} };
      return actions.job("conclude");
    },
  ],
])("a queued run that %s gives its turn to the next", async (_, stop) => {
  const team = await startTeam(slowly());
  const { job, release, actions } = await holding(team);
  const ids = [];
  for (const queued of [team.actionsRun("w"), team.actionsRun("w")])
    ids.push((await queued.job("start").finally(queued.end)).outputs.run);
  await team.push({ "workflows/w.yaml": slowly()["workflows/w.yaml"].replace("id: last,", "id: last, job: apart,") });
  release();
  await job.done.finally(actions.end);
  const stuck = team.dispatched();
  await stop(stuck).finally(stuck.end);
  expect(team.repo.dispatches.map(({ inputs }) => inputs["baton-run"])).toEqual([ids[1]]);
  expect(team.state(ids[0]).marks["github/queued"] ?? undefined).toBeUndefined();
});

test("with `concurrency: cancel` a new run replaces the one that acts", async () => {
  const team = await startTeam(slowly("concurrency: cancel"));
  const old = await holding(team);
  // As GitHub does with a cancelled job.
  const before = () => old.job.child.kill("SIGINT") && old.job.done;
  team.server.fault(/POST .*\/cancel$/, { before });
  const { outputs } = await team.actionsRun("w").job("start");
  expect([outputs.status, team.state(old.id).status]).toEqual(["success", "aborted"]);
  expect(team.events(old.id).find(({ type }) => type === "ended").reason).toBe(`replaced by run ${outputs.run}`);
  expect(team.repo.dispatches).toEqual([]);
});

test("no event is lost or doubled when pushes are refused, or their answers are lost", async () => {
  const team = await startTeam(slowly(), { overHttp: true });
  const pushes = /POST .*git-receive-pack$/;
  // The first three pushes each fail once, and every push that gets through has no answer.
  for (const skip of [0, 1, 2]) team.server.fault(pushes, { status: 503, skip });
  team.server.fault(pushes, { status: "drop", after: true, times: 99 });
  const job = await team.actionsRun("w").job("start");
  expect([job.code, team.state().status, team.acted()], job.log).toEqual([0, "success", ["first", "slow", "last"]]);
  expect(team.refs("queues")).toEqual([]);
});

test("the sweep removes runs that are older than keep_days, but for the newest 20, and keeps their summaries", async () => {
  const team = await startTeam({ ...slowly(), "baton.yaml": "github: {keep_days: 7}\n" });
  const ended = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  const ages = [...Array(20).fill(1), 6, 8];
  const commits = ages.map((days, index) => {
    const summary = {
      format: 2,
      status: "success",
      started: ended(days),
      updated: ended(days),
      usage: {},
      waiting: [],
    };
    return `commit refs/baton/runs/w/${index}\ncommitter B <b@example.invalid> 1 +0000\ndata 0\nM 644 inline state.json\ndata <<END\n${JSON.stringify(summary)}\nEND\n`;
  });
  const gitDir = team.repo.git("rev-parse", "--absolute-git-dir");
  execFileSync("git", ["-C", gitDir, "fast-import", "--quiet"], { input: commits.join(""), env: team.folder.env });
  expect((await team.sweep()).log).toContain("Looked at 22 runs, and removed 1.");
  expect(JSON.parse(team.repo.git("grep", "-h", "", "refs/baton/pruned", "--", "runs"))).toMatchObject({ run: "21" });
});
