// The fold of the events with which a run goes back: a reopening, and a fork.
import { NO_USAGE } from "./budget.js";
import { closeWait, interrupt, type Of, recount } from "./fold-common.js";
import { type Body, type Instance, isLive, lastAttempt, type RunState, unfinishedIn } from "./state.js";
import { everythingBefore } from "./upstream.js";

export function reopened(state: RunState, event: Of<"reopened">): Instance[] {
  const { again, inside, bodies, continued, adopt, unproved = [] } = event;
  state.end = undefined;
  state.rest = "running";
  state.remembered.isCurrent = false;
  if (adopt) {
    state.root.scope.inputs = adopt.inputs;
    state.given = adopt.given;
    if (adopt.prepare) state.prepareEdits++;
  }
  const known = (keys: string[]) => keys.flatMap((key) => state.instances.get(key) ?? []);
  // As in a fork, the steps behind them keep their results.
  for (const instance of known(unproved)) state.inheritedApprovals.add(instance);
  const goingOn = new Set(continued);
  const restarted = new Set(known(again));
  for (const instance of restarted) {
    instance.chainStart = instance.attempts.length;
    instance.warning = undefined;
    if (!goingOn.has(instance.key)) instance.standsFrom = instance.attempts.length;
    state.inheritedApprovals.delete(instance);
  }
  // An edited workflow says anew which model a step has.
  for (const direction of adopt ? state.directions : []) {
    if (restarted.has(direction.to) && direction.to.attempts.length > direction.after) direction.chosen &&= {};
  }
  for (const instance of known([...again, ...inside])) {
    instance.end = undefined;
    const attempt = lastAttempt(instance);
    if (attempt)
      Object.assign(attempt, { result: undefined, endedAt: undefined, halt: undefined, clock: state.seconds });
    closeWait(state, instance);
  }
  for (const body of bodies.flatMap((key) => state.bodies.get(key) ?? [])) {
    body.halt = undefined;
    body.verdict = undefined;
    dropRoundsAfter(body);
    recount(body);
  }
  // A host may hold a step that now starts over, perhaps behind an approval that is asked again.
  interrupt(state, (key) => {
    const instance = state.instances.get(key);
    return !instance || !lastAttempt(instance) || !isLive(instance.body);
  });
  const open = findUnconfirmed(state);
  const stillOpen = new Set(open);
  for (const instance of state.waiting) if (!stillOpen.has(instance)) closeWait(state, instance);
  return open;
}

function dropRoundsAfter(round: Body): void {
  const attempt = round.iteration === undefined ? undefined : round.owner?.attempt;
  if (!attempt || round.dropped) return;
  const later = attempt.bodies.splice(attempt.bodies.indexOf(round) + 1);
  for (const body of later) body.dropped = true;
  if (later.length > 0) attempt.dropped = [...(attempt.dropped ?? []), ...later];
}

/** A fork keeps results and feedback. It has its own usage, and none of the other run's approvals, marks or executors. */
export function forked(state: RunState, { run, from, step, by, at }: Of<"forked">): Instance[] {
  interrupt(state, () => true);
  for (const instance of state.waiting) closeWait(state, instance);
  for (const instance of state.instances.values()) {
    if (instance.step.action.type === "approve" && instance.end?.status === "success" && !instance.step.forEach)
      state.inheritedApprovals.add(instance);
    for (const attempt of instance.attempts)
      Object.assign(attempt, { inherited: true, clock: attempt.clock - state.seconds });
  }
  state.start = { ...state.start, run, at, origin: { ...state.start.origin, subject: undefined } };
  state.fork = { from, step, by };
  // The fork goes on from what the abort cut short, as after a failure.
  if (state.end?.status === "aborted") state.end = { ...state.end, status: "failed" };
  state.waits = state.waits.filter(({ decision }) => decision && decision.choice !== "approve");
  state.usage = NO_USAGE;
  state.seconds = 0;
  state.executors.clear();
  state.marks.clear();
  return findUnconfirmed(state);
}

/** Gives every instance that may have a transition. */
function findUnconfirmed(state: RunState): Instance[] {
  const open = unfinishedIn(state.root);
  const behind = state.inheritedApprovals.size > 0 ? [...everythingBefore(open)] : [];
  state.unconfirmed = new Set(behind.filter((instance) => state.inheritedApprovals.has(instance)));
  return [...state.unconfirmed, ...open];
}

/** An inherited approval has its new answer. The steps after it have counted it as ended already. */
export function confirmed(state: RunState, instance: Instance, end: Of<"finished">): Instance[] {
  instance.end = end;
  closeWait(state, instance);
  if (end.status !== "success") return [instance];
  state.inheritedApprovals.delete(instance);
  state.unconfirmed.delete(instance);
  return state.unconfirmed.size === 0 ? unfinishedIn(state.root) : [];
}
