// The performer of each step that writes to GitHub. Its code loads only when such a step runs.

import type { GitHubWork, Outcome, Task } from "../../engine/task.js";
import type { GitHubType } from "../../workflow/step-types/index.js";
import type { Run } from "../journal/run.js";
import type { StepContext } from "./context.js";
import { asOutcome, type GitHubLink, type GitHubPerformer } from "./github-link.js";

const PERFORMERS: { [T in GitHubType]: () => Promise<GitHubPerformer<T>> } = {
  comment: async () => (await import("./comment.js")).postComment,
  open_pr: async () => (await import("./open-pr.js")).openPullRequest,
  review: async () => (await import("./post-review.js")).postIssuesAsReview,
  issue: async () => (await import("./issue.js")).writeIssue,
  label: async () => (await import("./label.js")).changeLabels,
};

export async function performOnGitHub<T extends GitHubType>(
  task: Task<GitHubWork<T>>,
  context: StepContext,
  link: GitHubLink,
  run: Run,
): Promise<Outcome> {
  const performer: GitHubPerformer<T> = await PERFORMERS[task.work.type]();
  return asOutcome(() => performer(task, context, link, run));
}
