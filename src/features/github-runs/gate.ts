// GitHub starts a gate's job when the environment has no reviewers, and when an admin skips them. So the job checks.

import { UserError } from "../../base/errors.js";
import { type EnvironmentReview, reviewHistory } from "../../clients/github/actions.js";
import { repositoryUrl } from "../../clients/github/client.js";
import { protectionOf } from "../../clients/github/environments.js";
import { isAmong, sameLogin } from "../../clients/github/people.js";
import { recordRequest } from "../../runtime/journal/inbox.js";
import type { Run } from "../../runtime/journal/run.js";
import type { Gate } from "../../workflow/plan/jobs.js";
import { approversOf } from "./approvers.js";
import { digestFor } from "./gate-review.js";
import { instanceOf, type JobView } from "./job-view.js";
import { markGate } from "./marks.js";
import { needsOf, type ProjectContext } from "./project-context.js";
import { isInHistory } from "./trust.js";

export function shut(gate: Gate, why: string, hint?: string): UserError {
  return new UserError(`the gate ${gate.step} stays shut: ${why}`, hint);
}

export function askAgain(run: Run, purpose = "ask again"): string {
  return `To ${purpose}, choose "Re-run all jobs", or comment: /baton resume ${run.id}`;
}

/** A schedule is nobody's request. */
export function isAsker({ state }: Run, login: string): boolean {
  const { by, trigger } = state.start.origin;
  return trigger !== "cron" && sameLogin(by.name, login);
}

/** The approval that GitHub has for this gate in this Actions run. */
export async function requireApproval(
  context: ProjectContext,
  run: Run,
  view: JobView,
  gate: Gate,
): Promise<EnvironmentReview> {
  const { github, actions, project } = context;
  const { environment } = gate;
  const [protection, { reviews, bypassed }] = await Promise.all([
    protectionOf(github, environment),
    reviewHistory(github, actions.run),
  ]);
  if (!protection.hasReviewers) {
    throw shut(
      gate,
      `the environment "${environment}" has no required reviewers`,
      `Add some at ${repositoryUrl(github)}/settings/environments, or set \`github.approvals: comment\` in baton.yaml if your plan has none. ${askAgain(run)}`,
    );
  }
  // A rejection of any gate aborts the run, but `conclude` cannot record that while another gate still waits.
  const rejection = reviews.find(({ approved }) => !approved);
  if (rejection) throw shut(gate, `${rejection.user} rejected ${rejection.environments.join(", ")}`);
  // Reviews name no job and no attempt, so any of them, or a bypass, may be what started this job.
  // A re-run keeps them all: only a new Actions run asks afresh.
  const askAfresh = `To ask again, comment: /baton resume ${run.id}`;
  if (bypassed.includes(environment.toLowerCase()))
    throw shut(gate, `an admin bypassed the reviewers of "${environment}" in this Actions run`, askAfresh);
  const approvals = reviews.filter(({ environments }) => environments.includes(environment.toLowerCase()));
  const approval = approvals.at(-1);
  if (!approval) throw shut(gate, `nobody approved "${environment}" in this Actions run`, askAgain(run));
  if (approvals.length < view.reviewsNeeded(gate))
    throw shut(gate, `the approval of "${environment}" was for an earlier gate`, askAgain(run));
  const instance = instanceOf(run, gate);
  const approvers = instance && approversOf(instance);
  const stranger = approvers && approvals.find(({ user }) => !isAmong(approvers, user));
  if (stranger) throw shut(gate, `${stranger.user} is not one of its approvers`, askAfresh);
  const barsAsker = protection.preventSelfReview || project.settings.github.preventSelfReview;
  if (!barsAsker || !approvals.some(({ user }) => isAsker(run, user))) return approval;
  throw shut(
    gate,
    `${run.state.start.origin.by.name} asked for this run, and may not approve it too`,
    `To ask someone else, comment: /baton resume ${run.id}`,
  );
}

/** Throws unless the run is as its reviewer was shown it. */
export async function requireUnchanged(context: ProjectContext, run: Run, view: JobView, gate: Gate): Promise<void> {
  const { end } = run.state;
  if (end) throw shut(gate, `the run has ended (${end.status})${end.reason ? `: ${end.reason}` : ""}`);
  const now = await digestFor(run, view, view.job, gate);
  // A job that is run again has results of its own by now.
  const compared = context.actions.attempt > 1 ? now.slice(0, now.indexOf("-")) : now;
  const isShown = [...needsOf(context).values()].some(({ outputs }) => outputs?.shown?.includes(compared));
  if (!isShown)
    throw shut(gate, "the run's results or files have changed since they were shown for review", askAgain(run));
}

/** An environment's branch rules judge the ref that the job started on, and know nothing of the run's own commit. */
export async function requireAllowedBranch(context: ProjectContext, run: Run, environment: string): Promise<void> {
  const { commit } = run.state.start.base;
  if ((await isInHistory(context, commit)) || !(await protectionOf(context.github, environment)).hasBranchRules) return;
  throw new UserError(
    `the environment "${environment}" has branch rules, and the run's commit ${commit} is not in the history of ${context.ref}`,
    "Put an `approve` with that environment before the step.",
  );
}

export function recordApproval(
  { actions }: ProjectContext,
  run: Run,
  gate: Gate,
  { user, comment }: EnvironmentReview,
): void {
  const wait = instanceOf(run, gate)?.wait;
  if (wait?.kind === "approve" && !wait.decision) {
    recordRequest(run, {
      choice: "approve",
      step: wait.id,
      by: { name: user, via: "environment" },
      text: comment || undefined,
    });
  }
  markGate(run, { step: gate.step, environment: gate.environment, actions: actions.run, reviewer: user });
}
