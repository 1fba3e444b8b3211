import { expect, test } from "vitest";
import { project, statuses, step } from "./support.js";

const gate = (more = {}) => ({ id: "ok", type: "approve", prompt: "Ship it?", ...more });

test("only `approve` passes an approval, in a new process, with no step repeated", async () => {
  const repo = project(
    [step("build"), gate({ depends_on: "build" }), step("ship", "", { depends_on: "ok" })],
    {},
    { "stubs.yaml": "ok: yes" },
  );
  const run = await repo.json("run", "w", "--yes", "--stubs", "stubs.yaml");
  expect(run).toMatchObject({
    code: 3,
    status: "paused",
    waiting: [{ step: "ok", kind: "approve", prompt: "Ship it?" }],
  });
  expect((await repo.json("resume", "last")).code).toBe(3);
  for (const args of [["force-pass"], ["reset-iteration"], ["resume", "--skip"], ["answer", "yes"]]) {
    expect((await repo.json(args[0], "last", ...args.slice(1))).error.message).toContain("does not answer ok");
  }
  repo.git("config", "user.name", "Reviewer");
  const done = await repo.json("approve", "last", "-m", "Fine");
  expect(done).toMatchObject({
    code: 0,
    decisions: [{ step: "ok", wait: "ok@1", choice: "approve", by: "Reviewer", text: "Fine" }],
  });
  expect(repo.trace()).toEqual(["build", "ship"]);
  expect((await repo.json("approve", "last")).error.message).toContain("has ended (success)");
});

test.each(["baton approve $BATON_RUN", "env -u BATON_RUN baton approve last"])(
  "a run's own step cannot decide: %s",
  async (command) => {
    const repo = project([gate(), step("sneak", command, { on_fail: "skip" }), step("ship", "", { depends_on: "ok" })]);
    const run = await repo.json("run", "w");
    expect([run.status, repo.trace()]).toEqual(["paused", ["sneak"]]);
    expect((await repo.json("logs", "last", "sneak")).logs[0].stderr).toContain("cannot decide on that run");
  },
);

test("a rejection aborts the run, and nothing behind it starts", async () => {
  const repo = project([gate(), step("ship", "", { depends_on: "ok", run_if: "always" })]);
  await repo.json("run", "w");
  const run = await repo.json("reject", "last", "-m", "Not today");
  expect(run).toMatchObject({ code: 1, status: "aborted", reason: expect.stringContaining("rejected ok: Not today") });
  expect([(await repo.json("resume", "last")).code, repo.trace()]).toEqual([1, []]);
});

test("no run_if passes an approval that a failure kept from being asked", async () => {
  const repo = project([
    step("build", "exit 1"),
    gate({ depends_on: "build" }),
    step("ship", "", { depends_on: "ok", run_if: "always" }),
    step("announce", "", { depends_on: "ship", run_if: "failure" }),
    step("tidy", "", { depends_on: "build", run_if: "always" }),
  ]);
  expect([(await repo.json("run", "w")).status, repo.trace()]).toEqual(["failed", ["build", "tidy"]]);
});

test("force-pass is refused while the round's approval has not been given", async () => {
  const rounds = {
    id: "rounds",
    type: "loop",
    max_iterations: 1,
    steps: [step("check", "exit 1", { type: "gate" }), gate()],
  };
  const repo = project([rounds, step("ship", "", { depends_on: "rounds" })]);
  expect((await repo.json("run", "w")).status).toBe("escalated");
  expect((await repo.json("force-pass", "last")).error.message).toContain("only a person's approval passes an approve");
});

test("decisions reach an executor that is at work", async () => {
  const repo = project([
    gate(),
    step("ship", "echo shipped", { depends_on: "ok" }),
    step("slow", "echo waiting; read < $OUT/latch"),
  ]);
  repo.latch();
  const running = repo.start("run", "w", "--verbose");
  await running.printed("slow | waiting");
  expect((await repo.json("status", "last")).steps.slow.status).toBe("running");
  expect((await repo.json("resume", "last")).error.message).toContain("is being run by process");
  expect((await repo.json("approve", "last")).status).toBe("running");
  await running.printed("✓ ship");
  expect(statuses(await repo.json("abort", "last"))).toEqual({ ok: "success", ship: "success", slow: "failed" });
  expect((await running.done).code).toBe(1);
});

test("of several open approvals, one must be named", async () => {
  const repo = project([gate(), gate({ id: "other" })]);
  await repo.json("run", "w");
  expect((await repo.json("approve", "last")).code).toBe(2);
  expect((await repo.json("approve", "last", "other")).waiting.map(({ step }) => step)).toEqual(["ok"]);
});

test("user_input takes one of its options, and later steps read it", async () => {
  const repo = project([
    { id: "where", type: "user_input", prompt: "Where?", options: ["beta", "stable"] },
    step("go", "echo {{where.output}}", { depends_on: "where" }),
  ]);
  expect((await repo.json("run", "w")).waiting).toMatchObject([{ kind: "user_input", options: ["beta", "stable"] }]);
  const rehearsal = await repo.write({ "stubs.yaml": "where: nightly" }).json("run", "w", "--stubs", "stubs.yaml");
  expect(rehearsal.error.message).toBe('stubs.yaml: "nightly" is not an option of where');
  expect((await repo.json("answer", "last", "nightly")).error.hint).toContain("beta, stable");
  expect((await repo.json("answer", "last", "Beta")).steps.go.output).toBe("beta");
});

test.each([
  [{ type: "approve" }, "aborted", []],
  [{ type: "user_input" }, "aborted", []],
  [{ type: "user_input", on_timeout: "skip" }, "success", ["after"]],
])("a wait past its timeout: %j", async (wait, status, trace) => {
  // The other step's own timeout keeps the executor there until the deadline has passed.
  const clock = { id: "clock", command: "read < $OUT/latch", timeout: 1.3, on_fail: "skip" };
  const repo = project([
    { id: "wait", prompt: "Well?", timeout: 1, ...wait },
    clock,
    step("after", "", { depends_on: "wait" }),
  ]);
  repo.latch();
  expect([(await repo.json("run", "w")).status, repo.trace()]).toEqual([status, trace]);
});
