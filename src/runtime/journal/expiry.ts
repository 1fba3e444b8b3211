// A wait expires at its deadline, but the journal says so only when something next writes to it. These are for readers.
import { apply } from "../../engine/fold.js";
import { openWaits, type RunState } from "../../engine/state.js";
import { waitTransition } from "../../engine/waits.js";
import type { Run } from "./run.js";
import type { RunSummary } from "./summary.js";

/** An executor at work records an expiry itself. */
export function expiredWaits(state: RunState, now: number): ReturnType<typeof openWaits> {
  if (state.executors.size > 0) return [];
  return openWaits(state).filter(({ wait }) => wait.kind !== "quota" && (wait.deadline ?? Infinity) <= now);
}

/** Brings the run's state, and not its journal, up to now. Record nothing on it afterwards. */
export function showExpiries(run: Run): Run {
  for (const { instance, wait } of expiredWaits(run.state, Date.now())) {
    if (run.state.end) break;
    for (const fact of waitTransition(run, instance, wait))
      apply(run.state, { ...fact, event: "", at: wait.deadline ?? 0 });
  }
  return run;
}

/** The same for a run in a list. */
export function withExpiries<Summary extends RunSummary>(summary: Summary): Summary {
  if (summary.status !== "paused" && summary.status !== "escalated") return summary;
  const expired = summary.waiting.filter(
    ({ kind, deadline }) => kind !== "quota" && deadline !== undefined && Date.parse(deadline) <= Date.now(),
  );
  const fatal = expired.find(({ on_timeout }) => on_timeout !== "skip");
  if (fatal) return { ...summary, status: "aborted", updated: fatal.deadline ?? summary.updated, waiting: [] };
  return { ...summary, waiting: summary.waiting.filter((wait) => !expired.includes(wait)) };
}
