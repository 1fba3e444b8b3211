// The facts with which a person sends steps back: `redo`, `revise`, and `resume` with feedback.
import { nextCommand, UsageError, UserError } from "../base/errors.js";
import type { Fact } from "./events.js";
import { instanceCalled, labelOf, shellWord } from "./names.js";
import { roundOf } from "./outputs.js";
import { reopening } from "./reopen.js";
import type { Request } from "./requests.js";
import { holdsModel, revisedBy } from "./reviewers.js";
import { excerpt } from "./rounds.js";
import type { Instance, RunState } from "./state.js";

export function redoFacts(state: RunState, { step: name, by, text, model, backend }: Request): Fact[] {
  const { start, end } = state;
  if (name === undefined) throw new UsageError("name the step to run again");
  if (end?.status === "aborted") {
    const hint = nextCommand("Go on in a new run", "redo", start.run, shellWord(name), "--fork");
    throw new UserError(`run ${start.run} has ended (aborted)`, hint);
  }
  const instance = instanceCalled(state, name);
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
  const said = [...answersIn(state, plan.again), { by, text }];
  return [
    { type: "reopened", by, ...plan },
    ...said.flatMap((words) => sentBack.map(({ key }): Fact => ({ type: "directed", key, ...words }))),
  ];
}

/** The questions that lie between may not be asked again, so their answers go with the feedback. */
function answersIn({ waits, instances, start }: RunState, keys: string[]): Pick<Request, "by" | "text">[] {
  return (start.origin.untrusted ? [] : keys).flatMap((key) => {
    const wait = instances.get(key)?.end?.answer ? waits.findLast((one) => one.key === key) : undefined;
    if (wait?.decision?.choice !== "answer") return [];
    return { by: wait.decision.by, text: `The answer to "${excerpt(wait.prompt)}": ${wait.decision.text}` };
  });
}

/** Goes on from what failed. Feedback is for those steps. */
export function resumeFacts(state: RunState, request: Request): Fact[] {
  const plan = reopening(state, { continues: Boolean(request.text) });
  const failed = plan.again
    .flatMap((key) => state.instances.get(key) ?? [])
    .filter(({ end }) => end?.status === "failed");
  return [{ type: "reopened", by: request.by, ...plan }, ...feedbackFor(failed, request)];
}

/** What is said of a command goes to the model steps of its loop. */
export function feedbackFor(instances: Instance[], { by, text }: Request): Fact[] {
  if (!text) return [];
  const hears = (instance: Instance) =>
    holdsModel(instance.step) ? instance : (roundOf(instance.body)?.owner?.instance ?? instance);
  return [...new Set(instances.map(hears))].map(({ key }) => ({ type: "directed", key, by, text }));
}
