// `mode: switch`: puts a run's commit in the checkout, so that `github.setup` installs that commit's dependencies.

import { detachAt } from "../../clients/git/runner-checkout.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { admit, allowsOfEvent, Declined } from "./access.js";
import { isUnmergedAgentBranch } from "./agent-branch.js";
import { isFromFork } from "./event.js";
import type { JobContext } from "./job.js";
import { findRun, namedRun, type ProjectContext } from "./project-context.js";

export async function switchForSetup(context: ProjectContext): Promise<void> {
  const commit = context.inputs.commit ?? (await findCommit(context));
  if (!commit || commit === context.sha) return;
  await detachAt(context.git, commit);
  context.log.info(`Setting up on commit ${commit}.`);
  context.log.setOutput("commit", commit);
}

/**
 * Only these events check out the default branch for a run about another commit. Set-up steps are not confined, so they
 * never get the commit of a fork, of an untrusted run or of an agent's branch.
 */
export function commitForSetup({ eventName }: JobContext, run: Run): string | undefined {
  const { origin, base } = run.state.start;
  const isAboutCommit = origin.pr !== undefined || markOf(run, "github/commit") !== undefined;
  const isElsewhere = isAboutCommit && ["workflow_dispatch", "workflow_run"].includes(eventName);
  return isElsewhere && !origin.untrusted && origin.agentBranch === undefined ? base.commit : undefined;
}

async function findCommit(context: ProjectContext): Promise<string | undefined> {
  const { inputs, project, payload } = context;
  const workflow = () => requireWorkflow(project, inputs.workflow ?? "").workflow;
  const named = namedRun(context);
  if (named) {
    const run = await findRun(context, workflow().name, named);
    return run && commitForSetup(context, run);
  }
  if (!payload.workflow_run || isFromFork(context)) return undefined;
  // No run exists yet, so the sender is judged here as the run's start will judge them.
  try {
    const { untrusted } = await admit(context, allowsOfEvent(workflow(), context));
    const { head_sha, head_branch } = payload.workflow_run;
    return untrusted || (head_branch && (await isUnmergedAgentBranch(context, head_branch))) ? undefined : head_sha;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}
