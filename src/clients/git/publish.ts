// Pushes a workspace's commits to a branch of `origin`.
import { UserError } from "../../base/errors.js";
import { Git } from "./git.js";
import { porcelain } from "./porcelain.js";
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

export async function hasUncommittedFiles(git: Git): Promise<boolean> {
  return (await git.text(["status", "--porcelain"])) !== "";
}

/** The commits of HEAD that a branch of `origin` lacks, as a patch with their messages. Empty if there are none. */
export async function patchBeyond(git: Git, branch: string): Promise<string> {
  const tip = await fetchBranch(git, branch);
  if (!tip) throw new UserError(`origin has no branch "${branch}"`);
  return git.text(["log", "--patch", "--text", "--no-ext-diff", "--no-textconv", `${tip}..HEAD`]);
}

/** Moves the branch to HEAD. It may drop what an earlier try on a runner pushed there, but never a person's commits. */
export async function publishHead(git: Git, branch: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  if ((await git.run(["check-ref-format", ref])).code !== 0)
    throw new UserError(`"${branch}" is not a valid branch name`);
  const tip = await fetchBranch(git, branch);
  const dropped = tip ? (await git.text(["log", "--format=%ce", `HEAD..${tip}`])).split("\n").filter(Boolean) : [];
  if (dropped.some((email) => email !== RUNNER_IDENTITY.email)) {
    throw new UserError(
      `the branch "${branch}" on origin has commits that this run lacks`,
      "Merge them in an earlier step, or give the step another `branch`.",
    );
  }
  await porcelain(git, [
    "push",
    "-q",
    "--no-verify",
    `--force-with-lease=${ref}:${tip ?? ""}`,
    "origin",
    `HEAD:${ref}`,
  ]);
}

async function fetchBranch(git: Git, branch: string): Promise<string | undefined> {
  const tip = await remoteTip(git, "origin", `refs/heads/${branch}`);
  if (tip) await fetchCommits(git, "origin", [tip], { whole: true });
  return tip;
}
