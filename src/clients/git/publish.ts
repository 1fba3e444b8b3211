// Pushes a workspace's commits to a branch of `origin`.
import { UserError } from "../../base/errors.js";
import { Git } from "./git.js";
import { push } from "./push.js";
import { fetchCommits, remoteTip } from "./remote-branch.js";

/** Who steps commit as on a runner. GitHub shows it as its own bot. */
const RUNNER_IDENTITY = {
  name: "github-actions[bot]",
  email: "41898282+github-actions[bot]@users.noreply.github.com",
};

/** Set in the repository's config, not the environment, so that a step can still choose another. */
export async function supplyIdentity(git: Git): Promise<void> {
  if (await git.maybe(["config", "user.email"])) return;
  await git.text(["config", "user.name", RUNNER_IDENTITY.name]);
  await git.text(["config", "user.email", RUNNER_IDENTITY.email]);
}

/** Whether actions/checkout left its token where any step's git can use it. */
export async function keepsToken({ cwd }: Git): Promise<boolean> {
  return (await new Git(cwd).maybe(["config", "--name-only", "--get-regexp", "^http\\..*extraheader$"])) !== undefined;
}

/** Where origin has the branch that a pull request is to be merged into. */
export async function fetchBase(git: Git, branch: string): Promise<string> {
  const tip = await fetchBranch(git, branch);
  if (!tip) throw new UserError(`origin has no branch "${branch}"`, "Push it, or give the step another `base`.");
  return tip;
}

export interface Publication {
  isOwn(commit: string): boolean;
  /** Runs the `pre-push` hook of the checkout that `git` is in. */
  verify: boolean;
}

/** Moves the branch to a commit. It may drop those that `isOwn` knows and a runner's, but never a person's. */
export async function publishCommit(
  git: Git,
  commit: string,
  branch: string,
  { isOwn, verify }: Publication,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  if ((await git.run(["check-ref-format", ref])).code !== 0)
    throw new UserError(`"${branch}" is not a valid branch name`);
  const tip = await fetchBranch(git, branch);
  const dropped = tip ? await git.text(["log", "--format=%H %ce", `${commit}..${tip}`]) : "";
  if (
    [...dropped.matchAll(/^(\w+) (.*)$/gm)].some(([, id = "", email]) => !isOwn(id) && email !== RUNNER_IDENTITY.email)
  ) {
    throw new UserError(
      `the branch "${branch}" on origin has commits that this run lacks`,
      "Merge them in an earlier step, or give the step another `branch`.",
    );
  }
  await push(git, [
    "-q",
    ...(verify ? [] : ["--no-verify"]),
    "--no-follow-tags",
    `--force-with-lease=${ref}:${tip ?? ""}`,
    "origin",
    `${commit}:${ref}`,
  ]);
}

async function fetchBranch(git: Git, branch: string): Promise<string | undefined> {
  const tip = await remoteTip(git, "origin", `refs/heads/${branch}`);
  if (tip) await fetchCommits(git, "origin", [tip], { whole: true });
  return tip;
}
