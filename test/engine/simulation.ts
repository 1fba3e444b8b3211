// Random workflows, and a run of one in memory with random results, crashes and decisions.

import { apply, fold } from "../../src/engine/fold.js";
import { changedPaths, reopening } from "../../src/engine/reopen.js";
import { factsFor } from "../../src/engine/requests.js";
import { Scheduler } from "../../src/engine/scheduler.js";
import { isCurrent, openWaits } from "../../src/engine/state.js";
import { loadWorkflow } from "../../src/workflow/language/load.js";
import { walk } from "../../src/workflow/language/tree.js";

export function randomness(seed) {
  let state = seed * 2654435761 + 1;
  const next = () => {
    state = (Math.imul(state ^ (state >>> 15), 2246822507) + 374761393) >>> 0;
    return state / 2 ** 32;
  };
  next();
  return {
    chance: (odds) => next() < odds,
    below: (n) => Math.floor(next() * n),
    pick: (list) => list[Math.floor(next() * list.length)],
  };
}

export function randomWorkflow({ chance, below, pick }) {
  let count = 0;
  const files = {};
  const holdsApproval = (step) =>
    step.type === "approve" || JSON.stringify(step).includes("approve") || files[step.uses]?.includes("approve");
  function file(name, depth) {
    const fallback = [];
    return JSON.stringify({ name, description: "x", steps: steps(depth, fallback), error_handling: { fallback } });
  }
  function steps(depth, fallback, outside = []) {
    const made = [];
    for (let left = 1 + below(depth === 0 ? 6 : 3); left > 0; left--) {
      const id = `s${++count}`;
      const type = pick([
        "terminal",
        "terminal",
        "llm",
        "gate",
        "approve",
        "user_input",
        ...(depth < 2 ? ["parallel", "loop", "workflow"] : []),
      ]);
      const earlier = made.map((step) => step.id).filter((name) => !name.endsWith("-alt"));
      const step = {
        id,
        type,
        depends_on: [...earlier.filter(() => chance(0.5)), ...outside.filter(() => chance(0.1))],
      };
      if (type === "terminal" || type === "gate") step.command = "true";
      if (type === "llm") step.prompt = "x";
      if (type === "parallel" || type === "loop") step.steps = steps(depth + 1, fallback, [...outside, ...earlier]);
      if (type === "loop")
        Object.assign(
          step,
          { max_iterations: 1 + below(3), on_max_iterations: pick(["escalate", "escalate", "abort"]) },
          chance(0.4) && { until: "DONE" },
        );
      if (type === "workflow") {
        step.uses = `${id}.yaml`;
        files[step.uses] = file(id, depth + 1);
      }
      if (chance(0.3))
        step.run_if = pick(["not_failed", "any_success", "always", ...(step.depends_on.length > 0 ? ["failure"] : [])]);
      if (chance(0.15)) step.when = pick(["1 == 1", "1 == 2"]);
      if (type !== "approve" && type !== "user_input") {
        const guarded = holdsApproval(step) || JSON.stringify(step).includes("uses");
        if (chance(0.4))
          step.on_fail = pick(
            type === "gate" ? ["abort", "retry", "notify"] : guarded ? ["abort", "pause"] : ["abort", "skip", "pause"],
          );
        if (chance(0.2)) step.retry = { max_attempts: 2, delay: 0 };
        if (chance(0.15)) step.for_each = ["a", "b", "c"].slice(below(3));
        if (chance(0.3)) step.once = true;
        if (!guarded && chance(0.1)) {
          made.push({ id: `${id}-alt`, command: "true" });
          fallback.push({ step_id: `${id}-alt`, when: `${id} failed` });
        }
        if (type === "terminal") {
          if (chance(0.1)) step.fallbacks = [{ command: "true" }];
          if (chance(0.1)) step.degrade = "less";
          if (chance(0.1)) step.parallel = false;
        }
      }
      made.push(step);
    }
    return made;
  }
  files["w.yaml"] = file("w", 0);
  return { ...loadWorkflow("w.yaml", (path) => files[path]), files };
}

/** A copy of the workflow in which one command or prompt, if there is any, has changed. */
function edited(workflow, { pick }) {
  const copy = structuredClone(workflow);
  const chosen = pick([...walk(copy.steps)].filter(({ step }) => step.action.command || step.action.type === "llm"));
  if (chosen) chosen.step.timeout++;
  return copy;
}

const PERSON = { name: "someone", via: "test" };

