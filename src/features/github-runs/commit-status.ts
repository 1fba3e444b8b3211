// The status `baton/<workflow>` of the commit that a run is about. It is green only once the run has succeeded.

import { oneLine } from "../../base/text/plain.js";
import { actionsRunUrl } from "../../clients/github/actions.js";
import { type CommitStatus, latestState, setStatus } from "../../clients/github/statuses.js";
import { openWaits } from "../../engine/state.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { checkedCommit, isFromFork, shownOn } from "./event.js";
import { isForbidden, type JobContext, orDefer } from "./job.js";
import { type ProjectContext, urlOf } from "./project-context.js";

const ENDED = { success: "success", failed: "failure", aborted: "error" } as const;

export async function postRunStatus(context: ProjectContext, run: Run): Promise<void> {
  const commit = markOf(run, "github/commit");
  if (!commit) return;
  const { end, workflow } = run.state;
  const state = end ? ENDED[end.status] : markOf(run, "github/trouble") ? "error" : "pending";
  const description = run.secrets.redact(oneLine(standingOf(run)));
  await postCommitStatus(context, commit, workflow.name, { state, description, url: urlOf(context, run) });
}

/** A commit that the workflow applies to, and was not run on, must not look as if it had passed. */
export async function failUnchecked(context: JobContext, workflow: string, reason: string): Promise<undefined> {
  const commit = checkedCommit(context);
  const advice = context.payload.pull_request && `A writer can comment: /baton run workflow ${workflow}`;
  context.log.fail(advice ? `${reason} ${advice}` : reason);
  if (commit && !isFromFork(context))
    await postCommitStatus(context, commit, workflow, { state: "pending", description: advice ?? reason });
}

/** A job that starts nothing, as for an unrelated label, must not cover an earlier job's result with a green one. */
export async function keepVerdict(context: JobContext, workflow: string): Promise<void> {
  const commit = shownOn(context);
  const status = `baton/${workflow}`;
  // A job without the scope `statuses` has set none.
  const unlessForbidden = (error: unknown) => (isForbidden(error) ? undefined : Promise.reject(error));
  const state = commit && (await latestState(context.github, commit, status).catch(unlessForbidden));
  if (state && state !== "success") context.log.fail(`This commit has not passed: its status ${status} is ${state}.`);
}

/** GitHub shows this job's result on the commit, and has none for "not yet". */
export function failUnlessPassed(context: JobContext, run: Run): void {
  if (!shownOn(context)) return;
  const status = `baton/${run.state.workflow.name}`;
  context.log.fail(`This commit has not passed yet. ${standingOf(run)}. The status ${status} will give the result.`);
}

function standingOf(run: Run): string {
  const { end } = run.state;
  if (end) return end.status === "success" ? "Passed" : (end.reason ?? end.status);
  const queued = markOf(run, "github/queued");
  const [waiting] = openWaits(run.state);
  return (
    markOf(run, "github/trouble") ??
    (queued ? `Queued behind run ${queued}` : waiting ? `Waiting at ${waiting.instance.step.id}` : "Running")
  );
}

async function postCommitStatus(
  context: JobContext,
  commit: string,
  workflow: string,
  status: Omit<CommitStatus, "context">,
) {
  const { github, actions, inputs, log } = context;
  const url = status.url ?? actionsRunUrl(github, actions.run);
  const posting = setStatus(github, commit, { ...status, url, context: `baton/${workflow}` }).catch(
    (error: unknown) => {
      // A job of the user's own may well do without.
      if (inputs.defer || !isForbidden(error)) throw error;
      log.info("The commit gets no status, because this job lacks `statuses: write`.");
    },
  );
  await orDefer(context, "set the commit's status", posting);
}
