// `mode: conclude`: records how a failed, rejected or cancelled Actions run ended, and does what its jobs deferred.

import { UserError } from "../../base/errors.js";
import { type EnvironmentReview, ranOutOfTime, reviewHistory } from "../../clients/github/actions.js";
import { openWaits } from "../../engine/state.js";
import { recordRequest } from "../../runtime/journal/inbox.js";
import { markOf, parkedWaits } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { giveUpTurn, leaveQueue } from "./concurrency.js";
import { shownOn } from "./event.js";
import { askAgain } from "./gate.js";
import { markStopped } from "./marks.js";
import { findRun, namedRun, needsOf, type ProjectContext } from "./project-context.js";
import { idFromEvent } from "./start.js";
import { announce, report } from "./status.js";

export async function conclude(context: ProjectContext): Promise<void> {
  if (!context.inputs.workflow) throw new UserError("`mode: conclude` needs the `workflow` input");
  const { name } = requireWorkflow(context.project, context.inputs.workflow).workflow;
  const run = await findRun(context, name, namedRun(context) ?? idFromEvent(context));
  if (!run) return context.log.info("No run was started, so there is nothing to record.");
  const reviews = run.state.end ? [] : (await reviewHistory(context.github, context.actions.run)).reviews;
  const rejection = reviews.find(({ approved }) => !approved);
  const cancelled = jobsThatEnded(context, "cancelled").length > 0;
  const isOutOfTime = cancelled && !run.state.end && (await ranOutOfTime(context.github, context.actions));
  let hasStopped = false;
  await update(run, () => {
    for (const { id, actions } of [...run.state.executors.values()]) {
      if (actions?.run === String(context.actions.run)) run.record({ type: "left", executor: id, lost: true });
    }
    hasStopped = !run.state.end && !rejection && isOurs(context, run) && !stoppedInOrder(context, run);
    if (hasStopped) recordStop(context, run, isOutOfTime);
    else if (rejection && !run.state.end) recordRejection(run, rejection);
  });
  await (hasStopped ? giveUpTurn(context, run) : leaveQueue(context, run));
  // A job that succeeded and left trouble behind is asking for `--adopt`.
  const isStuck = markOf(run, "github/trouble") !== undefined && stoppedInOrder(context, run);
  await announce(context, run, { isStuck: isStuck && jobsThatEnded(context, "failure").length === 0 });
  await report(context, run);
  const { end } = run.state;
  if (end?.status === "aborted") context.log.annotate("warning", `Run ${run.id} was aborted: ${end.reason}`);
}

/**
 * Actions runs are numbered in order. Once a later one has taken the run up, this one's end means nothing. Nor does it
 * once a comment has asked for a later one.
 */
function isOurs({ actions }: ProjectContext, run: Run): boolean {
  const latest = markOf(run, "github/actions")?.run ?? 0;
  return latest < actions.run || (latest === actions.run && !markOf(run, "github/pending"));
}

/** The jobs left the run queued or waiting. One deferred its bookkeeping, or failed only so as not to be green. */
function stoppedInOrder(context: ProjectContext, run: Run): boolean {
  const isAtRest = (markOf(run, "github/queued") ?? markOf(run, "github/trouble")) || parkedWaits(run).length > 0;
  if (!isAtRest || jobsThatEnded(context, "cancelled").length > 0) return false;
  return shownOn(context) !== undefined || [...needsOf(context).values()].some(({ outputs }) => outputs?.deferred);
}

function recordRejection(run: Run, { user, comment, environments }: EnvironmentReview): void {
  const by = { name: user, via: "environment" };
  const gate = markOf(run, "github/gates")?.find(({ environment }) => environments.includes(environment.toLowerCase()));
  const open = openWaits(run.state).find(
    ({ instance, wait }) => instance.path === gate?.step && wait.kind === "approve",
  );
  const reason = `${user} rejected ${gate?.step ?? environments.join(", ")}${comment ? `: ${comment}` : ""}`;
  if (open) recordRequest(run, { choice: "reject", step: open.wait.id, by, text: comment || undefined });
  // The gate was being asked again, for a run that had passed it before.
  else run.record({ type: "ended", status: "aborted", by, reason: run.secrets.redact(reason) });
}

function jobsThatEnded(context: ProjectContext, how: "failure" | "cancelled"): string[] {
  return [...needsOf(context)].filter(([, { result }]) => result === how).map(([id]) => id);
}

function recordStop(context: ProjectContext, run: Run, isOutOfTime: boolean): void {
  const failed = jobsThatEnded(context, "failure");
  const cancelled = jobsThatEnded(context, "cancelled");
  // This job runs only after a failure or a cancel, and a cancel between two jobs marks neither.
  if (!isOutOfTime && (cancelled.length > 0 || (needsOf(context).size > 0 && failed.length === 0))) {
    run.record({ type: "ended", status: "aborted", reason: `Actions run ${context.actions.run} was cancelled` });
    return;
  }
  // A step that failed has said so itself, and its clean-up may be waiting for a person.
  const isExplained = markOf(run, "github/trouble") || (run.state.root.halt && openWaits(run.state).length > 0);
  const stopped = [...failed, ...cancelled];
  const which = stopped.length > 0 ? `the job ${stopped.join(", ")}` : "a job";
  const what = isOutOfTime ? "reached GitHub's limit of six hours" : "stopped before its work was done";
  markStopped(run, isExplained ? undefined : `${which} ${what}\n${askAgain(run, "go on")}`);
}
