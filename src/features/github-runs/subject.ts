// What a run on GitHub is about, and the commit that it works on.

import { findFollowUp } from "../../clients/github/own-pulls.js";
import { lookUpPull } from "../../clients/github/pulls.js";
import type { Origin, Start } from "../../engine/events.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { walk } from "../../workflow/language/tree.js";
import { grantsOf } from "../../workflow/plan/powers.js";
import type { Grant } from "../../workflow/step-types/descriptor.js";
import { eventFacts, type Subject } from "../../workflow/triggers/events.js";
import { Refused } from "./access.js";
import { checkedCommit } from "./event.js";
import type { JobContext } from "./job.js";

const NOT_FOR_FORKS = ["secret", "permission", "environment", "mcp"];

export interface About {
  origin: Partial<Origin>;
  /** Absent where it is the job's own checkout. */
  base?: Start["base"];
  /** The commit that gets the run's status. */
  commit?: string;
  isFork?: boolean;
}

/** A run about a pull request works on its head, whether an event or a command starts it. */
export async function aboutEvent(
  context: JobContext,
  workflow: Workflow,
  { isCommand }: { isCommand: boolean },
): Promise<About> {
  const { eventName, payload, ref, github, inputs } = context;
  const { event, pr, subject = subjectOfRef(ref) } = eventFacts({ name: eventName, payload: payload as Json });
  const ofRun: string | undefined = eventName === "workflow_run" ? payload.workflow_run?.head_sha : undefined;
  if (!("number" in subject)) {
    const origin = { event, ref, subject: `${subject.kind}/${subject.name}` };
    const base = ofRun ? { commit: ofRun, branch: subject.name } : undefined;
    return { origin, base, commit: ofRun ?? checkedCommit(context) };
  }
  const origin = { event, pr, ref, issue: subject.number, subject: `${subject.kind}/${subject.number}` };
  if (subject.kind === "issue" && isCommand && pushes(workflow)) {
    // A second command goes on from the pull request that the first one opened.
    const open = await findFollowUp(context.author, workflow.name, subject.number);
    if (!open) return { origin };
    const { number, base, head, sha } = open;
    return { origin: { ...origin, pr: { number, base, head } }, base: { commit: sha, branch: head } };
  }
  // The sender of a repository_dispatch writes its payload, so that may not choose the commit.
  if (subject.kind === "issue" || eventName === "repository_dispatch") return { origin };
  // The queue tests a commit of its own, and cannot wait behind the pull request's runs.
  if (eventName === "merge_group") return { origin: { ...origin, subject: `branch/${pr?.head}` }, commit: context.sha };
  if (pr && !isCommand) {
    // The test merge that GitHub checks out is gone after the next push. A real merge is not, and a hand-written job
    // keeps its own checkout.
    if (payload.pull_request?.merged) return { origin };
    const commit: string = ofRun ?? payload.pull_request?.head.sha;
    const base = inputs.job === undefined ? undefined : { commit, branch: pr.head };
    return { origin, base, commit: payload.action === "closed" ? undefined : commit };
  }
  const { sha, isFork, ...found } = await lookUpPull(github, subject.number);
  // A fork's branch is often called `main` too.
  const branch = isFork ? `pull/${subject.number}` : found.head;
  return { origin: { ...origin, pr: found }, base: { commit: sha, branch }, commit: sha, isFork };
}

/** A fork's code may be read and tested in the sandbox, by a workflow that holds nothing and pushes nothing. */
export function requireFitForForks(workflow: Workflow): void {
  for (const visit of walk(workflow.steps)) {
    const held = grantsOf(visit).find((grant) => NOT_FOR_FORKS.includes(grant.kind) || isPush(grant));
    if (held) throw new Refused(`this pull request comes from a fork, and the step ${visit.step.id} has ${held.name}`);
  }
}

function isPush({ kind, name }: Grant): boolean {
  return kind === "post" && name === "open_pr";
}

function pushes(workflow: Workflow): boolean {
  return [...walk(workflow.steps)].flatMap(grantsOf).some(isPush);
}

function subjectOfRef(ref: string): Subject {
  return { kind: ref.startsWith("refs/tags/") ? "tag" : "branch", name: ref.replace(/^refs\/(heads|tags)\//, "") };
}
