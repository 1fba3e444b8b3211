// Puts a new index on a registry's default branch, which a required check may guard.
import { UserError } from "../../base/errors.js";
import { type Git, GitError } from "../../clients/git/git.js";
import { pushBranch, remoteTip } from "../../clients/git/remote-branch.js";
import type { GitHub } from "../../clients/github/client.js";
import { setStatus } from "../../clients/github/statuses.js";

/** The name of the job that checks a pull request, which is how a branch rule knows it. */
export const CHECK_NAME = "Check a publication";
const STAGING_BRANCH = "baton/index";

/**
 * Actions cannot be exempted from a branch rule, but a commit that has passed the required check may be pushed. The
 * check is for what people submit, so the job gives its own commit that status.
 */
export async function pushIndex(git: Git, github: GitHub, branch: string, commit: string, parent: string) {
  const push = () => pushBranch(git, "origin", branch, commit, parent).then(() => undefined, asRefusal);
  if (!(await push())) return;
  // GitHub takes a status only for a commit that it has.
  await pushBranch(
    git,
    "origin",
    STAGING_BRANCH,
    commit,
    await remoteTip(git, "origin", `refs/heads/${STAGING_BRANCH}`),
  );
  try {
    await setStatus(github, commit, { context: CHECK_NAME, state: "success", description: "The index job made this" });
    const refusal = await push();
    if (!refusal) return;
    throw new UserError(
      `the rules of ${branch} keep the index out: ${refusal}`,
      `Require no more than the check "${CHECK_NAME}", or set the action's \`token\` to that of an App which may bypass them.`,
    );
  } finally {
    await pushBranch(git, "origin", STAGING_BRANCH, "", commit);
  }
}

/** GH006 comes from branch protection, and GH013 from a ruleset. */
function asRefusal(error: unknown): string {
  if (error instanceof GitError && /\bGH0(06|13)\b/.test(error.message)) return error.message;
  throw error;
}
