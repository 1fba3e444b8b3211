// `comment` and `open_pr` from a terminal, with the person's own token. Their code loads only if one runs.
import type { ExecutorOptions } from "../runtime/executor/options.js";
import type { Run } from "../runtime/journal/run.js";
import type { GitHubLink } from "../runtime/steps/github-link.js";

export function githubSteps(run: Run): Pick<ExecutorOptions, "comment" | "openPr"> {
  const { origin } = run.state.start;
  const link: GitHubLink = {
    github: async () => (await import("../clients/github/local.js")).connectFromCheckout(run.environment.repo.root),
    issue: async () => origin.issue ?? origin.pr?.number,
    scope: run.state.workflow.name,
    redact: (text) => run.secrets.redact(text),
  };
  return {
    comment: async (task, context) =>
      (await import("../runtime/steps/comment.js")).commentPerformer(link)(task, context),
    openPr: async (task, context) => (await import("../runtime/steps/open-pr.js")).openPrPerformer(link)(task, context),
  };
}
