// What a review has to say, given what the pull request has been told already.
import type { InlineComment, Thread } from "../../clients/github/reviews.js";
import { likeness, type Remark } from "./merge-reviews-match.js";
import { inlineText, remarkOf, remarksIn } from "./post-review-text.js";
import type { ReviewIssue } from "./review.js";

/** More would bury the author, and GitHub is slow to take them. */
const MOST_INLINE = 50;

/** A thread that this workflow began. `isChanged` says that its file is no longer as it was then. */
export type OurThread = Thread & { isChanged: boolean };

/** The first and last line of each hunk, on the new side. */
export type Hunks = [first: number, last: number][];

export function hunksOf(patch = ""): Hunks {
  return [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].map(([, start, length = 1]) => [
    Number(start),
    Number(start) + Number(length) - 1,
  ]);
}

/** `bodies` are those of the workflow's earlier reviews. */
export function compareWithEarlier(issues: ReviewIssue[], threads: OurThread[], bodies: string[]) {
  // An issue that was resolved as fixed is news if it comes back. One that a person resolved is not.
  const standing = threads.filter(
    ({ isResolved, resolvedBy, first, isChanged }) => !(isResolved && isChanged && resolvedBy === first.user?.login),
  );
  const earlier = new Set<Remark & { thread?: OurThread }>([
    ...standing.flatMap((thread) =>
      remarksIn(thread.first.body)
        .slice(0, 1)
        .map((remark) => ({ ...remark, file: thread.path, line: thread.line, thread })),
    ),
    ...bodies.flatMap(remarksIn),
  ]);
  const pairs = issues.flatMap((issue) => {
    const remark = remarkOf(issue);
    return [...earlier]
      .map((twin) => ({ issue, twin, score: likeness(remark, twin) }))
      .filter(({ score }) => score > 0);
  });
  const fresh = new Set(issues);
  const dismissed = new Set<ReviewIssue>();
  for (const { issue, twin } of pairs.sort((a, b) => b.score - a.score)) {
    if (!fresh.has(issue) || !earlier.delete(twin)) continue;
    fresh.delete(issue);
    if (twin.thread?.isResolved) dismissed.add(issue);
  }
  // A model may overlook what it saw before, so silence alone does not fix an issue.
  const unreported = [...earlier].flatMap(({ thread }) => (thread && !thread.isResolved ? thread : []));
  const overlooked = unreported.filter(({ isChanged }) => !isChanged);
  return {
    fresh: [...fresh],
    open: issues.length - fresh.size - dismissed.size + overlooked.length,
    overlooked,
    fixed: unreported.filter(({ isChanged }) => isChanged),
  };
}

/** GitHub refuses a whole review for one comment outside the diff, so such an issue goes in the body. */
export function placeIssues(issues: ReviewIssue[], hunks: Map<string, Hunks>) {
  const inline: InlineComment[] = [];
  const listed: ReviewIssue[] = [];
  for (const issue of issues) {
    const { file: path = "", line = 0, end_line: end = line } = issue;
    const hunk = hunks.get(path)?.find(([first, last]) => first <= line && line <= last);
    if (!hunk || inline.length === MOST_INLINE) listed.push(issue);
    else if (end <= hunk[1]) {
      inline.push({ path, line: end, start_line: end > line ? line : undefined, body: inlineText(issue, true) });
    } else inline.push({ path, line, body: inlineText(issue, false) });
  }
  return { inline, listed };
}
