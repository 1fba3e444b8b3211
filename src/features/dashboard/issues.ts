// Review issues, for one step and from round to round of a loop.

import { printable } from "../../base/text/plain.js";
import { dataOf } from "../../engine/outputs.js";
import { type Body, childInstances, type EngineContext, type Instance } from "../../engine/state.js";
import { isMergedReviews, type MergedReviews, mergeReviews } from "../../runtime/steps/merge-reviews.js";
import { type ReviewIssue, reviewFrom } from "../../runtime/steps/review.js";
import { locationOf } from "../../runtime/steps/review-text.js";
import type { IssueView } from "./model.js";

const LONGEST_REMARK = 2000;

const isMerge = ({ step, end }: Instance) =>
  step.action.type === "merge_reviews" && !step.forEach && end?.status === "success";
const isReview = ({ step, attempts, end }: Instance) =>
  step.output.schema === "review" && !step.forEach && attempts.length > 0 && end !== undefined;

export function issuesOfStep(engine: EngineContext, instance: Instance): IssueView[] | undefined {
  if (isMerge(instance)) {
    const data = dataOf(engine, instance);
    return isMergedReviews(data) ? issuesIn(data) : undefined;
  }
  if (!isReview(instance) || instance.end?.status !== "success") return undefined;
  const review = reviewFrom(dataOf(engine, instance) ?? null);
  return "issues" in review ? review.issues.map(issueView) : undefined;
}

/** A round that was not reviewed has no entry. Where a loop has no `merge_reviews` step, its reviews are merged here. */
export function issuesByRound(engine: EngineContext, rounds: Body[]): Map<Body, IssueView[]> {
  const byRound = new Map<Body, IssueView[]>();
  const stepsByRound = rounds.map((round) => everyStepIn([...round.instances.values()]));
  const hasMerge = stepsByRound.flat().some(({ step }) => step.action.type === "merge_reviews");
  let previous: MergedReviews | undefined;
  for (const [index, round] of rounds.entries()) {
    const steps = stepsByRound[index] ?? [];
    const merge = steps.findLast(isMerge);
    const reviewers = hasMerge || !round.verdict ? [] : steps.filter(isReview);
    const reviews = reviewers.map((one) => ({
      reviewer: one.step.id,
      answer: one.end?.status === "success" ? { step: one.step.id, output: "", data: dataOf(engine, one) } : undefined,
    }));
    if (!merge && reviews.length === 0) continue;
    const data = merge ? dataOf(engine, merge) : mergeReviews({ kind: "merge_reviews", reviews, previous }).data;
    if (!isMergedReviews(data)) continue;
    byRound.set(round, issuesIn(data));
    previous = data;
  }
  return byRound;
}

/** An inner loop follows its own issues. */
function everyStepIn(instances: Instance[]): Instance[] {
  return instances.flatMap((one) =>
    one.step.action.type === "loop" ? [] : [one, ...everyStepIn(childInstances(one))],
  );
}

function issuesIn({ issues, fixed, round }: MergedReviews): IssueView[] {
  const shown = [...issues, ...fixed.filter(({ fixed_round }) => fixed_round === round)];
  return shown.map((issue) => ({ ...issueView(issue), status: issue.status }));
}

function issueView(issue: ReviewIssue): IssueView {
  const short = (text: string) =>
    printable(text.length > LONGEST_REMARK ? `${text.slice(0, LONGEST_REMARK)} [cut]` : text);
  return {
    id: short(issue.issue_id),
    severity: issue.severity,
    blocker: issue.blocker,
    where: short(locationOf(issue)),
    summary: issue.summary && short(issue.summary),
    fix: short(issue.suggested_fix),
    reviewers: issue.source_reviewers.map(short),
  };
}
