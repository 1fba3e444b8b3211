// What the engine does after a failure, a vendor's limit or a jump of the clock, on a clock that the test moves.
import { describe, expect, test } from "vitest";
import { incompleteSums } from "../../src/engine/budget.js";
import { apply, fold } from "../../src/engine/fold.js";
import { nextReset, quotaReleases } from "../../src/engine/quota.js";
import { factsFor } from "../../src/engine/requests.js";
import { Scheduler } from "../../src/engine/scheduler.js";
import { openWaits, secondsOf } from "../../src/engine/state.js";
import { loadWorkflow } from "../../src/workflow/language/load.js";

const BROKE = { message: "broke", retryable: true };
const HOUR = 3_600_000;

function engine(steps, budget = {}) {
  const { workflow, diagnostics } = loadWorkflow("w.yaml", () => JSON.stringify({ name: "w", steps }));
  expect(diagnostics).toEqual([]);
  const limits = { tokens: 1e9, seconds: 1e9, apiCalls: 1e9, ...budget };
  const state = fold({ run: "r", inputs: {}, budget: limits, origin: {}, base: {}, at: 0 }, workflow, []);
  const world = { now: () => run.now, read: String, inputDefaults: {}, alternativeSkills: () => [] };
  const scheduler = new Scheduler({ state, world }, (fact) => apply(state, { ...fact, at: run.now }));
  const run = {
    now: 0,
    state,
    record(...facts) {
      for (const fact of facts) scheduler.record(fact);
      scheduler.settle();
    },
    ready: () => scheduler.admit({ jobs: 9, owns: () => true, running: [] }),
    waits: () => openWaits(state).map(({ wait }) => wait),
    resume: () => run.record(...factsFor(state, { choice: "resume", by: { name: "someone" } }, run.now)),
    /** Waits out any backoff, and starts the next attempt. Gives the call that ends it. */
    start() {
      const [{ instance, via, notBefore = 0 }] = scheduler.startable();
      run.now = Math.max(run.now, notBefore);
      expect(run.ready().map((act) => act.instance)).toContain(instance);
      const [{ key }, attempt] = [instance, instance.attempts.length + 1];
      run.record({ type: "attempted", key, attempt, via, executor: "x" });
      return (result = {}, ...usages) =>
        run.record(...usages.map((usage) => ({ type: "spent", key, usage })), {
          type: "returned",
          key,
          attempt,
          result,
        });
    },
    startTimes: (key) => state.instances.get(key).attempts.map(({ startedAt }) => startedAt / 1000),
  };
  run.record();
  return run;
}

test.each([
  [undefined, [0, 10, 30, 70]],
  [1, [0, 10, 20, 30]],
  [3.5, [0, 10, 45, 167.5]],
  [100, [0, 10, 610, 1210]],
])("a backoff of %s spaces the retries", (backoff, times) => {
  const run = engine([{ id: "a", command: "x", retry: { max_attempts: 4, delay: 10, backoff } }]);
  while (!run.state.end) run.start()({ error: BROKE });
  expect(run.startTimes("a")).toEqual(times);
});

describe("a rate limit", () => {
  test("is waited out for as long as the server asks, five times without using up a try", () => {
    const run = engine([{ id: "a", prompt: "x", type: "llm", retry: { max_attempts: 2 } }]);
    while (!run.state.end) run.start()({ error: { ...BROKE, retryAfter: 8 } });
    expect(run.startTimes("a")).toEqual([0, 8, 16, 24, 32, 40, 48]);
  });

  test("parks the run if it is a long one", () => {
    const run = engine([{ id: "a", prompt: "x", type: "llm" }]);
    run.start()({ error: { ...BROKE, retryAfter: 7200 } });
    expect(run.waits()).toMatchObject([{ kind: "quota", deadline: 2 * HOUR }]);
  });
});

