// The values that Baton fetches from GitHub, just before a step that reads one acts.
import type { GitHubValue, Permissions, Reference } from "./model.js";

const ISSUES: Permissions = { issues: "read", "pull-requests": "read" };
const PULLS: Permissions = { "pull-requests": "read" };

/** `title` heads the value in a model's brief. */
export const GITHUB_VALUES = {
  thread: { title: "The conversation", permissions: ISSUES },
  "pr.diff": { title: "The pull request's diff", permissions: PULLS },
  "pr.reviews": { title: "Unresolved review threads", permissions: PULLS },
  "pr.reviewed": { title: "The commit that was last reviewed", permissions: PULLS },
  "pr.by_baton": { title: "Whether Baton opened the pull request", permissions: PULLS },
  "ci.failures": { title: "The failed jobs", permissions: { ...PULLS, actions: "read" } },
  "repo.labels": { title: "The repository's labels", permissions: ISSUES },
  "repo.issues": { title: "Recent issues and pull requests", permissions: ISSUES },
} satisfies Record<GitHubValue, { title: string; permissions: Permissions }>;

export function isGitHubValue(name: string): name is GitHubValue {
  return Object.hasOwn(GITHUB_VALUES, name);
}

export function githubValuesIn(references: Reference[]): GitHubValue[] {
  return [...new Set(references.flatMap((reference) => (reference.kind === "github" ? reference.name : [])))];
}
