// `mode: sweep`: does what time has made due, and sends again what was lost on the way.
import { explanationOf } from "../base/errors.js";
import { count } from "../base/text/amounts.js";
import { hasEnded } from "../clients/github/actions.js";
import { type ListedRun, listOriginRuns } from "../runtime/journal/listing.js";
import { markOf, setMark } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { update } from "../runtime/journal/run-lock.js";
import { expiredRuns, KEPT_SECONDS, pruneOnOrigin } from "../runtime/prune.js";
import type { ActionContext } from "./context.js";
import { fail, log } from "./log.js";
import { Queue } from "./queue.js";
import { findRun, openSession, type Session } from "./session.js";
import { announce } from "./status.js";
import { advance } from "./turn.js";
import { stopActions, wake } from "./wake.js";

/** A run that kills its runner must not be started again for ever. */
const MOST_RESENDS = 3;
/** Of each workflow, however old: estimates and version metrics are drawn from them. */
const RUNS_KEPT = 20;

export async function sweep(context: ActionContext): Promise<void> {
  const session = await openSession(context);
  // One broken run must not keep the others waiting.
  const failing = (what: string) => (error: unknown) => fail(`${what}: ${explanationOf(error)}`);
  const runs = await listOriginRuns(session.environment.repo);
  for (const listed of runs.filter(needsALook)) await tend(session, listed).catch(failing(`Run ${listed.run}`));
  for (const queue of await Queue.all(session))
    await advance(session, queue).catch(failing(`A queue of ${queue.workflow}`));
  const expired = expiredRuns(runs, { olderThan: KEPT_SECONDS, keep: RUNS_KEPT }, Date.now());
  await pruneOnOrigin(session.environment.repo, expired);
  log(`Looked at ${count(runs.length, "run")}, and removed ${expired.length}.`);
}

function needsALook({ marks, status, waiting }: ListedRun): boolean {
  if (!marks?.["github/home"] || status === "success" || status === "failed" || status === "aborted") return false;
  const isOverdue = waiting.some(({ deadline }) => deadline !== undefined && Date.parse(deadline) <= Date.now());
  return isOverdue || status === "running" || Boolean(marks["github/pending"]);
}

async function tend(session: Session, { workflow, run: id }: ListedRun): Promise<void> {
  const run = await findRun(session, workflow, id);
  if (!run) return;
  const waiting = run.state.waiting.size;
  let isDue = false;
  await update(run, async () => {
    const expired = run.state.waiting.size < waiting;
    isDue = !run.state.end && (expired || (await isOrphaned(session, run)));
    if (!isDue) return;
    const resent = (markOf(run, "github/resent") ?? 0) + (expired ? 0 : 1);
    isDue = resent <= MOST_RESENDS;
    setMark(run, "github/resent", resent);
    setMark(run, "github/pending", isDue ? (markOf(run, "github/pending") ?? {}) : undefined);
    if (isDue) return run.settle();
    const advice = `Look at its Actions runs, then comment: /baton resume ${id}`;
    setMark(run, "github/trouble", `it was dispatched ${MOST_RESENDS} more times, and no job finished\n${advice}`);
    for (const executor of [...run.state.executors.keys()]) run.record({ type: "left", executor, lost: true });
    run.settle({ interrupted: true });
  });
  if (run.state.end) {
    log(`Run ${id} has ended: ${run.state.end.reason ?? run.state.end.status}`);
    await stopActions(session, run);
  }
  await announce(session, run);
  if (isDue) await wake(session, run);
}

/** Whether the run has work that no Actions run is going to do. One that a laptop has taken over is left alone. */
async function isOrphaned({ github }: Session, run: Run): Promise<boolean> {
  const { executors, rest } = run.state;
  if (markOf(run, "github/queued") || [...executors.values()].some(({ actions }) => !actions)) return false;
  if (markOf(run, "github/pending")) return true;
  const latest = markOf(run, "github/actions");
  return (executors.size > 0 || rest === "running") && (!latest || (await hasEnded(github, latest)));
}