test("a spent quota skips the retries, tries the fallbacks, then parks until the reset", () => {
  const more = { retry: { max_attempts: 3 }, fallbacks: [{ model: "other" }], degrade: "less", on_fail: "skip" };
  const run = engine([{ id: "a", type: "llm", prompt: "x", ...more }]);
  const spend = (...resets) => {
    for (const resetsAt of resets) run.start()({ error: { ...BROKE, quota: { resetsAt } } });
    expect(run.waits()).toMatchObject([{ kind: "quota", prompt: "broke" }]);
    return run.waits()[0].deadline - run.now;
  };
  expect(spend(5 * HOUR, 3 * HOUR)).toBe(3 * HOUR);
  expect(quotaReleases(run.state, 3 * HOUR - 1)).toEqual([]);
  run.now = 3 * HOUR;
  run.record();
  expect([run.ready(), nextReset(run.state)]).toEqual([[], run.now]);
  run.record(...quotaReleases(run.state, run.now));
  expect(spend(undefined, undefined)).toBe(HOUR);
  run.resume();
  expect(spend(1, 1)).toBe(60_000);
  run.resume();
  run.start()({ output: "whole" });
  expect(run.state.end.status).toBe("success");
  const links = run.state.instances.get("a").attempts.map(({ via }) => via.kind);
  expect(links.join()).toBe(`${"primary,fallback,".repeat(3)}primary`);
});

describe("a once step", () => {
  const pay = { id: "pay", command: "x", once: true, retry: { max_attempts: 2 }, fallbacks: [{ command: "y" }] };

  test.each([
    ["timed out", { error: { ...BROKE, cause: "timeout" } }],
    ["was killed", { error: BROKE, exitCode: 137 }],
    ["failed only a check", { error: BROKE, exitCode: 0 }],
  ])("that %s asks before each retry, fallback and resume", (_, result) => {
    const run = engine([pay]);
    for (const next of ["primary", "fallback"]) {
      run.start()(result);
      expect([run.ready(), run.waits()]).toMatchObject([[], [{ kind: "once" }]]);
      run.resume();
      run.now += HOUR;
      expect(run.ready()).toMatchObject([{ via: { kind: next } }]);
    }
    run.start()(result);
    expect(run.state.end.status).toBe("failed");
    run.resume();
    expect(run.waits()).toMatchObject([{ kind: "once" }]);
  });

  test("that reports its own failure is retried as asked", () => {
    const run = engine([pay]);
    while (!run.state.end) run.start()({ error: BROKE, exitCode: 1 });
    expect([run.startTimes("pay").length, run.state.waits]).toEqual([3, []]);
  });
});

test("commands that roll back or clean up run on a spent budget, and a model waits for more", () => {
  const after = { depends_on: ["deploy"] };
  const run = engine(
    [
      { id: "deploy", command: "x" },
      { id: "explain", ...after, run_if: "failure", type: "llm", prompt: "x" },
      { id: "undo", ...after, run_if: "failure", type: "parallel", steps: [{ id: "db", command: "x" }] },
      { id: "tidy", ...after, run_if: "always", command: "x" },
    ],
    { seconds: 10 },
  );
  const end = run.start();
  run.now += 11_000;
  end({ error: BROKE });
  expect(
    run
      .ready()
      .map(({ instance }) => instance.step.id)
      .sort(),
  ).toEqual(["db", "tidy"]);
  run.start()();
  run.start()();
  expect(run.waits()).toMatchObject([{ key: "explain", kind: "budget" }]);
});

test.each([HOUR, -HOUR])("a jump of the clock by %d ms counts in no duration, budget or backoff", (by) => {
  const run = engine([{ id: "a", command: "x", retry: { max_attempts: 2, delay: 5 } }], { seconds: 60 });
  const jump = () => {
    run.now += by;
    run.record({ type: "jumped", by });
  };
  run.now = 10 * HOUR;
  let end = run.start();
  jump();
  run.now += 2000;
  end({ error: BROKE });
  jump();
  const before = run.now;
  end = run.start();
  expect(run.now - before).toBe(5000);
  run.now += 1000;
  end();
  expect([run.state.seconds, secondsOf(run.state.instances.get("a"))]).toEqual([3, 3]);
});

test("a sum is incomplete when an attempt's part of it is unknown", () => {
  const known = { tokens: 5, apiCalls: 1, cost: 0.1 };
  const after = (result, ...usages) => {
    const run = engine(["a", "b"].map((id) => ({ id, type: "llm", prompt: "x" })));
    run.start()({}, known);
    run.start()(result, ...usages);
    return incompleteSums(run.state);
  };
  expect(after({}, { ...known, cost: null }, { tokens: 0, apiCalls: 0, cost: 0.1 })).toEqual([]);
  expect(after({ error: BROKE }, { tokens: 0, apiCalls: 1, cost: null })).toEqual([]);
  expect(after({}, { ...known, cost: null })).toEqual(["cost"]);
  expect(after({}, { ...known, tokens: null, cost: null })).toEqual(["tokens", "cost"]);
  expect(after({ error: { ...BROKE, cause: "interrupted" } })).toEqual(["tokens", "cost"]);
});
