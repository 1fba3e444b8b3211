import { count } from "../../../base/text/amounts.js";
import type { IssueView } from "../model.js";
import { Badge } from "./status.js";
import { usePaged } from "./widgets.js";

const STATUSES = {
  new: ["escalated", "opened"],
  open: ["failed", "still open"],
  fixed: ["success", "fixed"],
} as const;

export function tally(issues: IssueView[]): string {
  const parts = Object.entries(STATUSES).flatMap(([status, [, word]]) => {
    const amount = issues.filter((issue) => issue.status === status).length;
    return amount > 0 ? `${amount} ${word}` : [];
  });
  return parts.join(", ") || count(issues.length, "issue");
}

export function Issues({ issues }: { issues: IssueView[] }) {
  const { shown, more } = usePaged(issues, 50);
  return (
    <>
      <ul class="issues">
        {shown.map(({ id, status, severity, blocker, where, summary, fix, reviewers }, index) => (
          <li key={index}>
            <p class="tags">
              {status && <Badge status={STATUSES[status][0]} word={STATUSES[status][1]} />}
              <span class="mono soft">{id}</span>
              <span class={blocker || severity === "high" ? "tag serious" : "tag"}>
                {blocker && severity !== "blocker" ? `${severity}, blocks` : severity}
              </span>
              <span class="mono">{where}</span>
              {reviewers.length > 0 && <span class="soft">from {reviewers.join(", ")}</span>}
            </p>
            {summary && <p class="prose">{summary}</p>}
            {fix && <p class={summary ? "prose soft" : "prose"}>Fix: {fix}</p>}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
