import { appendFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { CRASH_POINTS } from "../../src/base/crash-points.js";
import { addOrigin, CLI, start } from "../support/scratch.js";
import { isRunning, pidIn, project, step } from "./support.js";

/** Notes which instance acts, and the id of its shell. */
const noting = (key, command) => `echo ${key} >> $OUT/trace; echo $$ >> $OUT/pids; ${command}`;
/** A loop, a fan-out and a retry, whose results do not hang on how often a step was begun. */
const WORK = [
  { id: "first", command: noting("first", "seq 2000") },
  {
    id: "rounds",
    type: "loop",
    depends_on: "first",
    steps: [
      { id: "work", command: noting("rounds#{{iteration}}/work", "echo {{iteration}} > round.txt") },
      { id: "check", type: "gate", command: noting("rounds#{{iteration}}/check", "grep 2 round.txt") },
    ],
  },
  { id: "fan", depends_on: "rounds", for_each: [1, 2, 3], command: noting("fan#{{item}}/fan", "echo item {{item}}") },
  {
    id: "flaky",
    depends_on: "fan",
    retry: { max_attempts: 2, delay: 0 },
    command: noting("flaky", "test -e tried || { touch tried; exit 1; }; echo {{fan.output}}"),
  },
];
const UNDISTURBED = {
  status: "success",
  steps: {
    rounds: { iterations: 2, output: "2" },
    flaky: { status: "success", output: '["item 1","item 2","item 3"]' },
  },
};

/** The passes at which each point is tried: the first, and later ones in the loop, the fan-out and the retry. */
const PASSES = {
  "before-log-write": [1, 3, 6],
  "after-log-write": [1, 4, 7],
  "after-file-write": [1],
  "before-step-starts": [1, 7],
  "while-step-runs": [3, 8],
  "after-step-acts": [2, 6, 9],
  "before-commit": [1, 2],
  "before-ref-moves": [1, 2],
  "after-ref-moves": [1, 2],
  "before-push": [1, 2],
  "after-push": [1, 2],
  "before-log-removal": [1],
};

test("an undisturbed run", async () => {
  expect(await project(WORK).json("run", "w")).toMatchObject(UNDISTURBED);
});

test.each(CRASH_POINTS.flatMap((point) => PASSES[point].map((pass) => `${point}:${pass}`)))(
  "a run survives SIGKILL at %s",
  async (point) => {
    const shared = point.includes("push");
    const repo = project(
      shared ? [{ id: "ok", type: "approve" }, { ...WORK[0], depends_on: "ok" }, ...WORK.slice(1)] : WORK,
    );
    if (shared) {
      addOrigin(repo);
      await repo.json("run", "w");
      await repo.json("sync");
    }
    const begin = shared ? ["approve", "last"] : ["run", "w"];
    expect((await repo.baton(...begin, { env: { BATON_CRASH_AT: point } })).signal).toBe("SIGKILL");

    const { logs } = await repo.json("logs", "last");
    const recorded = (logs ?? []).filter(({ status }) => status === "success").map(({ key }) => key);
    const before = repo.trace().length;
    const nothingWasKept = !logs || point === "before-push:1";
    expect(await repo.json(...(nothingWasKept ? begin : ["resume", "last"]))).toMatchObject(UNDISTURBED);
    expect(
      repo
        .trace()
        .slice(before)
        .filter((key) => recorded.includes(key)),
    ).toEqual([]);
    // Only what was under way may repeat: at most the three items of the fan-out.
    expect(repo.trace().length).toBeLessThanOrEqual(10 + 3);
    expect(repo.trace("pids").slice(0, before).filter(isRunning)).toEqual([]);
    expect(repo.git("fsck", "--strict", "--no-dangling")).toBe("");
    expect(await repo.json("runs")).toMatchObject({ 0: { status: "success" }, length: 1 });
  },
);

async function killedIn(more) {
  const hang =
    "test -e $OUT/go || { echo $$ > $OUT/pid; echo partial > edit.txt; echo hanging; read < $OUT/latch; }; ! ps -o stat= -p $(cat $OUT/pid) | grep -v Z; cat edit.txt";
  const repo = project([step("a"), step("b", hang, { depends_on: "a", ...more })]);
  repo.latch();
  const running = repo.start("run", "w", "--verbose");
  await running.printed("b | hanging");
  running.child.kill("SIGKILL");
  await running.done;
  return repo.write({ [repo.out("go")]: "" });
}

test("a step that was running runs again on its partial edits, once its old process is gone", async () => {
  const repo = await killedIn({});
  expect(isRunning(pidIn(repo, "pid"))).toBe(true);
  expect(await repo.json("status", "last")).toMatchObject({
    code: 3,
    status: "paused",
    waiting: [{ step: "b", kind: "interrupted" }],
  });
  expect((await repo.json("runs"))[0].status).toBe("paused");
  const [{ run }] = await repo.json("runs");
  appendFileSync(repo.path(`.git/baton/runs/${run}/log.jsonl`), '{"type":"returned","key":"b","att');
  expect([(await repo.json("resume", "last")).steps.b.output, repo.trace()]).toEqual(["partial", ["a", "b", "b"]]);
  expect(isRunning(pidIn(repo, "pid"))).toBe(false);
});

test("an interrupted `once` step asks before it runs again", async () => {
  const repo = await killedIn({ once: true });
  expect([(await repo.json("resume", "last")).waiting[0].kind, repo.trace()]).toEqual(["once", ["a", "b"]]);
  expect([(await repo.json("resume", "last")).status, repo.trace()]).toEqual(["success", ["a", "b", "b"]]);
});

test("a run that ended just before a crash is listed as ended after any command, even a refused one", async () => {
  const repo = project([step("a", "false")]);
  await repo.baton("run", "w", { env: { BATON_CRASH_AT: "after-log-write:3" } });
  expect((await repo.json("abort", "last")).error.message).toContain("has ended (failed)");
  expect((await repo.json("runs"))[0].status).toBe("failed");
});

test("of resumers that race, one acts", async () => {
  const repo = await killedIn({});
  const results = await Promise.all([1, 2, 3].map(() => repo.json("resume", "last")));
  expect(repo.trace()).toEqual(["a", "b", "b"]);
  for (const { status, error } of results) expect(status ?? error.message).toMatch(/^success$|is being run by process/);
});

test("a full disk stops the run with a clear error, and it resumes afterwards", async () => {
  const steps = Array.from({ length: 12 }, (_, index) =>
    step(`s${index}`, "seq 500", index > 0 ? { depends_on: `s${index - 1}` } : {}),
  );
  const repo = project(steps);
  // A limit on the size of files makes writes fail in mid-line, as a full disk does.
  const full = await start("bash", ["-c", `ulimit -f 16; exec node '${CLI}' run w`], { cwd: repo.dir, env: repo.env })
    .done;
  expect([full.code, full.stderr]).toEqual([
    1,
    expect.stringMatching(/error: cannot write the journal of run \S+: EFBIG.*\nFree some space.*baton resume/),
  ]);
  expect((await repo.json("resume", "last")).status).toBe("success");
  expect([new Set(repo.trace()).size, repo.trace().length <= 13]).toEqual([12, true]);
});

test("a ref that cannot be written stops the run, and loses nothing", async () => {
  const repo = project([
    step("block", "mkdir .git/refs/baton/runs/w/$BATON_RUN.lock"),
    step("after", "", { depends_on: "block" }),
  ]);
  const { error } = await repo.json("run", "w");
  expect(error.message).toMatch(/cannot write the journal.*\.lock/s);
  rmSync(repo.path(`.git/refs/baton/runs/w/${(await repo.json("runs"))[0].run}.lock`), { recursive: true });
  expect([(await repo.json("resume", "last")).status, repo.trace()]).toEqual(["success", ["block", "after"]]);
});