/** `onStart(instance)` is called before any step acts, waits or opens, and for those still under way after an edit. */
export function simulate(first, random, onStart, onSendBack = () => () => {}) {
  const { chance, below, pick } = random;
  let workflow = first;
  const budget = { tokens: chance(0.2) ? 3 : 1e9, seconds: 1e12, apiCalls: chance(0.2) ? 2 : 1e9 };
  const start = { run: "r", pin: "", inputs: {}, budget, origin: {}, base: {}, at: 0 };
  let state = fold(start, workflow, []);
  const events = [];
  // Time leaps with each look at it, so no backoff is ever waited for.
  let clock = 0;
  const now = () => (clock += 1e6);
  const world = { now, read: String, diff: () => "", inputDefaults: {}, alternativeSkills: () => [] };
  const write = (fact) => {
    const isStart =
      fact.type === "attempted" || (fact.type === "asked" && (fact.kind === "approve" || fact.kind === "user_input"));
    // A fork asks again for an approval that has ended.
    if (isStart && !state.instances.get(fact.key).end) onStart(state.instances.get(fact.key), state);
    events.push(JSON.parse(JSON.stringify({ ...fact, event: `e${events.length}`, at: now() })));
    return apply(state, events.at(-1));
  };
  let scheduler = new Scheduler({ state, world }, write);
  /** `onSendBack(state, steps)` is called before a redo or a revision, and what it gives is called afterwards. */
  const decide = (request) => {
    const facts = factsFor(state, request, now());
    const keys =
      request.choice === "redo" ? [request.step] : facts.flatMap(({ type, key }) => (type === "directed" ? key : []));
    const sendsBack = request.choice === "redo" || request.choice === "revise";
    const check =
      sendsBack &&
      onSendBack(
        state,
        keys.map((key) => state.instances.get(key)),
        request.choice,
      );
    for (const fact of facts) scheduler.record(fact);
    if (check) check();
  };
  const redo = () => {
    const target = pick([...state.instances.values()].filter(({ end, body }) => end && isCurrent(body)));
    if (!target) return;
    if (state.end?.status === "aborted" || chance(0.4))
      scheduler.record({
        type: "forked",
        run: `r${events.length}`,
        from: state.start.run,
        step: target.key,
        by: PERSON,
      });
    decide({ choice: "redo", by: PERSON, step: target.key });
  };
  const jobs = 1 + below(4);
  let running = [];
  let executor = "x0";
  for (let decisions = 0; events.length < 50_000; ) {
    scheduler.settle();
    // As after an interruption, steps may be ready to start.
    if (decisions < 25 && running.length === 0 && chance(0.05)) {
      decisions++;
      redo();
      scheduler.settle();
    }
    const acts = state.end ? [] : scheduler.admit({ jobs, owns: () => true, running });
    for (const { instance, via } of acts) {
      scheduler.record({ type: "attempted", key: instance.key, attempt: instance.attempts.length + 1, via, executor });
      running.push(instance);
    }
    if (acts.length > 0) continue;
    const waits = openWaits(state);
    if (running.length > 0 && (state.end || chance(0.03))) {
      scheduler.record({ type: "left", executor, lost: true });
      executor = `x${events.length}`;
      running = [];
    } else if (running.length > 0 && (waits.length === 0 || chance(0.8))) {
      const [{ key, attempts }] = running.splice(below(running.length), 1);
      scheduler.record({ type: "spent", key, usage: { tokens: 1, apiCalls: 1, cost: null } });
      const error = chance(0.2) ? { message: "broke", retryable: chance(0.8) } : undefined;
      scheduler.record({
        type: "returned",
        key,
        attempt: attempts.length,
        result: { output: pick(["DONE", "not yet"]), error },
      });
    } else if (decisions < 25 && state.end?.status !== "aborted" && chance(0.15)) {
      // As with a host agent, steps may be under way.
      decisions++;
      const before = workflow;
      workflow = edited(before, random);
      const plan = reopening(fold(start, workflow, events), { changed: changedPaths(before, workflow) });
      scheduler.record({ type: "reopened", by: PERSON, ...plan, adopt: { pin: "", inputs: {} } });
      state = fold(start, workflow, events);
      scheduler = new Scheduler({ state, world }, write);
      running = [...state.acting.keys()].map((key) => state.instances.get(key));
      for (const instance of running) onStart(instance, state);
    } else if (decisions < 25 && running.length === 0 && chance(0.2)) {
      decisions++;
      redo();
    } else if (decisions < 25 && (waits.length > 0 || state.end?.status === "failed")) {
      decisions++;
      const wait = pick(waits)?.wait;
      const choice = wait
        ? pick(
            wait.choices.filter(
              (option) => (option !== "reject" || chance(0.1)) && (option !== "revise" || running.length === 0),
            ),
          )
        : "resume";
      const request = {
        choice,
        by: PERSON,
        step: wait?.id,
        text: "DONE",
        budget: wait?.kind === "budget" ? { tokens: state.budget.tokens * 3, apiCalls: state.budget.apiCalls * 3 } : {},
      };
      decide(request);
    } else if (running.length === 0) break;
  }
  return { state, events, replayed: () => fold(start, workflow, events) };
}
