// The next transition of a step that holds others: open a body, wait, or return a result.

import { writeJson } from "../base/json.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { ActionOf, LoopAction } from "../workflow/language/model.js";
import { templateValue } from "../workflow/language/values.js";
import { secondsAt } from "./budget.js";
import type { Fact, Failure, Result } from "./events.js";
import { declaredOutputs, givesData, renderPath, resolverAt, resultOf } from "./outputs.js";
import { escalate, hasStalled, judge, missingToken, openRound } from "./rounds.js";
import type { Container } from "./shape.js";
import { type Attempt, type Body, childInstances, type EngineContext, type Instance } from "./state.js";
import { finish, haltOver, leavesApprovalOpen, stopShort } from "./transitions.js";

export function returnWith({ key }: Instance, attempt: number, result: Result): Fact {
  return { type: "returned", key, attempt, result };
}

/** Seconds of acting that a container's timeout still allows. */
export function timeLeft({ state, world }: EngineContext, { step }: Instance, attempt: Attempt): number {
  return (step.timeout ?? Infinity) - (secondsAt(state, world.now()) - attempt.clock);
}

export function containerTransition(
  engine: EngineContext,
  instance: Instance,
  attempt: Attempt,
  container: Container,
): Fact[] {
  const halt = haltOver(instance);
  const open: Fact = { type: "opened", key: instance.key, number: instance.bodiesOpened + 1 };
  const unopened = (attempt.items?.length ?? 1) - attempt.bodies.length;
  const width = (container.type === "each" ? container.forEach.maxParallel : undefined) ?? Infinity;
  if (unopened > 0 && attempt.busy < width && !halt && !attempt.halt) {
    if (container.type === "loop") return [openRound(instance, 1)];
    if (container.type !== "workflow") return [open];
    return [{ ...open, inputs: inputsFor(engine, instance.body, container) }];
  }
  // An adopted workflow may have added steps to rounds that are over.
  if (container.type === "loop" ? attempt.bodies.at(-1)?.unfinished : attempt.busy) return [];

  const failWith = (error: Failure) => [returnWith(instance, attempt.number, { error })];
  const overdue = timeLeft(engine, instance, attempt) <= 0;
  const timedOut: Failure = { message: `timed out after ${instance.step.timeout}s`, retryable: true, cause: "timeout" };
  if (attempt.halt?.kind === "failure") {
    const cause = engine.state.instances.get(attempt.halt.cause);
    const message = `${cause?.step.id ?? attempt.halt.cause} failed: ${cause?.end?.reason}`;
    return failWith(overdue ? timedOut : { message, retryable: (cause && resultOf(cause)?.error?.retryable) ?? true });
  }
  if (attempt.halt && container.type !== "loop") {
    const blocked = leavesApprovalOpen(instance) || undefined;
    return [finish(instance, { status: "failed", reason: `${attempt.halt.cause} failed`, blocked })];
  }
  const stopped = unopened > 0 || childInstances(instance).some(({ end }) => end?.skip === "halted");
  if (halt && stopped) return [stopShort(instance, halt)];
  if (container.type === "stand_in" && childInstances(instance)[0]?.end?.status !== "success") {
    return failWith({ message: `the stand-in ${instance.step.standIn?.id} was skipped`, retryable: false });
  }
  const round = attempt.bodies.at(-1);
  if (container.type === "loop" && round && !round.verdict?.passed) {
    if (!round.verdict) return [{ type: "judged", body: round.key, ...judge(engine, round, container) }];
    if (halt) return [stopShort(instance, halt)];
    return overdue ? failWith(timedOut) : afterFailedRound(engine, instance, attempt, container);
  }
  // An output that reads a missing field fails the sub-workflow, and not the step that reads it later.
  if (container.type === "workflow" && round) declaredOutputs(engine, round);
  return [returnWith(instance, attempt.number, checked(engine, instance))];
}

function inputsFor(engine: EngineContext, body: Body, { workflow, with: passed }: ActionOf<"workflow">) {
  const resolve = resolverAt(engine, body);
  const given = Object.entries(passed).flatMap(([name, template]) => {
    const value = templateValue(template, resolve);
    const takesJson = workflow.inputs.some((input) => input.name === name && input.type === "json");
    // A JSON input reads a text as JSON, so a text that is data already goes in quotes.
    return value === null ? [] : [[name, takesJson && givesData(body, template) ? writeJson(value) : value]];
  });
  return bindInputs(workflow, Object.fromEntries(given), engine.world.inputDefaults);
}

function afterFailedRound(engine: EngineContext, instance: Instance, attempt: Attempt, loop: LoopAction): Fact[] {
  const { iteration = 0, verdict } = attempt.bodies.at(-1) ?? {};
  if (iteration >= loop.maxIterations) {
    const why = `did not pass in ${iteration} ${iteration === 1 ? "round" : "rounds"}`;
    if (loop.onMaxIterations === "escalate") return [escalate(engine, instance, attempt, why)];
    return [
      returnWith(instance, attempt.number, { error: { message: `${why}: ${verdict?.reason}`, retryable: true } }),
    ];
  }
  if (!hasStalled(attempt, loop)) return [openRound(instance, iteration + 1)];
  const why = `stalled: ${loop.stallAfter} rounds in a row failed the same way on an unchanged workspace`;
  return [escalate(engine, instance, attempt, why)];
}

/** The checks that a container asks of its own result. */
function checked(engine: EngineContext, instance: Instance): Result {
  const { passIfOutputContains: token, artifacts: templates } = instance.step;
  const noToken = token === undefined ? undefined : missingToken(engine, instance, token);
  if (noToken) return { error: { message: noToken, retryable: true, cause: "token" } };
  const resolve = resolverAt(engine, instance.body);
  const artifacts = templates.map((template) => renderPath(engine, template, resolve));
  const missing = artifacts.filter((path) => !engine.world.exists(path));
  if (missing.length > 0) return { error: { message: `did not make ${missing.join(", ")}`, retryable: true } };
  return artifacts.length > 0 ? { artifacts } : {};
}
