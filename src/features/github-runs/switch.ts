// `mode: switch`: puts a run's commit in the checkout, so that `github.setup` installs that commit's dependencies.

import { detachAt } from "../../clients/git/runner-checkout.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { admit, allowsOfEvent, Declined } from "./access.js";
import { isFromFork } from "./event.js";
import type { JobContext } from "./job.js";
import { findRun, namedRun, type Session } from "./session.js";

export async function switchForSetup(session: Session): Promise<void> {
  const commit = session.inputs.commit ?? (await findCommit(session));
  if (!commit || commit === session.sha) return;
  await detachAt(session.git, commit);
  session.log.info(`Setting up on commit ${commit}.`);
  session.log.setOutput("commit", commit);
}

/**
 * Only these events check out the default branch for a run about another commit. Set-up steps are not confined, so they
 * never get the commit of a fork or of an untrusted run.
 */
export function commitForSetup({ eventName }: JobContext, run: Run): string | undefined {
  const { origin, base } = run.state.start;
  const isAboutCommit = origin.pr !== undefined || markOf(run, "github/commit") !== undefined;
  const isElsewhere = isAboutCommit && ["workflow_dispatch", "workflow_run"].includes(eventName);
  return isElsewhere && !origin.untrusted ? base.commit : undefined;
}

async function findCommit(session: Session): Promise<string | undefined> {
  const { inputs, project, payload } = session;
  const workflow = () => requireWorkflow(project, inputs.workflow ?? "").workflow;
  const named = namedRun(session);
  if (named) {
    const run = await findRun(session, workflow().name, named);
    return run && commitForSetup(session, run);
  }
  if (!payload.workflow_run || isFromFork(session)) return undefined;
  // No run exists yet, so the sender is judged here as the run's start will judge them.
  try {
    const { untrusted } = await admit(session, allowsOfEvent(workflow(), session));
    return untrusted ? undefined : payload.workflow_run.head_sha;
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}
