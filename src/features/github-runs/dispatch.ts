// Starting an Actions run for a run that can go on, and stopping one that is no longer wanted.

import { UserError } from "../../base/errors.js";
import { fetchCommits, remoteTip } from "../../clients/git/remote-branch.js";
import { cancel, dispatch } from "../../clients/github/actions.js";
import { GitHubError } from "../../clients/github/errors.js";
import { defaultBranch } from "../../clients/github/repository.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { compiledName, RUN_INPUT } from "../../workflow/compile/wiring.js";
import { orWarn } from "./job.js";
import type { ProjectContext } from "./project-context.js";
import { findUntrustedFile, isTrustedTeam } from "./trust.js";

/** GitHub refuses the dispatch, and will until a person mends something. */
export class CannotDispatch extends UserError {}

export async function dispatchRun(context: ProjectContext, run: Run): Promise<void> {
  const target = markOf(run, "github/home");
  const file = target?.file ?? compiledName(run.state.workflow.name);
  const ref = await refFor(context, run, target?.ref);
  try {
    await dispatch(context.github, file, ref, { [RUN_INPUT]: run.id });
  } catch (error) {
    if (!(error instanceof GitHubError) || (error.status !== 404 && error.status !== 422)) throw error;
    const unwired =
      target?.compiled === false
        ? `Give it a \`workflow_dispatch\` trigger with an input named ${RUN_INPUT}.`
        : "Run `baton compile`, and commit the result.";
    const hint = (await remoteTip(context.git, "origin", ref))
      ? unwired
      : `It has been deleted. Restore it, or end the run: /baton abort ${run.id}`;
    throw new CannotDispatch(`could not start ${file} on ${ref}: ${error.message}`, hint, { cause: error });
  }
  context.log.info(`Dispatched ${file} for run ${run.id}.`);
}

/** A pull request's own ref cannot be dispatched. Its base will do, unless the workflow or team is its own. */
async function refFor(context: ProjectContext, run: Run, ref: string | undefined): Promise<string> {
  const { git, github } = context;
  const { pr } = run.state.start.origin;
  if (ref && !ref.startsWith("refs/pull/")) return ref;
  if (!ref || !pr) return `refs/heads/${await defaultBranch(github)}`;
  const tip = await remoteTip(git, "origin", `refs/heads/${pr.base}`);
  if (tip) await fetchCommits(git, "origin", [tip]);
  const isKnown =
    tip && !(await findUntrustedFile(context, run.pinned.pin, tip)) && (await isTrustedTeam(context, run.pinned, tip));
  return `refs/heads/${isKnown ? pr.base : pr.head}`;
}

/** Ends the latest Actions run of a run that is over or was sent back, so that no step goes on and no reviewer is asked. */
export async function cancelActionsRun(context: ProjectContext, run: Run): Promise<void> {
  const { github, actions } = context;
  const latest = markOf(run, "github/actions")?.run;
  if (latest && latest !== actions.run) await orWarn(context, `cancel Actions run ${latest}`, cancel(github, latest));
}
