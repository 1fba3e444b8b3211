// Starting an Actions run for a run that can go on, and stopping one that is no longer wanted.

import { UserError } from "../base/errors.js";
import { fetchCommits, remoteTip } from "../clients/git/remote-branch.js";
import { cancel, dispatch } from "../clients/github/actions.js";
import { GitHubError } from "../clients/github/errors.js";
import { defaultBranch } from "../clients/github/pulls.js";
import { markOf } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { compiledName, RUN_INPUT } from "../workflow/compile/wiring.js";
import { log, orWarn } from "./log.js";
import type { Session } from "./session.js";
import { findUntrustedFile, knowsTeam } from "./trust.js";

/** GitHub refuses the dispatch, and will until a person mends something. */
export class CannotWake extends UserError {}

export async function wake(session: Session, run: Run): Promise<void> {
  const home = markOf(run, "github/home");
  const file = home?.file ?? compiledName(run.state.workflow.name);
  const ref = await refFor(session, run, home?.ref);
  try {
    await dispatch(session.github, file, ref, { [RUN_INPUT]: run.id });
  } catch (error) {
    if (!(error instanceof GitHubError) || (error.status !== 404 && error.status !== 422)) throw error;
    const unwired =
      home?.compiled === false
        ? `Give it a \`workflow_dispatch\` trigger with an input named ${RUN_INPUT}.`
        : "Run `baton compile`, and commit the result.";
    const hint = (await remoteTip(session.git, "origin", ref))
      ? unwired
      : `It has been deleted. Restore it, or end the run: /baton abort ${run.id}`;
    throw new CannotWake(`could not start ${file} on ${ref}: ${error.message}`, hint, { cause: error });
  }
  log(`Dispatched ${file} for run ${run.id}.`);
}

/** A pull request's own ref cannot be dispatched. Its base will do, unless the workflow or team is its own. */
async function refFor(session: Session, run: Run, ref: string | undefined): Promise<string> {
  const { git, github } = session;
  const { pr } = run.state.start.origin;
  if (ref && !ref.startsWith("refs/pull/")) return ref;
  if (!ref || !pr) return `refs/heads/${await defaultBranch(github)}`;
  const tip = await remoteTip(git, "origin", `refs/heads/${pr.base}`);
  if (tip) await fetchCommits(git, "origin", [tip]);
  const isKnown =
    tip && !(await findUntrustedFile(session, run.pinned.pin, tip)) && (await knowsTeam(session, run.pinned, tip));
  return `refs/heads/${isKnown ? pr.base : pr.head}`;
}

/** Ends the latest Actions run of a run that is over, so that no step goes on and no reviewer is asked. */
export async function stopActions({ github, actions }: Session, run: Run): Promise<void> {
  const latest = markOf(run, "github/actions")?.run;
  if (latest && latest !== actions.run) await orWarn(`cancel Actions run ${latest}`, cancel(github, latest));
}
