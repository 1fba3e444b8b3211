import { expect, test } from "vitest";
import { fromRun, project, scriptedAgent, step } from "./support.js";

const loop = (steps, more = {}) => ({ id: "rounds", type: "loop", steps, ...more });

test("a failed gate ends the round, and the next round is told why", async () => {
  const repo = project(
    [
      loop(
        [
          { id: "fix", type: "agent", prompt: "Fix it" },
          step("tests", `${fromRun(2)} || { echo "expected 4" >&2; exit 1; }; echo all green`, { type: "gate" }),
          { id: "review", prompt: "Review" },
        ],
        { until: "APPROVED" },
      ),
    ],
    {},
    scriptedAgent(
      'case $BATON_STEP-$BATON_ITERATION in fix-*) echo "edit $BATON_ITERATION";; review-2) echo "NOT APPROVED: rename x";; *) echo "**APPROVED**";; esac',
    ),
  );
  const run = await repo.json("run", "w");
  expect(run.steps).toMatchObject({ rounds: { status: "success", iterations: 3 }, review: { iterations: 2 } });
  expect(run.steps.rounds.rounds.map(({ reason }) => reason)).toEqual([
    "the gate tests failed",
    expect.stringContaining("APPROVED was seen but not counted"),
    "APPROVED",
  ]);
  expect(repo.read(repo.out("brief-fix-2"))).toContain("expected 4");
  expect(repo.read(repo.out("brief-fix-3"))).toContain("rename x");
  expect(repo.read(repo.out("brief-review-2"))).toMatch(/edit 2[\s\S]*APPROVED|APPROVED[\s\S]*edit 2/);
  expect((await repo.json("logs", "last", "fix")).logs.map(({ round, output }) => [round, output])).toEqual([
    [1, "edit 1"],
    [2, "edit 2"],
    [3, "edit 3"],
  ]);
});

const NEVER = [
  loop([step("check", "echo still broken; exit 1", { type: "gate" })], { max_iterations: 2 }),
  step("after", "", { depends_on: "rounds" }),
];

test.each([
  ["resume", "escalated", 3, 3],
  ["reset-iteration", "escalated", 2, 4],
  ["force-pass", "success", 2, 3],
  ["abort", "aborted", 2, 2],
])("a loop at its cap escalates, and %s does what it says", async (recovery, status, iterations, steps) => {
  const repo = project(NEVER);
  const first = await repo.json("run", "w");
  expect(first).toMatchObject({ code: 3, status: "escalated", waiting: [{ step: "rounds", kind: "escalation" }] });
  expect(first.waiting[0].prompt).toMatch(/round 2: the gate check failed[\s\S]*Still open:\nstill broken/);
  const run = await repo.json(recovery, "last");
  expect([run.status, run.steps.rounds.iterations, repo.trace().length]).toEqual([status, iterations, steps]);
});

test.each([
  ["the workspace stays the same", "", 2],
  ["the workspace changes", "echo {{iteration}} > work.txt", 4],
  ["the failure changes", "echo {{iteration}} > $OUT/said", 4],
])("stall_after, when %s", async (_, command, iterations) => {
  const check = step("check", "cat $OUT/said; echo took 0.$RANDOM's'; exit 1", { type: "gate" });
  const repo = project([loop([step("work", command), check], { max_iterations: 4, stall_after: 2 })]);
  repo.write({ [repo.out("said")]: "" });
  expect((await repo.json("run", "w")).steps.rounds.iterations).toBe(iterations);
});

test("loops nest in loops and parallels, and a gate inside a parallel ends its own round", async () => {
  const inner = loop(
    [{ id: "both", type: "parallel", steps: [step("lint", fromRun(2), { type: "gate" })] }, step("tail")],
    { id: "inner" },
  );
  const repo = project([
    { id: "all", type: "parallel", steps: [loop([inner, step("outer", fromRun(2, "outer"), { type: "gate" })])] },
  ]);
  expect((await repo.json("run", "w")).status).toBe("success");
  expect(repo.trace()).toEqual(["lint", "lint", "tail", "outer", "lint", "tail", "outer"]);
});

test.each([
  [
    "lists a blocker",
    '[{"issue_id": "A", "page_or_module": "x", "severity": "blocker", "blocker": true, "suggested_fix": "y"}]',
  ],
  ["fails", { fail: true }],
])("a round does not pass while a reviewer %s", async (_, first) => {
  const review = { id: "review", prompt: "Review", output: { schema: "review" }, on_fail: "skip" };
  const stubs = JSON.stringify({ review: [first, "[]"], lead: "DONE" });
  const repo = project(
    [loop([review, { id: "lead", prompt: "Decide" }], { until: "DONE" })],
    {},
    { "stubs.json": stubs },
  );
  expect((await repo.json("run", "w", "--stubs", "stubs.json")).steps.rounds).toMatchObject({
    status: "success",
    iterations: 2,
  });
});

test("on_max_iterations: abort fails the run", async () => {
  const repo = project([
    loop([step("say", "echo no")], { until: "YES", max_iterations: 2, on_max_iterations: "abort" }),
  ]);
  expect(await repo.json("run", "w")).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("did not pass in 2 rounds"),
  });
});

test("on_output_missing escalates at once; resume asks again and force-pass goes on", async () => {
  const check = step("check", "echo not yet", {
    pass_if_output_contains: "READY",
    on_output_missing: "escalate",
    retry: { max_attempts: 3 },
  });
  const repo = project([check, step("after", "echo {{check.output}}", { depends_on: "check" })]);
  expect((await repo.json("run", "w")).status).toBe("escalated");
  expect((await repo.json("resume", "last")).status).toBe("escalated");
  expect((await repo.json("force-pass", "last")).steps.after.output).toBe("not yet");
  expect(repo.trace()).toEqual(["check", "check", "after"]);
});

test("{{run_log}} tells of rounds and attempts", async () => {
  const repo = project([
    loop([step("check", fromRun(2), { type: "gate" })]),
    { id: "retro", depends_on: "rounds", command: "echo {{run_log}}" },
  ]);
  expect((await repo.json("run", "w")).steps.retro.output).toMatch(
    /round 1: did not pass \(the gate check failed\)[\s\S]*round 2: passed/,
  );
});

test("a fan-out's items read each round's own earlier fan-out", async () => {
  const steps = [
    { id: "scan", for_each: [1, 2], command: "expr {{item}} + {{iteration}}" },
    step("mend", "echo {{iteration}}:{{item}} >> $OUT/mended", {
      for_each: [2, 3, 4],
      when: "scan.output contains item",
    }),
    { id: "enough", type: "gate", command: "test {{iteration}} = 2" },
  ];
  const repo = project([{ id: "rounds", type: "loop", steps }]);
  expect((await repo.json("run", "w")).status).toBe("success");
  expect(repo.trace("mended").sort()).toEqual(["1:2", "1:3", "2:3", "2:4"]);
});
