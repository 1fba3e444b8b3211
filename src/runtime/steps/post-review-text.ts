// How review issues are written on a pull request, and read back from there.
import { clip, code, fence, inline, prose, sections } from "../../base/text/markdown.js";
import { oneLine } from "../../base/text/plain.js";
import type { Remark } from "./merge-reviews-match.js";
import type { ReviewIssue } from "./review.js";
import { locationOf } from "./review-text.js";

const LONGEST_LINE = 1000;
const WRITTEN = /^(?:- )?\*\*\w+\*\*(?: `+ ?(.+?)(?::(\d+))? ?`+)?: (.*)(?:\n+ *Fix: (.*))?/gm;

function wording({ severity, blocker, summary, suggested_fix, source_reviewers }: ReviewIssue) {
  const level = blocker ? "blocker" : severity;
  return {
    level: `**${level.charAt(0).toUpperCase()}${level.slice(1)}**`,
    problem: oneLine(clip(summary || suggested_fix, LONGEST_LINE)),
    fix: summary && suggested_fix ? `Fix: ${suggested_fix}` : "",
    credit: `Raised by ${inline(source_reviewers.join(", "))}`,
  };
}

/** With `canApply`, the comment is on exactly the lines that the issue's suggestion replaces. */
export function inlineText(issue: ReviewIssue, canApply: boolean): string {
  const { level, problem, fix, credit } = wording(issue);
  const { suggestion } = issue;
  // Code that was masked or made inert is no longer what the reviewer wrote, so it gets no button that commits it.
  // Nor does code that came in a fence of its own, which would be committed with it.
  const isIntact =
    suggestion !== undefined && !/\*\*\*|^\s*```/.test(suggestion) && fence(suggestion).includes(suggestion.trimEnd());
  return sections(
    prose(`${level}: ${problem}`),
    prose(fix).replace(/(?<=```|~~~)[ \t]*suggestion/gi, ""),
    suggestion !== undefined && fence(suggestion, canApply && isIntact ? "suggestion" : ""),
    `_${credit}_`,
  );
}

export function listedText(issue: ReviewIssue): string {
  const { level, problem, fix, credit } = wording(issue);
  const lines = [
    prose(`${level} ${code(locationOf(issue) || "general")}: ${problem}`),
    prose(oneLine(clip(fix, LONGEST_LINE))),
  ];
  return `- ${[...lines, `_${credit}_`].filter(Boolean).join("\n  ")}`;
}

/** The issues in a text that one of the two functions above wrote. */
export function remarksIn(markdown: string): Remark[] {
  return [...markdown.replace(/[\r\u200b]/g, "").matchAll(WRITTEN)].map(([, file, line, summary, fix = ""]) => ({
    issue_id: "",
    file,
    line: line ? Number(line) : undefined,
    summary,
    suggested_fix: fix,
  }));
}

/** The level that opens what `inlineText` wrote: `blocker`, `high` and so on. */
export function levelIn(markdown: string): string | undefined {
  return /^\*\*(\w+)\*\*/m.exec(markdown)?.[1]?.toLowerCase();
}

/** An issue as it would be read back, so that the two compare alike. */
export function remarkOf(issue: ReviewIssue): Remark {
  const [remark] = remarksIn(listedText(issue));
  return remark ?? issue;
}
