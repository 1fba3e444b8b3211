// Merges trees with no working files. Every `git` here is an `objectsGit`.
import { UserError } from "../../base/errors.js";
import type { Position } from "./checkout.js";
import { commitTree } from "./commit.js";
import { AS_BOOKKEEPER, type Git, GitError } from "./git.js";
import { splitFields } from "./paths.js";
import { isAncestor } from "./refs.js";

/** A fixed date gives every job that merges the same work the same commits. */
const REPEATABLY = { ...AS_BOOKKEEPER, GIT_AUTHOR_DATE: "@0 +0000", GIT_COMMITTER_DATE: "@0 +0000" };

export class MergeConflict extends UserError {}

export interface Merge {
  tree: string;
  conflicts: string[];
}

async function mergeCommits(git: Git, ours: string, theirs: string): Promise<Merge> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const { stdout, stderr, code } = await git.run(args);
  const [tree, ...conflicts] = splitFields(stdout);
  if (!tree || (code !== 0 && conflicts.length === 0)) throw new GitError(args, stderr || "the changes conflict");
  // Git moves a file that is in a folder's way to `<path>~<commit>`.
  return { tree, conflicts: [...new Set(conflicts.map((path) => path.replace(/~[0-9a-f]{40,}$/, "")))] };
}

/** `ours`, with the changes from `base` to `theirs`. All three are trees. */
export async function mergeTrees(git: Git, base: string, ours: string, theirs: string): Promise<Merge> {
  if (base === ours || base === theirs) return { tree: base === ours ? theirs : ours, conflicts: [] };
  // `merge-tree` takes a base of the caller's choice only from git 2.40 on.
  const root = await commitTree(git, base, [], "Base", REPEATABLY);
  const child = (tree: string) => commitTree(git, tree, [root], "Side", REPEATABLY);
  return mergeCommits(git, ...(await Promise.all([child(ours), child(theirs)])));
}

/** The commit that holds both lines of commits: one of the two, or else a new merge. */
export async function joinHeads(
  git: Git,
  ours: string,
  theirs: string,
): Promise<{ head: string; conflicts: string[] }> {
  if (await isAncestor(git, ours, theirs)) return { head: theirs, conflicts: [] };
  if (await isAncestor(git, theirs, ours)) return { head: ours, conflicts: [] };
  const { tree, conflicts } = await mergeCommits(git, ours, theirs);
  return {
    head: await commitTree(git, tree, [ours, theirs], "Merge the work of parallel jobs", REPEATABLY),
    conflicts,
  };
}

/** Merges the workspaces of two jobs: their commits, and their uncommitted files. */
export async function mergeWork(git: Git, ours: Position & { commit: string }, theirs: Position & { commit: string }) {
  const files = await mergeCommits(git, ours.commit, theirs.commit);
  const { head, conflicts } =
    files.conflicts.length > 0 ? { ...ours, ...files } : await joinHeads(git, ours.head, theirs.head);
  if (conflicts.length > 0) {
    throw new MergeConflict(
      `parallel jobs made changes that conflict in: ${conflicts.join(", ")}`,
      "Make one of those steps depend on the other.",
    );
  }
  const { branch } = head === theirs.head && head !== ours.head ? theirs : ours;
  const commit = await commitTree(git, files.tree, [head, ours.commit, theirs.commit], "Workspace", REPEATABLY);
  return { commit, tree: files.tree, head, branch };
}
