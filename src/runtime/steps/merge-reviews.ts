// Joins reviewers' issue lists into one, and follows each issue from round to round. No model is asked.

import type { Finding, MergeWork, Outcome } from "../../engine/task.js";
import type { Json } from "../../workflow/language/model.js";
import { isRecord } from "../../workflow/language/values.js";
import { likeness, placeOf } from "./merge-reviews-match.js";
import { type Review, type ReviewIssue, readReview, reviewFrom, SEVERITIES } from "./review.js";
import { issueLines, reviewHeadline } from "./review-text.js";

export type TrackedIssue = ReviewIssue & {
  /** `open` is still open: an earlier round reported it too. */
  status: "new" | "open" | "fixed";
  first_round: number;
  fixed_round?: number;
  /** The steps that last reported it. */
  reported_by: string[];
};

/** The `data` of a `merge_reviews` step. */
export type MergedReviews = {
  approved: boolean;
  round: number;
  /** New and still open, strictest first. */
  issues: TrackedIssue[];
  /** In this round or any before it. */
  fixed: TrackedIssue[];
  /** One with a `fault` gave no readable review. */
  reviewers: { step: string; fault?: string }[];
};

const APPROVED = "ALL_UPSTREAM_APPROVED";

export function isMergedReviews(data: Json | undefined): data is MergedReviews {
  return isRecord(data) && [data.issues, data.fixed, data.reviewers].every(Array.isArray) && "round" in data;
}

export function mergeReviews({ reviews, previous }: MergeWork): Outcome {
  const before = isMergedReviews(previous) ? previous : undefined;
  const round = (before?.round ?? 0) + 1;
  const read = reviews.map(({ reviewer, answer }) => ({ step: reviewer, ...reviewIn(answer) }));
  const reviewers = read.map((review) => ({ step: review.step, ...("fault" in review && { fault: review.fault }) }));
  const silent = reviewers.filter(({ fault }) => fault).map(({ step }) => step);

  const reported = joinDuplicates(
    read.flatMap((review) => ("issues" in review ? [review] : [])),
    round,
  );
  const tracked = track(reported, before ? [...before.issues, ...before.fixed] : [], silent, round);
  const issues = tracked.filter(({ status }) => status !== "fixed").sort((a, b) => rank(a) - rank(b));
  const serious = issues.filter(({ blocker, severity }) => blocker || severity === "high");
  const blockers = serious.length + silent.length + Number(reviews.length === 0);
  const fixed = tracked.filter(({ status }) => status === "fixed");
  const data: MergedReviews = { approved: blockers === 0, round, issues, fixed, reviewers };

  const unanswered = reviewers.flatMap(({ step, fault }) => (fault ? `No review from ${step}: ${fault}` : []));
  const open = [...unanswered, ...issues.flatMap(issueLines)];
  // A reviewer's own words must not pass for the verdict where a condition looks for it with `contains`.
  const text = [reviewHeadline(data), ...open].join("\n").replaceAll("APPROVED", "approved");
  return { output: data.approved ? `${text}\n${APPROVED}` : text, data, blockers, feedback: open.join("\n") };
}

/** The issues of several reviews or merges as one list, strictest first, and the reviewers who gave none that can be read. */
export function issuesOf(reviews: MergeWork["reviews"]): { issues: ReviewIssue[]; silent: string[] } {
  const silent: string[] = [];
  const read = reviews.flatMap(({ reviewer: step, answer }) => {
    const merged = isMergedReviews(answer?.data) ? answer.data : undefined;
    const review = merged ?? reviewIn(answer);
    silent.push(...(merged?.reviewers ?? [{ step, ...review }]).flatMap((one) => ("fault" in one ? one.step : [])));
    return "issues" in review ? [{ step, issues: review.issues }] : [];
  });
  return { issues: joinDuplicates(read, 1).sort((a, b) => rank(a) - rank(b)), silent };
}

