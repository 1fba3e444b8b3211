// Opens a pull request that holds given files. The checkout's branches, index and files stay as they are.

import { UserError } from "../../base/errors.js";
import { readCommit } from "../git/facts.js";
import { Git } from "../git/git.js";
import {
  commitFiles,
  type FileChanges,
  fetchCommits,
  fetchDefaultBranch,
  pushBranch,
  remoteTip,
} from "../git/remote-branch.js";
import { type GitHub, gitCredentials } from "./client.js";
import { connectFromCheckout } from "./local.js";
import { createPull, findPull, type PullRequest, updatePull } from "./pulls.js";

/** Ends the message of each proposed commit, so that a repeat knows which commits it may replace. */
const TRAILER = "Proposed-with: Baton";

export interface Proposal {
  /** Proposing on the same branch again updates its open pull request. */
  branch: string;
  title: string;
  /** Markdown in which others' text is already inert. */
  body: string;
  /** By path from the top of the repository. */
  files: FileChanges;
}

export interface ProposalTarget {
  /** The repository that gets the pull request. */
  github: GitHub;
  /** A local repository that holds `base`. */
  git: Git;
  base: { branch: string; commit: string };
  /** Where the branch is pushed: that repository, or a fork of it. */
  head: { owner: string; remote: string };
}

/** The default branch of a checkout's `origin`, as it is now. */
export async function originTarget(root: string): Promise<ProposalTarget> {
  const github = await connectFromCheckout(root);
  const git = new Git(root, gitCredentials(github));
  const base = await fetchDefaultBranch(git, "origin");
  return { github, git, base, head: { owner: github.repo.owner, remote: "origin" } };
}

export async function propose(
  { github, git, base, head }: ProposalTarget,
  { branch, title, body, files }: Proposal,
): Promise<PullRequest & { updated: boolean }> {
  const from = { owner: head.owner, branch };
  const [open, tip] = await Promise.all([findPull(github, from), remoteTip(git, head.remote, `refs/heads/${branch}`)]);
  if (open && tip) {
    await fetchCommits(git, head.remote, [tip]);
    if (!(await readCommit(git, tip)).message.endsWith(TRAILER)) {
      throw new UserError(
        `someone has added commits to ${open.url}, and they would be lost`,
        "Merge or close that pull request, then try again.",
      );
    }
  }
  const commit = await commitFiles(git, base.commit, files, `${title}\n\n${TRAILER}`);
  await pushBranch(git, head.remote, branch, commit, tip);
  if (!open) return { ...(await createPull(github, from, { base: base.branch, title, body })), updated: false };
  await updatePull(github, open, { title, body });
  return { ...open, updated: true };
}
