// The engine's one decision: given the state, what does this step do next?

import { UserError } from "../base/errors.js";
import { itemsOf } from "../workflow/language/items.js";
import { isModelAction } from "../workflow/language/tree.js";
import { asText, renderTemplate } from "../workflow/language/values.js";
import { containerTransition, returnWith } from "./containers.js";
import { chosenFor } from "./directions.js";
import type { Choice, Fact, Result, Stub } from "./events.js";
import { backoffAround, type Candidate, giveUp, nextCandidate } from "./failover.js";
import { earlierEffect, mayHaveActed } from "./once.js";
import { declaredOutputs, outputOf, resolverAt } from "./outputs.js";
import { waitForQuota } from "./quota.js";
import { whySkipped } from "./readiness.js";
import { excerpt } from "./rounds.js";
import { effectiveAction, holdsApproval, isContainer } from "./shape.js";
import {
  type Attempt,
  childInstances,
  type EngineContext,
  type Instance,
  isLive,
  lastAttempt,
  type RunState,
} from "./state.js";
import { ask, finish, haltOver, leavesApprovalOpen, stopShort, type Transition } from "./transitions.js";
import { askPerson, confirmTransition, waitTransition } from "./waits.js";
import { judgeWhen } from "./when.js";

export function nextTransition(engine: EngineContext, instance: Instance): Transition {
  const { end, unconfirmed } = engine.state;
  if (!end && unconfirmed.size > 0) return unconfirmed.has(instance) ? confirmTransition(engine, instance) : [];
  if (end || instance.end || instance.unmet > 0 || !isLive(instance.body)) return [];
  const attempt = lastAttempt(instance);
  try {
    if (instance.wait) return waitTransition(engine, instance, instance.wait);
    if (!attempt) return firstTransition(engine, instance);
    if (attempt.result) return afterAttempt(engine, instance, attempt, attempt.result);
    const effective = effectiveAction(instance.step, attempt.via);
    return !attempt.executor && isContainer(effective) ? containerTransition(engine, instance, attempt, effective) : [];
  } catch (error) {
    // A value that the step cannot use, such as a `for_each` over something that is no list.
    if (!(error instanceof UserError)) throw error;
    const failure = { message: error.message, retryable: false };
    if (attempt && !attempt.result) return [returnWith(instance, attempt.number, { output: "", error: failure })];
    return giveUp(instance, failure);
  }
}

function firstTransition(engine: EngineContext, instance: Instance): Transition {
  const unready = whySkipped(instance);
  if (unready) return [finish(instance, unready)];
  const { skip, warning } = instance.step.when ? judgeWhen(engine, instance, instance.step.when) : {};
  if (warning && !instance.warning) return [{ type: "warned", key: instance.key, warning }];
  if (skip) return [finish(instance, skip)];
  const earlier = instance.releasedAfter === instance.attempts.length ? undefined : earlierEffect(instance);
  return earlier ? [askToRepeat(instance, earlier)] : begin(engine, instance, { via: { kind: "primary" } });
}

function askToRepeat(instance: Instance, { error }: Pick<Result, "error">): Fact {
  const how = error?.cause === "interrupted" ? "was interrupted" : `failed (${error?.message})`;
  const happened = error ? `${how}: it may or may not have taken effect` : "has run";
  const choices: Choice[] = leavesApprovalOpen(instance) ? ["resume"] : ["resume", "skip", "force-pass"];
  return ask(instance, "once", `${instance.step.id} runs only once, and ${happened}. Run it again?`, choices);
}

