import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { table } from "../../base/text/table.js";
import type { MergedReviews, TrackedIssue } from "./merge-reviews.js";
import type { ReviewIssue } from "./review.js";

const STATUS_WORDS = { new: "new", open: "still open", fixed: "fixed" } as const;

export function reviewHeadline({ approved, issues, fixed, round, reviewers }: MergedReviews): string {
  const fresh = issues.filter(({ status }) => status === "new").length;
  const closed = fixed.filter(({ fixed_round }) => fixed_round === round).length;
  const answered = reviewers.filter(({ fault }) => !fault).length;
  const tally = `${fresh} new, ${issues.length - fresh} still open, ${closed} fixed`;
  return `${approved ? "Passed" : "Not passed"}: ${tally}; ${answered} of ${count(reviewers.length, "reviewer")} answered`;
}

/** One issue in full, as a fixer is given it. */
export function issueLines(issue: TrackedIssue): string[] {
  const details = {
    problem: issue.summary,
    fix: issue.suggested_fix,
    file: issue.file && locationOf(issue),
    tags: issue.tags.join(", "),
    owner: issue.owner_role,
    reviewers: issue.source_reviewers.join(", "),
  };
  return [
    `- ${issue.issue_id} (${severityOf(issue)}, ${STATUS_WORDS[issue.status]}) ${oneLine(issue.page_or_module)}`,
    ...Object.entries(details).flatMap(([label, text]) =>
      text ? `  ${label}: ${text.replaceAll("\n", "\n    ")}` : [],
    ),
  ];
}

/** A merge for a terminal: a line for each issue that is open or was just fixed. */
export function reviewsText(merged: MergedReviews): string {
  const shown = [...merged.issues, ...merged.fixed.filter(({ fixed_round }) => fixed_round === merged.round)];
  const colors = { new: style.yellow, open: style.red, fixed: style.green };
  const rows = shown.map((issue) => [
    `  ${issue.issue_id}`,
    colors[issue.status](STATUS_WORDS[issue.status]),
    severityOf(issue),
    oneLine(`${locationOf(issue)}: ${issue.summary ?? issue.suggested_fix}`),
  ]);
  const silent = merged.reviewers.flatMap(({ step, fault }) =>
    fault ? `  no review from ${step}: ${oneLine(fault)}` : [],
  );
  return [reviewHeadline(merged), ...silent, table(rows)].join("\n").trimEnd();
}

function severityOf({ severity, blocker }: TrackedIssue): string {
  return blocker && severity !== "blocker" ? `${severity}, blocks` : severity;
}

export function locationOf({ file, line, page_or_module }: ReviewIssue): string {
  return file ? `${file}${line ? `:${line}` : ""}` : page_or_module;
}
