// What follows a failed attempt: retries, fallbacks, other skills, the stand-in, a degraded result, then the policy.
import type { Retry } from "../workflow/language/model.js";
import { isModelAction } from "../workflow/language/tree.js";
import type { Fact, Failure, Via } from "./events.js";
import { resetOf, waitedOut } from "./quota.js";
import { type Attempt, chainOf, type Instance, lastAttempt, type World } from "./state.js";
import { ask, fail, finish, haltOver, leavesApprovalOpen } from "./transitions.js";

const LONGEST_BACKOFF_SECONDS = 600;

export interface Candidate {
  via: Via;
  notBefore?: number;
}

/** An interruption is not held against the step, nor is a rate limit that was waited out. */
function failedAttempts(instance: Instance): Attempt[] {
  const excused = waitedOut(instance);
  return chainOf(instance).filter(
    (attempt) => attempt.result?.error && attempt.result.error.cause !== "interrupted" && !excused.includes(attempt),
  );
}

export function nextCandidate(instance: Instance, world: World): Candidate | undefined {
  const candidate = nextLink(instance, world);
  const last = lastAttempt(instance);
  const retryAfter = last?.result?.error?.retryAfter;
  if (!candidate || !last || retryAfter === undefined) return candidate;
  const asksSameServer = candidate.via.kind === "primary" || waitedOut(instance).includes(last);
  const allowedAt = asksSameServer ? (last.endedAt ?? 0) + retryAfter * 1000 : 0;
  return { ...candidate, notBefore: Math.max(candidate.notBefore ?? 0, allowedAt) };
}

function nextLink(instance: Instance, world: World): Candidate | undefined {
  const failed = failedAttempts(instance);
  const last = failed.at(-1);
  if (!last) return { via: { kind: "primary" } };
  const isOutOfQuota = failed.some((attempt) => resetOf(attempt) !== undefined);
  if (last.via.kind === "primary" && !isOutOfQuota) {
    const retry = nextRetry(instance, failed, last);
    if (retry) return retry;
  }
  // Only a real run of a step can pass the approval inside it.
  if (leavesApprovalOpen(instance)) return undefined;
  const via = alternatives(instance, world)[failed.filter((attempt) => attempt.via.kind !== "primary").length];
  // Another skill would ask the same vendor, and waiting for the reset gives a better result than degrading.
  if (isOutOfQuota && (via?.kind === "skill" || via?.kind === "degrade")) return undefined;
  return via && { via };
}

function nextRetry({ step: { retry, action } }: Instance, failed: Attempt[], last: Attempt): Candidate | undefined {
  const timedOut = failed.some(({ result }) => result?.error?.cause === "timeout");
  const model = timedOut && isModelAction(action) ? retry.timeoutModel : undefined;
  const switches = model !== undefined && last.via.kind === "primary" && last.via.model === undefined;
  if (!switches && (failed.length >= retry.maxAttempts || !last.result?.error?.retryable)) return undefined;
  return { via: { kind: "primary", model }, notBefore: endOfBackoff(retry, failed) };
}

function endOfBackoff({ delay, backoff = 2 }: Retry, failed: Attempt[]): number {
  const seconds = Math.min(delay && delay * backoff ** (failed.length - 1), Math.max(delay, LONGEST_BACKOFF_SECONDS));
  return (failed.at(-1)?.endedAt ?? 0) + seconds * 1000;
}

/** A container's retry opens at once, and the steps inside wait out its backoff. */
export function backoffAround({ body: { owner } }: Instance): number | undefined {
  if (!owner) return undefined;
  const failed = owner.attempt.via.kind === "primary" ? failedAttempts(owner.instance) : [];
  return failed.length > 0 ? endOfBackoff(owner.instance.step.retry, failed) : backoffAround(owner.instance);
}

function alternatives({ step }: Instance, world: World): Via[] {
  const skills = !step.forEach && isModelAction(step.action) ? world.alternativeSkills(step.action) : [];
  return [
    ...step.fallbacks.map((_, index): Via => ({ kind: "fallback", index })),
    ...skills.map((skill): Via => ({ kind: "skill", skill })),
    ...(step.standIn ? [{ kind: "stand_in" } as const] : []),
    ...(step.degrade ? [{ kind: "degrade" } as const] : []),
  ];
}

/** Applies the step's policy once nothing is left to try. */
export function giveUp(instance: Instance, last: Failure): Fact[] {
  const { step } = instance;
  // An empty cache says less than the failure that led to it.
  const error = chainOf(instance).findLast(({ via }) => via.kind !== "degrade")?.result?.error ?? last;
  const policy = (error.cause === "timeout" ? step.onTimeout : undefined) ?? step.onFail;
  const passable = !leavesApprovalOpen(instance);
  if (policy === "skip" && passable)
    return [finish(instance, { status: "skipped", skip: "tolerated", reason: error.message })];
  if ((policy === "pause" || policy === "notify") && !haltOver(instance)) {
    const prompt = `${step.id} failed: ${error.message}`;
    return [ask(instance, "failure", prompt, passable ? ["resume", "skip", "force-pass"] : ["resume"])];
  }
  return fail(instance, error.message, policy === "next_round" ? "round" : "failure");
}