function afterAttempt(engine: EngineContext, instance: Instance, attempt: Attempt, result: Result): Transition {
  const { step } = instance;
  const { error } = result;
  if (!error) {
    const blocked = childInstances(instance).some(({ end }) => end?.blocked) || undefined;
    return [finish(instance, { status: "success", blocked })];
  }
  const halt = haltOver(instance);
  if (halt) return error.cause === "interrupted" ? [stopShort(instance, halt)] : giveUp(instance, error);
  if (error.needsApproval)
    return [ask(instance, "protected", error.message, ["approve", "reject"], { about: error.needsApproval })];
  // Asking again until the answer changes would make the check worthless.
  if (error.cause === "token" && step.onOutputMissing === "escalate") {
    const prompt = `${step.id} did not pass: ${error.message}.\n\nIt said:\n${excerpt(asText(outputOf(engine, instance)))}`;
    const choices = leavesApprovalOpen(instance) ? [] : (["force-pass"] as const);
    return [ask(instance, "escalation", prompt, ["resume", ...choices, "reset-iteration"])];
  }
  const candidate = nextCandidate(instance, engine.world);
  const quota = candidate ? undefined : waitForQuota(instance);
  const actsAgain = quota || (candidate && candidate.via.kind !== "degrade");
  const needsPermission = step.once && instance.releasedAfter !== attempt.number && mayHaveActed(result);
  if (actsAgain && needsPermission) return [askToRepeat(instance, result)];
  if (candidate) return begin(engine, instance, candidate);
  return quota ? [quota] : giveUp(instance, error);
}

function begin(engine: EngineContext, instance: Instance, { via: link, notBefore }: Candidate): Transition {
  const { key, step, body, attempts } = instance;
  const chosen = !step.forEach && isModelAction(step.action) ? chosenFor(engine.state, instance) : undefined;
  const via = chosen && (link.kind === "primary" || link.kind === "skill") ? { ...link, chosen } : link;
  const effective = effectiveAction(step, via);
  const attempted: Fact = { type: "attempted", key, attempt: attempts.length + 1, via };
  if (via.kind === "degrade") {
    if (step.degrade?.kind !== "value") return { instance, via };
    const output = renderTemplate(step.degrade.value, resolverAt(engine, body));
    return [attempted, returnWith(instance, attempts.length + 1, { output })];
  }
  if (effective.type === "each") {
    const items = itemsOf(effective.forEach, resolverAt(engine, body));
    if (items.length > 0 || !holdsApproval(step)) return [{ ...attempted, items }];
    const reason = "its list is empty, so nobody was asked";
    return [finish(instance, { status: "skipped", skip: "condition", reason, blocked: true })];
  }
  if (effective.type !== "stand_in" && stubsFor(engine.state, instance)) return { instance, via };
  if (effective.type === "approve" || effective.type === "user_input") return [askPerson(engine, instance, effective)];
  return isContainer(effective) ? [attempted] : { instance, via, notBefore: notBefore ?? backoffAround(instance) };
}

/** A rehearsal's answers for a step. No stub stands for an approval, or for a step with one inside. */
export function stubsFor({ start: { stubs } }: RunState, { path, step }: Instance): Stub[] | undefined {
  if (!stubs || holdsApproval(step)) return undefined;
  const name = [path, step.id].find((candidate) => Object.hasOwn(stubs, candidate));
  return name === undefined ? undefined : stubs[name];
}

/** The run's end, once every step has ended. */
export function conclusion(engine: EngineContext): Fact | undefined {
  return owesMemory(engine) ? undefined : outcomeOf(engine);
}

/** Whether the run's success waits only for its memory to be saved. */
export function owesMemory(engine: EngineContext): boolean {
  const { start, remembered } = engine.state;
  if (!start.memory || start.origin.untrusted || start.stubs || remembered.isCurrent) return false;
  return outcomeOf(engine)?.status === "success";
}

function outcomeOf(engine: EngineContext): (Fact & { type: "ended" }) | undefined {
  const { root, instances, end } = engine.state;
  if (end || root.unfinished > 0) return undefined;
  if (root.halt) {
    const cause = instances.get(root.halt.cause);
    return {
      type: "ended",
      status: "failed",
      reason: `${cause?.step.id ?? root.halt.cause} failed: ${cause?.end?.reason}`,
    };
  }
  try {
    return { type: "ended", status: "success", outputs: declaredOutputs(engine, root) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { type: "ended", status: "failed", reason: error.message };
  }
}
