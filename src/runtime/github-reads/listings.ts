// A repository's labels and issues, a line for each.
import { oneLine } from "../../base/text/plain.js";
import { type ListedIssue, labelNames, recentIssues } from "../../clients/github/issues.js";
import { repositoryLabels } from "../../clients/github/labels.js";
import type { Reader } from "./text.js";

const MOST_ISSUES = 300;

export async function labelsText({ github }: Reader): Promise<string> {
  const labels = await repositoryLabels(github);
  return labels.map(({ name, description }) => oneLine(`"${name}" ${description ?? ""}`)).join("\n");
}

export async function issuesText({ github }: Reader): Promise<string> {
  const lines: string[] = [];
  for await (const issue of recentIssues(github)) {
    lines.push(issueLine(issue));
    if (lines.length === MOST_ISSUES)
      return [...lines, `[Cut: these are the ${MOST_ISSUES} that changed last.]`].join("\n");
  }
  return lines.join("\n");
}

export function issueLine(issue: ListedIssue): string {
  const { number, pull_request, created_at, closed_at, title } = issue;
  const ending = closed_at ? `${pull_request?.merged_at ? "merged" : "closed"} ${closed_at.slice(0, 10)}` : "open";
  const facts = [pull_request ? "pull request" : "issue", `opened ${created_at.slice(0, 10)}`, ending];
  return oneLine(`#${number} (${[...facts, ...labelNames(issue)].join(", ")}) ${title}`);
}
