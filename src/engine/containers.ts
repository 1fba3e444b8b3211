// The next move of a step that holds others: open a body, wait, or return a result.

import { UserError } from "../base/errors.js";
import { writeJson } from "../base/json.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { ForEach, Json, LoopAction } from "../workflow/language/model.js";
import { parseExactJson, type Resolve, templateValue } from "../workflow/language/values.js";
import { secondsAt } from "./budget.js";
import type { Fact, Failure, Result } from "./events.js";
import { renderPath, resolverAt, resultOf } from "./outputs.js";
import { escalate, hasStalled, judge, missingToken, openRound } from "./rounds.js";
import type { Container } from "./shape.js";
import { type Attempt, childInstances, type EngineContext, type Instance } from "./state.js";
import { finish, haltOver, leavesApprovalOpen, stopShort } from "./transitions.js";

const MAX_ITEMS = 10_000;

export function itemsOf({ items }: ForEach, resolve: Resolve): Json[] {
  if (Array.isArray(items))
    return items.map((item) => ("value" in item ? item.value : templateValue(item.template, resolve)));
  const value = resolve(items) ?? [];
  const parsed = typeof value === "string" && /^\s*[[{]/.test(value) ? parseExactJson(value) : undefined;
  const list =
    parsed ?? (typeof value === "string" ? value.split(/[\r\n]/).filter((line) => line.trim() !== "") : value);
  if (!Array.isArray(list)) throw new UserError(`for_each needs a list, and got ${writeJson(list).slice(0, 80)}`);
  if (list.length > MAX_ITEMS) throw new UserError(`for_each got ${list.length} items, and the limit is ${MAX_ITEMS}`);
  return list;
}

export function returnWith({ key }: Instance, attempt: number, result: Result): Fact {
  return { type: "returned", key, attempt, result };
}

/** Seconds of acting that a container's timeout still allows. */
export function timeLeft({ state, world }: EngineContext, { step }: Instance, attempt: Attempt): number {
  return (step.timeout ?? Infinity) - (secondsAt(state, world.now()) - attempt.clock);
}

export function containerMove(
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
    const resolve = resolverAt(engine, instance.body);
    const given = Object.entries(container.with).map(([name, template]) => [name, templateValue(template, resolve)]);
    const present = Object.fromEntries(given.filter(([, value]) => value !== null));
    return [{ ...open, inputs: bindInputs(container.workflow, present, engine.world.inputDefaults) }];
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
  return [returnWith(instance, attempt.number, checked(engine, instance))];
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
