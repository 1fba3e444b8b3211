// Applies a workflow's `concurrency`: a run waits in the queue of its subject, or replaces the runs there.

import { setTimeout as sleep } from "node:timers/promises";
import { explanationOf } from "../../base/errors.js";
import { hasEnded } from "../../clients/github/actions.js";
import type { Person } from "../../engine/events.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { CannotDispatch, cancelActionsRun, dispatchRun } from "./dispatch.js";
import { orDefer } from "./job.js";
import { markUndispatchable, markUnqueued } from "./marks.js";
import { rivalOnPull } from "./newest.js";
import { findRun, type ProjectContext } from "./project-context.js";
import { Queue } from "./queue.js";
import { announce } from "./status.js";

/** GitHub kills a cancelled job's steps within about ten seconds. */
const SECONDS_TO_STOP = 30;

function queueOf(context: ProjectContext, { state, id }: Run): Queue {
  return Queue.of(context, state.workflow.name, state.start.origin.subject ?? id);
}

/** Gives the run that is ahead, if this one has to wait. Only a run that is just starting replaces others. */
export async function enterQueue(context: ProjectContext, run: Run): Promise<string | undefined> {
  const queue = queueOf(context, run);
  const isStarting = !markOf(run, "github/actions") && !markOf(run, "github/queued");
  const rival = isStarting ? await rivalOnPull(context, run) : undefined;
  if (rival?.isNewer) {
    await abort(run, `replaced by run ${rival.run}`);
    return undefined;
  }
  if (rival || (isStarting && run.state.workflow.concurrency === "cancel")) {
    // The run of the older commit holds no place in the queue while it waits for a person.
    for (const id of new Set([...(await queue.seize(run.id)), ...(rival ? [rival.run] : [])]))
      await replace(context, id, run);
  }
  return queue.enter(run.id);
}

export async function abort(run: Run, reason: string, by?: Person): Promise<void> {
  await update(run, () => {
    if (!run.state.end) run.record({ type: "ended", status: "aborted", by, reason });
  });
}

async function replace(context: ProjectContext, id: string, successor: Run): Promise<void> {
  const old = await findRun(context, successor.state.workflow.name, id);
  if (!old || old.state.end) return;
  await abort(old, `replaced by run ${successor.id}`, successor.state.start.origin.by);
  context.log.info(`Replaced run ${id}.`);
  await cancelActionsRun(context, old);
  await announce(context, old);
  const actions = markOf(old, "github/actions");
  for (let waited = 0; actions && old.state.executors.size > 0 && waited < SECONDS_TO_STOP; waited++) {
    if (await hasEnded(context.github, actions)) return;
    await sleep(1000);
    await update(old);
  }
}

/** Releases the queue, and dispatches the next run. If that fails, the sweep does it. */
export async function leaveQueue(context: ProjectContext, run: Run): Promise<void> {
  await orDefer(context, "start the next run in the queue", advanceQueue(context, queueOf(context, run)));
}

/** For a job that could not go on. If it never took the run up, the run is still first in its queue, and must not stay. */
export async function giveUpTurn(context: ProjectContext, run: Run): Promise<void> {
  if (markOf(run, "github/actions")?.run === context.actions.run) return leaveQueue(context, run);
  const leave = async () => {
    if (markOf(run, "github/queued")) await update(run, () => markUnqueued(run));
    await advanceQueue(context, queueOf(context, run), [run.id]);
  };
  await orDefer(context, "start the next run in the queue", leave());
}

/** `stuck` names the runs that cannot be started. They leave the queue, or those behind them would wait for ever. */
export async function advanceQueue(context: ProjectContext, queue: Queue, stuck: string[] = []): Promise<void> {
  const opened = new Map<string, Run | undefined>();
  const next = await queue.release(async (id) => {
    if (stuck.includes(id)) return true;
    const run = await findRun(context, queue.workflow, id);
    opened.set(id, run);
    return !run || run.state.end !== undefined;
  });
  const run = next === undefined ? undefined : opened.get(next);
  if (!run) return;
  try {
    await dispatchRun(context, run);
  } catch (error) {
    if (!(error instanceof CannotDispatch)) throw error;
    const trouble = `${explanationOf(error)}\nTo go on, comment: /baton resume ${run.id}`;
    await update(run, () => markUndispatchable(run, trouble));
    await announce(context, run, { isStuck: true });
    await advanceQueue(context, queue, [...stuck, run.id]);
  }
}
