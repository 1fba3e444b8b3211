// `mode: sweep`: applies deadlines, dispatches orphaned runs again, advances queues and prunes old runs.

import { explanationOf } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { hasEnded } from "../../clients/github/actions.js";
import { openWaits } from "../../engine/state.js";
import { type ListedRun, listOriginRuns } from "../../runtime/journal/listing.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { expiredRuns, pruneOnOrigin } from "../../runtime/prune.js";
import { advanceQueue } from "./concurrency.js";
import { cancelActionsRun, dispatchRun } from "./dispatch.js";
import { markResent, markStopped } from "./marks.js";
import { findRun, type ProjectContext } from "./project-context.js";
import { Queue } from "./queue.js";
import { announce } from "./status.js";

/** A run that kills its runner must not be started again for ever. */
const MOST_RESENDS = 3;
/** Of each workflow, however old: estimates are drawn from them. */
const RUNS_KEPT = 20;

export async function sweep(context: ProjectContext): Promise<void> {
  // One broken run must not keep the others waiting.
  const failing = (what: string) => (error: unknown) => context.log.fail(`${what}: ${explanationOf(error)}`);
  const runs = await listOriginRuns(context.environment.repo);
  for (const listed of runs.filter(needsAttention)) await sweepRun(context, listed).catch(failing(`Run ${listed.run}`));
  for (const queue of await Queue.all(context))
    await advanceQueue(context, queue).catch(failing(`A queue of ${queue.workflow}`));
  const olderThan = context.environment.settings.github.keepDays * 86_400;
  const expired = expiredRuns(runs, { olderThan, keep: RUNS_KEPT }, Date.now());
  await pruneOnOrigin(context.environment.repo, expired);
  context.log.info(`Looked at ${count(runs.length, "run")}, and removed ${expired.length}.`);
}

function needsAttention({ marks, status, waiting }: ListedRun): boolean {
  if (!marks?.["github/home"] || status === "success" || status === "failed" || status === "aborted") return false;
  const isOverdue = waiting.some(({ deadline }) => deadline !== undefined && Date.parse(deadline) <= Date.now());
  return isOverdue || status === "running" || Boolean(marks["github/pending"]);
}

async function sweepRun(context: ProjectContext, { workflow, run: id }: ListedRun): Promise<void> {
  const run = await findRun(context, workflow, id);
  if (!run) return;
  const waits = openWaits(run.state).map(({ wait }) => wait.id);
  let isDue = false;
  await update(run, async () => {
    run.scheduler.releaseQuotas();
    // The end of one wait may open another, so counting them would not tell.
    const open = new Set(openWaits(run.state).map(({ wait }) => wait.id));
    const expired = waits.some((wait) => !open.has(wait));
    isDue = !run.state.end && (expired || (await isOrphaned(context, run)));
    if (!isDue) return;
    const resent = (markOf(run, "github/resent") ?? 0) + (expired ? 0 : 1);
    isDue = resent <= MOST_RESENDS;
    if (isDue) {
      markResent(run, resent);
      return run.settle();
    }
    for (const executor of [...run.state.executors.keys()]) run.record({ type: "left", executor, lost: true });
    const advice = `Look at its Actions runs, then comment: /baton resume ${id}`;
    markStopped(run, `it was dispatched ${MOST_RESENDS} more times, and no job finished\n${advice}`);
  });
  if (run.state.end) {
    context.log.info(`Run ${id} has ended: ${run.state.end.reason ?? run.state.end.status}`);
    await cancelActionsRun(context, run);
  }
  await announce(context, run);
  if (isDue) await dispatchRun(context, run);
}

/** Whether the run has work that no Actions run is going to do. One that a laptop has taken over is left alone. */
async function isOrphaned({ github }: ProjectContext, run: Run): Promise<boolean> {
  const { executors, rest } = run.state;
  if (markOf(run, "github/queued") || [...executors.values()].some(({ actions }) => !actions)) return false;
  if (markOf(run, "github/pending")) return true;
  const latest = markOf(run, "github/actions");
  return (executors.size > 0 || rest === "running") && (!latest || (await hasEnded(github, latest)));
}
