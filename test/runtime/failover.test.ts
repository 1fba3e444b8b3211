import { expect, test } from "vitest";
import { fromRun, project, scriptedAgent, statuses, step, workflowText } from "./support.js";

const skill = (name) => ({
  [`.agents/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: x\n---\nUse SKILL-${name}.`,
});

test("the chain goes retries, a model switch, fallbacks, other skills, the stand-in, then degrade", async () => {
  const agent =
    'echo "$BATON_MODEL $(grep -o "SKILL-[a-z]*" <<< "$brief")" >> $OUT/trace; test "$BATON_MODEL" != slow || read < $OUT/latch; exit 1';
  const ask = {
    id: "ask",
    skill: "first",
    model: "slow",
    timeout: 1,
    retry: { max_attempts: 3, delay: 0, on_timeout: "model: quick" },
    fallbacks: [{ command: "echo fallback >> $OUT/trace; exit 1" }],
    degrade: "nothing to report",
  };
  const repo = project(
    [ask, step("spare", "exit 1"), step("after", "echo {{ask.output}}", { depends_on: "ask" })],
    { error_handling: { fallback: [{ step_id: "spare", when: "ask failed" }] } },
    {
      ...scriptedAgent(agent, { models: { quick: "small-1" }, tool_fallbacks: { first: ["absent", "second"] } }),
      ...skill("first"),
      ...skill("second"),
    },
  );
  repo.latch();
  const run = await repo.json("run", "w");
  expect(repo.trace()).toEqual([
    "slow SKILL-first",
    "small-1 SKILL-first",
    "small-1 SKILL-first",
    "fallback",
    "slow SKILL-second",
    "spare",
    "after",
  ]);
  expect(run.steps).toMatchObject({
    ask: { status: "success", degraded: "degraded: fixed value" },
    after: { output: "nothing to report" },
  });
  expect((await repo.baton("status", "last")).stdout).toContain("degraded: fixed value");
});

test("a retry waits twice as long as the one before", async () => {
  const repo = project([step("flaky", fromRun(3), { retry: { max_attempts: 3, delay: 0.1 } })]);
  expect((await repo.json("run", "w")).steps.flaky).toMatchObject({ status: "success", attempts: 3 });
  const [first, second, third] = (await repo.json("logs", "last")).logs.map(({ started }) => Date.parse(started));
  expect([second - first >= 100, third - second >= 200]).toEqual([true, true]);
});

test("a stand-in runs only for its step, and its output is that step's", async () => {
  const repo = project(
    [
      step("main", "test {{ok}} = yes; echo from main"),
      step("spare", "echo spare after {{main.exit_code}}", { depends_on: "main" }),
      step("after", "echo {{main.output}}", { depends_on: "main" }),
    ],
    { inputs: [{ name: "ok" }], error_handling: { fallback: [{ step_id: "spare", when: "main failed" }] } },
  );
  expect((await repo.json("run", "w", "-i", "ok=yes")).steps).toMatchObject({
    spare: { status: "skipped" },
    after: { output: "from main" },
  });
  expect((await repo.json("run", "w", "-i", "ok=no")).steps).toMatchObject({
    main: { via: "stand-in spare" },
    after: { output: "spare after 1" },
  });
});

test("degrade: cache gives the last good output for the same inputs, and never a rehearsal's", async () => {
  const repo = project(
    [step("fetch", "test ! -e $OUT/down; echo weather in {{city}}", { degrade: "cache" })],
    { inputs: [{ name: "city" }] },
    { "stubs.yaml": "fetch: made up" },
  );
  await repo.json("run", "w", "-i", "city=Oslo");
  await repo.json("run", "w", "-i", "city=Oslo", "--stubs", "stubs.yaml");
  repo.write({ [repo.out("down")]: "" });
  expect((await repo.json("run", "w", "-i", "city=Oslo")).steps.fetch).toMatchObject({
    output: "weather in Oslo",
    degraded: "degraded: cached output",
  });
  expect(await repo.json("run", "w", "-i", "city=Lima")).toMatchObject({
    status: "failed",
    reason: "fetch failed: exit code 1",
  });
});

test("on a failure running steps finish, only rollbacks and clean-ups start, and resume goes on from there", async () => {
  const repo = project([
    step("setup"),
    step("slow", "test -e $OUT/mended || read < $OUT/latch"),
    step("later", "", { depends_on: "slow" }),
    step("deploy", "test -e $OUT/mended", { depends_on: "setup" }),
    step("check", "", { depends_on: "deploy" }),
    step("rollback", "echo > $OUT/latch", { depends_on: "check", run_if: "failure" }),
    step("tidy", "", { depends_on: ["later", "check"], run_if: "always" }),
  ]);
  repo.latch();
  const run = await repo.json("run", "w");
  expect(statuses(run)).toEqual({
    setup: "success",
    slow: "success",
    later: "skipped",
    deploy: "failed",
    check: "skipped",
    rollback: "success",
    tidy: "success",
  });
  repo.write({ [repo.out("mended")]: "", [repo.out("trace")]: "" });
  expect((await repo.json("resume", "last")).status).toBe("success");
  expect(repo.trace().sort()).toEqual(["check", "deploy", "later", "tidy"]);
});

test("resume goes on inside a loop's round and a for_each, keeping what finished", async () => {
  const each = {
    id: "each",
    for_each: ["a", "b", "c"],
    max_parallel: 1,
    command: "echo {{item}} >> $OUT/trace; test {{item}} != b || test -e $OUT/mended",
  };
  const repo = project([{ id: "rounds", type: "loop", steps: [step("first"), each] }]);
  expect((await repo.json("run", "w")).status).toBe("failed");
  repo.write({ [repo.out("mended")]: "" });
  expect([(await repo.json("resume", "last")).status, repo.trace()]).toEqual([
    "success",
    ["first", "a", "b", "b", "c"],
  ]);
});

test("a paused failure may be retried or skipped, and other steps go on meanwhile", async () => {
  const repo = project([step("flaky", "exit 1"), step("other"), step("after", "", { depends_on: "flaky" })], {
    error_handling: { on_step_fail: "pause" },
  });
  expect(await repo.json("run", "w")).toMatchObject({
    code: 3,
    waiting: [{ step: "flaky", kind: "failure" }],
    steps: { other: { status: "success" } },
  });
  expect((await repo.json("resume", "last")).steps.flaky).toMatchObject({ status: "paused", attempts: 2 });
  expect(statuses(await repo.json("resume", "last", "--skip"))).toEqual({
    flaky: "skipped",
    other: "success",
    after: "success",
  });
});

test.each([
  [{}, "failed", 1],
  [{ on_fail: "retry", retry: { delay: 0 } }, "failed", 3],
  [{ on_fail: "notify" }, "paused", 1],
])("a gate outside a loop with %j, under a default of skip", async (policy, status, attempts) => {
  const repo = project([step("check", "exit 1", { type: "gate", ...policy })], {
    error_handling: { on_step_fail: "skip" },
  });
  expect(await repo.json("run", "w")).toMatchObject({ status, steps: { check: { attempts } } });
});

test("results are checked: artifacts, files and JSON", async () => {
  const repo = project(
    [
      { id: "artifact", command: "true", artifacts: ["report.md"] },
      { id: "file", command: "true", output: { type: "file", path: "~/x.png" } },
      { id: "json", command: "echo not json", output: { type: "json" } },
      {
        id: "schema",
        command: `echo '{"n": "x"}'`,
        output: { schema: { type: "object", properties: { n: { type: "number" } } } },
      },
      { id: "good", command: `echo '{"a": [{"b": 7}]}'`, output: { type: "json" } },
      { id: "reader", depends_on: "good", command: "echo {{good.output.a.0.b}}" },
    ],
    { error_handling: { on_step_fail: "skip" } },
  );
  expect((await repo.json("run", "w")).steps).toMatchObject({
    artifact: { error: "did not make report.md" },
    file: { error: `did not make ${repo.env.HOME}/x.png` },
    json: { error: "its output is not JSON" },
    schema: { error: expect.stringContaining("must be number") },
    reader: { output: "7" },
  });
});

test("a container's timeout stops the steps inside, and its retry runs them all again", async () => {
  const both = {
    id: "both",
    type: "parallel",
    timeout: 1,
    retry: { max_attempts: 2, delay: 0 },
    steps: [step("stuck", `${fromRun(2)} || read < $OUT/latch`), step("fine")],
  };
  const repo = project([both]);
  repo.latch();
  expect([(await repo.json("run", "w")).status, repo.trace().sort()]).toEqual([
    "success",
    ["fine", "fine", "stuck", "stuck"],
  ]);
});

test("a missing skill refuses the run, unless it is allowed to run degraded", async () => {
  const repo = project([{ id: "ask", skill: "absent" }], {}, scriptedAgent("echo done"));
  expect((await repo.json("run", "w")).error.message).toContain('missing skill: "absent"');
  expect((await repo.json("run", "w", "--allow-missing-skills")).steps.ask.degraded).toBe(
    "ran without the skill absent",
  );
});

test("budgets warn at 80%, pause at 100%, carry across resumes and are raised by resume", async () => {
  const asks = ["a", "b", "c"].map((id, index) => ({ id, prompt: "Hi", depends_on: ["a", "b"].slice(0, index) }));
  const stubs = "a: {output: x, tokens: 85}\nb: {output: x, tokens: 20}\nc: {output: x, tokens: 5}";
  const repo = project(asks, { resources: { max_tokens: 100 } }, { "stubs.yaml": stubs });
  const run = await repo.json("run", "w", "--stubs", "stubs.yaml");
  expect(run).toMatchObject({ code: 3, waiting: [{ step: "c", kind: "budget" }], usage: { tokens: 105 } });
  expect(run.stderr).toMatch(/over 80% of the budget is used: 85 of 100 tokens/);
  expect((await repo.baton("resume", "last")).stdout).toContain("--max-tokens 210");
  expect(await repo.json("resume", "last", "--max-tokens", "200")).toMatchObject({
    status: "success",
    usage: { tokens: 110, api_calls: 3 },
  });
});

test("failed calls count against the budget, and a command finishes past the time budget", async () => {
  const calls = project(
    [{ id: "ask", prompt: "Hi", retry: { max_attempts: 5, delay: 0 } }],
    { resources: { max_api_calls: 2 } },
    scriptedAgent("exit 1"),
  );
  expect(await calls.json("run", "w")).toMatchObject({ waiting: [{ kind: "budget" }], usage: { api_calls: 2 } });
  const time = project(
    [
      { id: "slow", command: "read < $OUT/latch", timeout: 1.1, on_fail: "skip" },
      step("after", "", { depends_on: "slow" }),
    ],
    { resources: { max_time: 1 } },
  );
  time.latch();
  expect(await time.json("run", "w")).toMatchObject({
    waiting: [{ step: "after", kind: "budget" }],
    steps: { slow: { error: "timed out after 1.1s" } },
  });
  expect((await time.json("resume", "last", "--max-time", "10m")).status).toBe("success");
});

test("resume --adopt runs changed steps and all after them again, approvals included", async () => {
  const steps = (build) => [
    step("fetch"),
    step("build", build, { depends_on: "fetch" }),
    { id: "ok", type: "approve", depends_on: "build" },
    step("ship", "test {{build.output}} = two", { depends_on: "ok" }),
  ];
  const repo = project(steps("echo one"));
  await repo.json("run", "w");
  repo.write({ "workflows/w.yaml": workflowText([...steps("echo two"), step("added")]) });
  expect((await repo.json("approve", "last", "--accept-changes")).status).toBe("failed");
  expect((await repo.json("resume", "last", "--adopt")).waiting).toMatchObject([{ step: "ok" }]);
  expect((await repo.json("approve", "last")).status).toBe("success");
  expect(repo.trace().sort()).toEqual(["added", "build", "build", "fetch", "ship", "ship"]);
});

test("--adopt keeps a loop's finished rounds, and asks before repeating a `once` step", async () => {
  const loop = (more) => ({
    id: "rounds",
    type: "loop",
    steps: [step("work"), ...more, step("check", fromRun(2), { type: "gate" })],
  });
  const rest = [
    step("mail", "", { depends_on: "rounds", once: true }),
    { id: "ok", type: "approve", depends_on: "mail" },
  ];
  const repo = project([loop([]), ...rest]);
  await repo.json("run", "w");
  repo.write({ "workflows/w.yaml": workflowText([loop([step("lint")]), ...rest]), [repo.out("trace")]: "" });
  expect((await repo.json("resume", "last", "--adopt")).waiting).toMatchObject([{ step: "mail", kind: "once" }]);
  expect((await repo.json("resume", "last", "--skip")).waiting).toMatchObject([{ step: "ok" }]);
  expect(repo.trace()).toEqual(["lint", "check"]);
});
