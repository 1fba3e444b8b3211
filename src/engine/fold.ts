// Events to state. The fold takes no decisions, and ignores a fact that is already known or no longer applies, so
// executors that say the same thing at once agree.
import type { Step, Workflow } from "../workflow/language/model.js";
import { addUsage, NO_USAGE } from "./budget.js";
import type { RunEvent, Start } from "./events.js";
import { closeWait, interrupt, type Of, recount, settle } from "./fold-common.js";
import { confirmed, forked, reopened } from "./fold-reopening.js";
import { asMember, effectiveAction, followersIn, stepsOf } from "./shape.js";
import { type Body, chainOf, type Instance, lastAttempt, type RunState, unfinishedIn } from "./state.js";

const stepsOfBody = new WeakMap<Body, Step[]>();

/** `workflow` is the one that the run follows now; facts about steps that it no longer has are passed over. */
export function fold(start: Start & { at: number }, workflow: Workflow, events: Iterable<RunEvent>): RunState {
  const root: Body = { key: "", scope: { workflow, inputs: start.inputs }, instances: new Map(), unfinished: 0 };
  const state: RunState = {
    start,
    workflow,
    budget: start.budget,
    root,
    instances: new Map(),
    bodies: new Map(),
    executors: new Map(),
    lost: new Set(),
    acting: new Map(),
    waiting: new Set(),
    waits: [],
    directions: [],
    inheritedApprovals: new Set(),
    unconfirmed: new Set(),
    usage: NO_USAGE,
    seconds: 0,
    clockedAt: start.at,
    stubsUsed: new Map(),
    snapshots: [],
    prepared: [],
    prepareEdits: 0,
    carried: [],
    remembered: { changes: 0, isCurrent: false },
    given: start.given,
    marks: new Map(),
    rest: "running",
    updatedAt: start.at,
  };
  populate(state, root, workflow.steps);
  for (const event of events) apply(state, event);
  return state;
}

/** Changes the state in place, and gives the instances that may now have a transition. */
export function apply(state: RunState, event: RunEvent): Iterable<Instance> {
  state.updatedAt = Math.max(state.updatedAt, event.at);
  switch (event.type) {
    case "attempted":
      return attempted(state, event);
    case "returned":
      return returned(state, event);
    case "opened":
      return opened(state, event);
    case "halted":
      return halted(state, event);
    case "judged":
      return judged(state, event);
    case "warned":
      return warned(state, event);
    case "asked":
      return asked(state, event);
    case "decided":
      return decided(state, event);
    case "released":
      return released(state, event);
    case "finished":
      return finished(state, event);
    case "reopened":
      return reopened(state, event);
    case "forked":
      return forked(state, event);
    case "jumped":
      return jumped(state, event);
    case "budgeted":
      state.budget = event.budget;
      return [...state.waiting];
    case "left":
      state.executors.delete(event.executor);
      if (event.lost) state.lost.add(event.executor);
      if (event.seenAt !== undefined && state.acting.size > 0) tick(state, Math.min(event.seenAt, event.at));
      return interrupt(state, (_, executor) => executor === event.executor);
    default:
      note(state, event);
      return [];
  }
}

/** Facts that give no step a transition. */
function note(state: RunState, event: RunEvent): void {
  if (event.type === "joined") state.executors.set(event.executor.id, event.executor);
  else if (event.type === "rested") state.rest = event.status;
  else if (event.type === "prepared") state.prepared.push(event.result);
  else if (event.type === "snapshot") state.snapshots.push({ ...event.snapshot, at: event.at });
  else if (event.type === "carried") {
    const by = [...state.acting.keys()].map((key) => ({
      key,
      attempt: state.instances.get(key)?.attempts.length ?? 0,
    }));
    state.carried.push({ ...event, by });
  } else if (event.type === "remembered") state.remembered = { changes: event.changes, isCurrent: true };
  else if (event.type === "marked") state.marks.set(event.name, event.value);
  else if (event.type === "directed") {
    const { key, by, at, text, chosen } = event;
    const to = state.instances.get(key);
    if (to) state.directions.push({ to, by, at, text, chosen, after: to.attempts.length });
  } else if (event.type === "spent") {
    tick(state, event.at);
    state.usage = addUsage(state.usage, event.usage);
    const attempt = state.instances.get(event.key)?.attempts.at(-1);
    if (attempt) attempt.usage = addUsage(attempt.usage, event.usage);
  } else if (event.type === "ended" && !state.end) {
    state.end = event;
    for (const instance of state.waiting) closeWait(state, instance);
  }
}

function populate(state: RunState, body: Body, steps: Step[]): void {
  const parent = body.owner?.instance;
  for (const step of steps) {
    const key = parent ? `${body.key}/${step.id}` : step.id;
    const path = parent && body.item ? parent.path : parent ? `${parent.path}/${step.id}` : step.id;
    const counts = { unmet: 0, chainStart: 0, standsFrom: 0, bodiesOpened: 0, waitsOpened: 0 };
    const instance = { key, path, step: asMember(step), body, attempts: [], ...counts };
    body.instances.set(step.id, instance);
    state.instances.set(key, instance);
  }
  state.bodies.set(body.key, body);
  stepsOfBody.set(body, steps);
  recount(body);
}

/** Only an executor's own signs of life move the clock, so the time between a crash and its resume is not counted. */
function tick(state: RunState, at: number): void {
  if (state.acting.size === 0) state.clockedAt = at;
  state.seconds += Math.max(0, at - state.clockedAt) / 1000;
  state.clockedAt = Math.max(state.clockedAt, at);
}

