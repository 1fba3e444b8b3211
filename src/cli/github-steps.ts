// How steps reach GitHub from a terminal: with the person's own token.
import type { ExecutorOptions } from "../runtime/executor/options.js";
import type { Run } from "../runtime/journal/run.js";
import type { GitHubLink } from "../runtime/steps/github-link.js";

export function githubSteps(run: Run): Pick<ExecutorOptions, "github"> {
  const { origin } = run.state.start;
  const link: GitHubLink = {
    github: async () => (await import("../clients/github/local.js")).connectFromCheckout(run.environment.repo.root),
    issue: async () => origin.issue ?? origin.pr?.number,
    scope: run.state.workflow.name,
    redact: (text) => run.secrets.redact(text),
  };
  return { github: link };
}