function reviewIn(answer: Finding | undefined): Review {
  if (!answer) return { fault: "it failed or timed out" };
  return answer.data === undefined || answer.data === null ? readReview(answer.output) : reviewFrom(answer.data);
}

function rank({ severity, blocker }: ReviewIssue): number {
  return SEVERITIES.indexOf(severity) + (blocker ? 0 : SEVERITIES.length);
}

function joinDuplicates(reviews: { step: string; issues: ReviewIssue[] }[], round: number): TrackedIssue[] {
  const joined: TrackedIssue[] = [];
  for (const { step, issues } of reviews) {
    // A reviewer's own issues are distinct, however alike they read.
    const others = byPlace(joined);
    for (const issue of new Map(issues.map((each) => [JSON.stringify({ ...each, issue_id: "" }), each])).values()) {
      const source_reviewers = issue.source_reviewers.length > 0 ? issue.source_reviewers : [step];
      const report: TrackedIssue = {
        ...issue,
        source_reviewers,
        status: "new",
        first_round: round,
        reported_by: [step],
      };
      const twin = takeLikest(report, others);
      if (twin) Object.assign(twin, join(twin, report));
      else joined.push(report);
    }
  }
  return joined;
}

/** The stricter report leads, and no suggestion is lost. */
function join(a: TrackedIssue, b: TrackedIssue): TrackedIssue {
  const [lead, other] = SEVERITIES.indexOf(b.severity) < SEVERITIES.indexOf(a.severity) ? [b, a] : [a, b];
  const both = (left: string[], right: string[]) => [...new Set([...left, ...right])].filter(Boolean);
  const texts = (left = "", right = "") => both(left.split("\n"), right.split("\n")).join("\n");
  // A suggestion means nothing apart from its lines.
  const { suggestion, end_line, ...rest } = other;
  return {
    ...(lead.line === undefined ? other : rest),
    ...lead,
    ...((a.summary || b.summary) && { summary: texts(lead.summary, other.summary) }),
    suggested_fix: texts(lead.suggested_fix, other.suggested_fix),
    blocker: a.blocker || b.blocker,
    owner_role: lead.owner_role || other.owner_role,
    tags: both(a.tags, b.tags),
    source_reviewers: both(a.source_reviewers, b.source_reviewers),
    reported_by: both(a.reported_by, b.reported_by),
  };
}

/** Gives each report the id that it had before, or the next one, and settles the issues that nobody reported again. */
function track(reported: TrackedIssue[], known: TrackedIssue[], silent: string[], round: number): TrackedIssue[] {
  const unmatched = byPlace(known);
  let issued = known.length;
  const current = reported.map((issue): TrackedIssue => {
    const earlier = takeLikest(issue, unmatched);
    if (earlier) return { ...issue, issue_id: earlier.issue_id, status: "open", first_round: earlier.first_round };
    return { ...issue, issue_id: `ISSUE-${String(++issued).padStart(3, "0")}` };
  });
  const rest = [...unmatched.values()].flat().map((issue): TrackedIssue => {
    if (issue.status === "fixed") return issue;
    // Silence from the reviewer who raised an issue says nothing about it.
    const unchecked = issue.reported_by.some((step) => silent.includes(step));
    return unchecked ? { ...issue, status: "open" } : { ...issue, status: "fixed", fixed_round: round };
  });
  return [...current, ...rest];
}

function byPlace(issues: TrackedIssue[]): Map<string, TrackedIssue[]> {
  const places = new Map<string, TrackedIssue[]>();
  for (const issue of issues) {
    const here = places.get(placeOf(issue)) ?? [];
    here.push(issue);
    places.set(placeOf(issue), here);
  }
  return places;
}

/** Removes and returns the candidate that is the same issue, so that each is matched at most once. */
function takeLikest(issue: ReviewIssue, candidates: Map<string, TrackedIssue[]>): TrackedIssue | undefined {
  const here = candidates.get(placeOf(issue)) ?? [];
  const scores = here.map((candidate) => likeness(issue, candidate));
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 ? here.splice(scores.indexOf(best), 1)[0] : undefined;
}
