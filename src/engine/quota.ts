// A vendor's limits are no fault of the step: a rate limit is waited out, and a spent quota parks the run.
import type { Fact } from "./events.js";
import { type Attempt, chainOf, type Instance, openWaits, type RunState } from "./state.js";
import { ask, LATEST_TIME } from "./transitions.js";
import { release } from "./waits.js";

/** Later rate limits count as failures, so a server that never relents does not hold the run for ever. */
const FREE_WAITS = 5;
/** A longer wait is treated as a quota, so that no executor sits through it. */
const LONGEST_WAIT_SECONDS = 600;
const UNKNOWN_RESET_MS = 3_600_000;
/** For a reset that is said to be past already: the two clocks differ, or the time was rounded. */
const STALE_RESET_MS = 60_000;

/** When the quota that stopped an attempt is expected back. Nothing if none did. */
export function resetOf({ result, endedAt = 0 }: Attempt): number | undefined {
  const { quota, retryAfter = 0 } = result?.error ?? {};
  if (!quota && retryAfter <= LONGEST_WAIT_SECONDS) return undefined;
  const reset = quota?.resetsAt ?? Math.min(endedAt + (retryAfter * 1000 || UNKNOWN_RESET_MS), LATEST_TIME);
  return reset > endedAt ? reset : endedAt + STALE_RESET_MS;
}

/** The attempts that met a rate limit, and are not held against the step. */
export function waitedOut(instance: Instance): Attempt[] {
  return chainOf(instance)
    .filter((attempt) => attempt.result?.error?.retryAfter !== undefined && resetOf(attempt) === undefined)
    .slice(0, FREE_WAITS);
}

/** The wait for the first reset among the quotas that the step has met, if it has met any. */
export function waitForQuota(instance: Instance): Fact | undefined {
  const [first] = chainOf(instance)
    .flatMap((attempt) => {
      const deadline = resetOf(attempt);
      return deadline === undefined ? [] : { deadline, message: attempt.result?.error?.message ?? "" };
    })
    .sort((a, b) => a.deadline - b.deadline);
  return first && ask(instance, "quota", first.message, ["resume"], { deadline: first.deadline });
}

/**
 * Ends the waits whose reset has come. Only whoever will do the steps, or send for someone, records these: any other
 * writer would leave the run stopped with nothing to say that it is due.
 */
export function quotaReleases(state: RunState, now: number): Fact[] {
  return openWaits(state)
    .filter(({ wait: { kind, deadline = 0 } }) => kind === "quota" && deadline <= now)
    .map(({ wait }) => release(wait));
}

/** When a run that waits for quotas, and for nothing else, can go on. */
export function nextReset(state: RunState): number | undefined {
  const waits = openWaits(state).map(({ wait }) => wait);
  const isParked = state.executors.size === 0 && waits.length > 0 && waits.every(({ kind }) => kind === "quota");
  return isParked ? Math.min(...waits.map(({ deadline = 0 }) => deadline)) : undefined;
}
