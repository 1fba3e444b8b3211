// A message for a model step that is at work, or was stopped at it.
import { nextCommand, UsageError, UserError } from "../base/errors.js";
import type { Fact, Failure } from "./events.js";
import { isCalled, labelOf } from "./names.js";
import type { Request } from "./requests.js";
import { effectiveAction } from "./shape.js";
import { type Instance, isLive, lastAttempt, type RunState } from "./state.js";

export const STEERED: Failure = { message: "stopped for a person's message", retryable: true, cause: "interrupted" };

export function steerFacts(state: RunState, { step: name, by, text }: Request): Fact[] {
  const { run } = state.start;
  if (!text?.trim()) throw new UsageError("steering needs a message", "Say what the agent should do.");
  const acting = [...state.acting.keys()]
    .flatMap((key) => state.instances.get(key) ?? [])
    .filter((instance) => {
      const { type } = effectiveAction(instance.step, lastAttempt(instance)?.via);
      return type === "agent" || type === "llm";
    });
  const [only, second] = acting.filter((instance) => name === undefined || isCalled(instance, name));
  const labels = acting.map(labelOf).join(", ");
  if (acting.length === 0)
    throw new UserError(`no agent is at work in run ${run}`, nextCommand("See where it is", "status", run));
  if (!only) throw new UserError(`"${name}" is not an agent at work in run ${run}`, `At work: ${labels}`);
  if (second) throw new UsageError(`several agents are at work: ${labels}`, `Name one, such as ${labelOf(only)}.`);
  return [{ type: "directed", key: only.key, by, text }];
}

/** Whether a message has come for the step since that attempt began. */
export function isSteered({ directions }: RunState, key: string, attempt: number): boolean {
  return directions.some(({ to, after, text }) => to.key === key && after >= attempt && text !== undefined);
}

/** The steps that were interrupted, and will go on when the run does. */
export function stoppedSteps(state: RunState, name: string | undefined): Instance[] {
  return [...state.instances.values()].filter(
    (instance) =>
      !instance.end &&
      lastAttempt(instance)?.result?.error?.cause === "interrupted" &&
      isLive(instance.body) &&
      (name === undefined || isCalled(instance, name)),
  );
}
