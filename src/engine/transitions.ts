// What a decision comes to, and the few ways in which a step ends.
import type { Choice, End, Fact, Halt, Question, Via, WaitKind } from "./events.js";
import { nextWaitId } from "./fold.js";
import { holdsApproval } from "./shape.js";
import { childInstances, type Instance, outward } from "./state.js";

/** The last that a Date can hold. */
export const LATEST_TIME = 8.64e15;

/** Work for an executor. */
export interface ReadyAttempt {
  instance: Instance;
  via: Via;
  /** The end of a retry's backoff. */
  notBefore?: number;
}

/** Facts to record, or work to do. No facts means that the step has nothing to do now. */
export type Transition = Fact[] | ReadyAttempt;

export function finish({ key }: Instance, end: End): Fact {
  return { type: "finished", key, ...end };
}

export function ask(
  instance: Instance,
  kind: WaitKind,
  prompt: string,
  choices: Choice[],
  more?: Partial<Question>,
): Fact & { type: "asked" } {
  return { type: "asked", id: nextWaitId(instance), key: instance.key, kind, prompt, choices, ...more };
}

function isCleanUp({ step }: Instance): boolean {
  return step.runIf === "failure" || step.runIf === "always";
}

/** Whether it is a rollback or a clean-up, or a part of one. */
export function cleansUp(instance: Instance): boolean {
  const { owner } = instance.body;
  return isCleanUp(instance) || (owner !== undefined && cleansUp(owner.instance));
}

/** The halt that keeps a step from starting or going on, if any. Rollbacks and clean-ups, whole, are exempt. */
export function haltOver(instance: Instance): Halt | undefined {
  const { halt, owner } = instance.body;
  return isCleanUp(instance) ? undefined : (halt ?? (owner && haltOver(owner.instance)));
}

/** Whether going on from this step would pass an `approve` that nobody has passed. */
export function leavesApprovalOpen(instance: Instance): boolean {
  const children = childInstances(instance);
  const unopened = children.length === 0 || (instance.attempts.at(-1)?.items?.length ?? 0) > children.length;
  return (unopened && holdsApproval(instance.step)) || children.some(({ end }) => end?.blocked);
}

export function stopShort(instance: Instance, { cause }: Halt): Fact {
  const blocked = leavesApprovalOpen(instance) || undefined;
  return finish(instance, { status: "skipped", skip: "halted", reason: `${cause} failed`, blocked });
}

/** Fails a step and halts the bodies around it: up to its round, or up to a container that may yet recover. */
export function fail(instance: Instance, reason: string, kind: Halt["kind"] = "failure"): Fact[] {
  const facts: Fact[] = [];
  for (const body of outward(instance.body)) {
    if (body.halt?.kind !== "failure" && body.halt?.kind !== kind) {
      facts.push({ type: "halted", body: body.key, kind, cause: instance.key });
    }
    if (kind === "round" ? body.iteration !== undefined : body.owner && mayRecover(body.owner.instance)) break;
  }
  return [...facts, finish(instance, { status: "failed", reason, blocked: leavesApprovalOpen(instance) || undefined })];
}

function mayRecover({ step }: Instance): boolean {
  const hasChain = step.retry.maxAttempts > 1 || step.fallbacks.length > 0 || step.standIn || step.degrade;
  return Boolean(hasChain) || step.onFail !== "abort" || (step.onTimeout ?? "abort") !== "abort";
}
