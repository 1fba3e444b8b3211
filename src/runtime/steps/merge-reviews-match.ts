// When two reports are of the same issue. Joining too few costs a repeated line; joining too many could hide one.
import type { ReviewIssue } from "./review.js";

/** The share of their words that two descriptions must have in common. */
const SIMILAR = 0.6;

/** Issues are only ever compared within one place. */
export function placeOf(issue: ReviewIssue): string {
  return issue.page_or_module.toLowerCase().replace(/^\.?\/|\/$/g, "");
}

/** What is compared to tell whether two reports are of one issue. */
export type Remark = Pick<ReviewIssue, "issue_id" | "summary" | "suggested_fix" | "file" | "line">;

/** 0 for different issues; above that, the higher the surer. */
export function likeness(a: Remark, b: Remark): number {
  if (a.file && b.file && a.file !== b.file) return 0;
  const words = Math.max(overlap(a.suggested_fix, b.suggested_fix), overlap(a.summary, b.summary));
  const sameId = a.issue_id !== "" && a.issue_id === b.issue_id;
  const sameLine = a.line !== undefined && a.line === b.line;
  const needed = sameId ? 0 : sameLine ? SIMILAR / 2 : SIMILAR;
  return words >= needed ? words + Number(sameLine) + Number(sameId) : 0;
}

function overlap(a = "", b = ""): number {
  const [left, right] = [wordsOf(a), wordsOf(b)];
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared === 0 ? 0 : shared / (left.size + right.size - shared);
}

/** Chinese has no spaces, so each of its characters is a word. */
function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu));
}
