// Pushes a workspace's commits to a branch of `origin`.
import { UserError } from "../../base/errors.js";
import { Git, GitError } from "./git.js";
import { push } from "./push.js";
import { fetchCommits, remoteTip } from "./remote-branch.js";

/** Who steps commit as on a runner. GitHub shows it as its own bot. */
export const RUNNER_IDENTITY = {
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

export async function isRunnersWork(git: Git, commits: string[]): Promise<boolean> {
  const emails = await git.text(["log", "--no-walk", "--no-show-signature", "--format=%ce", "--stdin"], {
    input: commits.map((commit) => `${commit}\n`),
  });
  return emails.split("\n").every((email) => email === RUNNER_IDENTITY.email);
}

/**
 * Moves a branch of `origin` to a commit, if it is still at `from`. With no `from`, it must not exist. `verify` runs the
 * `pre-push` hook of the checkout that `git` is in.
 */
export async function moveBranch(
  git: Git,
  branch: string,
  commit: string,
  { from, verify }: { from: string | undefined; verify: boolean },
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  await push(git, [
    "-q",
    ...(verify ? [] : ["--no-verify"]),
    "--no-follow-tags",
    `--force-with-lease=${ref}:${from ?? ""}`,
    "origin",
    `${commit}:${ref}`,
  ]);
}

/**
 * Why a push failed, where another may work. GitHub takes a branch that is behind the default branch's workflow files
 * for one that changes them, and its check for that sometimes times out.
 */
export function refusalOf(error: unknown): "moved" | "workflows" | "timeout" | undefined {
  if (!(error instanceof GitError)) return undefined;
  if (/unable to determine if workflow can be created/i.test(error.message)) return "timeout";
  if (/refusing to allow .* to create or update workflow/.test(error.message)) return "workflows";
  return /stale info|cannot lock ref|incorrect old value|failed to update ref/.test(error.message)
    ? "moved"
    : undefined;
}

/** Gives the branch's tip on `origin`, with all of its history here. */
export async function fetchBranch(git: Git, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  if ((await git.run(["check-ref-format", ref])).code !== 0)
    throw new UserError(`"${branch}" is not a valid branch name`);
  const tip = await remoteTip(git, "origin", ref);
  if (tip) await fetchCommits(git, "origin", [tip], { whole: true });
  return tip;
}
