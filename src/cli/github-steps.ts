// `comment` and `open_pr` from a terminal, with the person's own token. Their code loads only if one runs.
import type { Host } from "../run/host.js";
import type { Run } from "../run/run.js";
import type { GitHubLink } from "../steps/github-link.js";

export function githubSteps(run: Run): Pick<Host, "comment" | "openPr"> {
  const { origin } = run.state.start;
  const link: GitHubLink = {
    github: async () => (await import("../github/local.js")).connectFromCheckout(run.home.repo.root),
    issue: async () => origin.issue ?? origin.pr?.number,
    scope: run.state.workflow.name,
    redact: (text) => run.secrets.redact(text),
  };
  return {
    comment: async (task, context) => (await import("../steps/comment.js")).commentPerformer(link)(task, context),
    openPr: async (task, context) => (await import("../steps/open-pr.js")).openPrPerformer(link)(task, context),
  };
}
