// The facts with which a person sends steps back: `redo`, `revise`, and `resume` with feedback.
import { nextCommand, UsageError, UserError } from "../base/errors.js";
import type { Fact, Reopening } from "./events.js";
import { whereItRan } from "./every-round.js";
import { instanceCalled, labelOf, shellWord } from "./names.js";
import { roundOf } from "./outputs.js";
import { reopening } from "./reopen.js";
import type { Request } from "./requests.js";
import { authorsInside, holdsModel, revisedBy } from "./reviewers.js";
import { excerpt } from "./rounds.js";
import { type Body, type Instance, lastAttempt, outward, type RunState } from "./state.js";

export function redoFacts(state: RunState, { step: name, by, text, model, backend }: Request): Fact[] {
  const { start, end } = state;
  if (name === undefined) throw new UsageError("name the step to run again");
  if (end?.status === "aborted") {
    const hint = nextCommand("Go on in a new run", "redo", start.run, shellWord(name), "--fork");
    throw new UserError(`run ${start.run} has ended (aborted)`, hint);
  }
  const instance = instanceCalled(state, name);
  const ran = name === instance.key ? instance : whereItRan(instance);
  // It would only be skipped again.
  if (ran !== instance) {
    const hint = nextCommand("Go back to the round in which it ran", "redo", start.run, shellWord(ran.key));
    throw new UserError(`${name} was skipped in the latest round`, hint);
  }
  const isModel = holdsModel(instance.step);
  if (!isModel && (text || model !== undefined || backend !== undefined))
    throw new UsageError(`${labelOf(instance)} calls no model, so it takes no message, model or back end`);
  const direction: Fact = {
    type: "directed",
    key: instance.key,
    by,
    text: text || undefined,
    chosen: { model, backend },
  };
  return [
    { type: "reopened", by, redo: instance.key, ...reopening(state, { sentBack: [instance] }) },
    ...(isModel ? [direction] : []),
  ];
}

export function reviseFacts(state: RunState, approval: Instance, { by, text }: Request): Fact[] {
  if (!text?.trim()) throw new UsageError("a revision needs feedback", "Say what should change.");
  const sentBack = revisedBy(approval);
  if (sentBack.length === 0) throw new UserError(`no model step before ${labelOf(approval)} can be revised`);
  const plan = reopening(state, { sentBack, continues: true });
  const said = [...answersIn(state, takenBackBy(state, plan)), { by, text }];
  return [
    { type: "reopened", by, ...plan },
    ...standingHalts(state, plan),
    ...said.flatMap((words) => sentBack.map(({ key }): Fact => ({ type: "directed", key, ...words }))),
  ];
}

/** A reopening lifts its bodies' halts. A gate that is not asked again has still failed, and still ends its round. */
function standingHalts({ bodies, instances }: RunState, plan: Reopening): Fact[] {
  const again = new Set(plan.again);
  return plan.bodies.flatMap((body) => {
    const halt = bodies.get(body)?.halt;
    const gate = halt?.kind === "round" ? instances.get(halt.cause) : undefined;
    if (!halt || !gate || again.has(gate.key)) return [];
    const startsOver = [...outward(gate.body)].some(({ owner }) => owner && again.has(owner.instance.key));
    return startsOver ? [] : { type: "halted", body, ...halt };
  });
}

/** The steps that run again and those of the rounds that are dropped, with all inside them. */
function takenBackBy({ bodies, instances }: RunState, plan: Reopening): Instance[] {
  const stepsIn = (body: Body) => [...body.instances.values()];
  const whole = (one: Instance): Instance[] => [
    one,
    ...(lastAttempt(one)?.bodies ?? []).flatMap(stepsIn).flatMap(whole),
  ];
  const dropped = plan.bodies.flatMap((key) => {
    const round = bodies.get(key);
    if (!round?.owner || round.iteration === undefined) return [];
    const rounds = round.owner.attempt.bodies;
    return rounds.slice(rounds.indexOf(round) + 1);
  });
  return [...plan.again.flatMap((key) => instances.get(key) ?? []), ...dropped.flatMap(stepsIn)].flatMap(whole);
}

/** The questions that lie between may not be asked again, so their answers go with the feedback. */
function answersIn({ waits, start }: RunState, steps: Instance[]): Pick<Request, "by" | "text">[] {
  return (start.origin.untrusted ? [] : steps).flatMap(({ key, end }) => {
    const wait = end?.answer ? waits.findLast((one) => one.key === key) : undefined;
    if (wait?.decision?.choice !== "answer") return [];
    return { by: wait.decision.by, text: `The answer to "${excerpt(wait.prompt)}": ${wait.decision.text}` };
  });
}

/** Goes on from what failed. Feedback is for those steps. A loop that has no round left hears it as a revision. */
export function resumeFacts(state: RunState, request: Request): Fact[] {
  const known = (keys: string[] = []) => keys.flatMap((key) => state.instances.get(key) ?? []);
  const retry = reopening(state, { continues: Boolean(request.text) });
  const failed = known(retry.again).filter(({ end }) => end?.status === "failed");
  const spent = request.text ? known([...retry.again, ...retry.inside]).filter(isOutOfRounds) : [];
  const authors = spent.flatMap((loop) => authorsInside(loop));
  const plan =
    authors.length > 0
      ? reopening(state, { sentBack: [...authors, ...known(retry.continued)], continues: true })
      : retry;
  return [
    { type: "reopened", by: request.by, ...plan },
    ...standingHalts(state, plan),
    ...feedbackFor([...failed, ...spent], request),
  ];
}

function isOutOfRounds(instance: Instance): boolean {
  return instance.end?.status === "failed" && lastAttempt(instance)?.bodies.at(-1)?.verdict?.passed === false;
}

/** What is said of a command goes to the model steps of its loop. */
export function feedbackFor(instances: Instance[], { by, text }: Request): Fact[] {
  if (!text) return [];
  const hears = (instance: Instance) =>
    holdsModel(instance.step) ? instance : (roundOf(instance.body)?.owner?.instance ?? instance);
  return [...new Set(instances.map(hears))].map(({ key }) => ({ type: "directed", key, by, text }));
}