/** Moves the times of all that is under way with the clock, so that no duration, budget or backoff counts the jump. */
function jumped(state: RunState, { by }: Of<"jumped">): Instance[] {
  state.clockedAt += by;
  const open = unfinishedIn(state.root);
  for (const attempt of open.flatMap(chainOf)) {
    attempt.startedAt += by;
    if (attempt.endedAt !== undefined) attempt.endedAt += by;
  }
  return open;
}

function attempted(state: RunState, event: Of<"attempted">): Instance[] {
  const { key, attempt: number, via, executor, items, at } = event;
  const instance = state.instances.get(key);
  if (instance && (instance.end || number !== instance.attempts.length + 1)) return [];
  if (executor && state.lost.has(executor)) return [];
  if (executor) {
    tick(state, at);
    state.acting.set(key, executor);
  }
  if (!instance) return [];
  const stubIndex = state.stubsUsed.get(instance.path) ?? 0;
  if (executor && via.kind !== "degrade") state.stubsUsed.set(instance.path, stubIndex + 1);
  const fresh = { usage: NO_USAGE, bodies: [], busy: 0 };
  instance.attempts.push({ number, via, executor, items, stubIndex, startedAt: at, clock: state.seconds, ...fresh });
  return [instance];
}

function returned(state: RunState, { key, attempt: number, result, at }: Of<"returned">): Instance[] {
  const instance = state.instances.get(key);
  const attempt = instance?.attempts[number - 1];
  if (instance && (!attempt || attempt.result)) return [];
  if (state.acting.has(key)) tick(state, at);
  state.acting.delete(key);
  return instance && attempt ? [settle(state, instance, attempt, result, at)] : [];
}

function opened(state: RunState, { key, number, iteration, inputs }: Of<"opened">): Instance[] {
  const instance = state.instances.get(key);
  const attempt = instance && lastAttempt(instance);
  if (!instance || !attempt || number !== instance.bodiesOpened + 1) return [];
  instance.bodiesOpened = number;
  closeWait(state, instance);
  const effective = effectiveAction(instance.step, attempt.via);
  const index = attempt.bodies.length;
  const body: Body = {
    key: `${key}#${number}`,
    owner: { instance, attempt },
    scope: effective.type === "workflow" ? { workflow: effective.workflow, inputs: inputs ?? {} } : instance.body.scope,
    instances: new Map(),
    unfinished: 0,
    iteration,
    item: attempt.items && { index, value: attempt.items[index] ?? null },
  };
  attempt.bodies.push(body);
  populate(state, body, stepsOf(effective));
  return [...body.instances.values(), instance];
}

function halted(state: RunState, { body: key, kind, cause }: Of<"halted">): Iterable<Instance> {
  const body = state.bodies.get(key);
  if (!body || body.halt?.kind === "failure" || body.halt?.kind === kind) return [];
  body.halt = { kind, cause };
  if (body.owner && body.owner.attempt.halt?.kind !== "failure") body.owner.attempt.halt = body.halt;
  return unfinishedIn(body);
}

function judged(state: RunState, { body: key, passed, reason, evidence, signature }: Of<"judged">): Instance[] {
  const body = state.bodies.get(key);
  if (!body?.owner || body.verdict) return [];
  body.verdict = { passed, reason, evidence, signature };
  return [body.owner.instance];
}

function warned(state: RunState, { key, warning }: Of<"warned">): Instance[] {
  const instance = state.instances.get(key);
  if (!instance || instance.end) return [];
  instance.warning = warning;
  return [instance];
}

function asked(state: RunState, event: Of<"asked">): Instance[] {
  const { id, key, kind, prompt, choices, options, about, deadline, at } = event;
  const instance = state.instances.get(key);
  if (!instance || (instance.end && !state.unconfirmed.has(instance)) || id !== nextWaitId(instance)) return [];
  instance.waitsOpened++;
  instance.wait = { id, key, kind, prompt, choices, options, about, deadline, since: at };
  state.waits.push(instance.wait);
  state.waiting.add(instance);
  return [instance];
}

export function nextWaitId({ key, waitsOpened }: Instance): string {
  return `${key}@${waitsOpened + 1}`;
}

function decided(state: RunState, { wait: id, choice, by, text, at }: Of<"decided">): Instance[] {
  const instance = state.instances.get(id.slice(0, id.lastIndexOf("@")));
  if (instance?.wait?.id !== id || instance.wait.decision || !instance.wait.choices.includes(choice)) return [];
  instance.wait.decision = { wait: id, choice, by, text, at };
  state.rest = "running";
  return [instance];
}

function released(state: RunState, { key, wait, afresh, takesBack }: Of<"released">): Instance[] {
  const instance = state.instances.get(key);
  if (instance?.wait?.id !== wait) return [];
  if (afresh) instance.chainStart = instance.attempts.length;
  if (takesBack) instance.standsFrom = instance.attempts.length;
  if (afresh || instance.wait.kind === "once") instance.releasedAfter = instance.attempts.length;
  closeWait(state, instance);
  return [instance];
}

function finished(state: RunState, event: Of<"finished">): Instance[] {
  const instance = state.instances.get(event.key);
  if (instance && state.unconfirmed.has(instance)) return confirmed(state, instance, event);
  if (!instance || instance.end) return [];
  const { body } = instance;
  instance.end = event;
  closeWait(state, instance);
  const touched = [instance];
  for (const id of followersIn(stepsOfBody.get(body) ?? []).get(instance.step.id) ?? []) {
    const follower = body.instances.get(id);
    if (follower && --follower.unmet === 0) touched.push(follower);
  }
  if (--body.unfinished === 0 && body.owner) {
    body.owner.attempt.busy--;
    touched.push(body.owner.instance);
  }
  return touched;
}
