// Makes commits again on another one, as a rebase would, with no working files.
import { commitAs } from "./commit.js";
import type { Git } from "./git.js";
import { MergeConflict, mergeTrees } from "./merges.js";
import { isAncestor } from "./refs.js";
import { treeOf } from "./trees.js";

/** The commits that lead to `commit` by first parents and that none of `known` holds, oldest first. */
export async function commitsBeyond(git: Git, commit: string, known: string[]): Promise<string[]> {
  const listing = await git.text(["rev-list", "--first-parent", "--reverse", commit, "--not", ...known]);
  return listing.split("\n").filter(Boolean);
}

/**
 * Gives the last of the new commits, or `onto` if it holds every change already. `git` is an `objectsGit`, and `place`
 * names `onto` in an error.
 */
export async function replay(git: Git, commits: string[], onto: string, place: string): Promise<string> {
  let head = onto;
  for (const commit of commits) {
    const shown = await git.text(["log", "-1", "--no-show-signature", "--format=%P%n%an%n%ae%n%aI%n%B", commit]);
    const [parents = "", name = "", email = "", date = "", ...message] = shown.split("\n");
    const [parent = "", ...merged] = parents.split(" ");
    const before = await treeOf(git, head);
    const { tree, conflicts } = await mergeTrees(git, await treeOf(git, parent), before, await treeOf(git, commit));
    if (conflicts.length > 0) {
      throw new MergeConflict(
        `${place} has moved on, and conflicts with this run's work in: ${conflicts.join(", ")}`,
        "Nothing was pushed. Start the workflow again on the branch as it is now.",
      );
    }
    if (tree === before && merged.length === 0) continue;
    const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date };
    head = await commitAs(git, tree, [head, ...merged], message.join("\n").trimEnd(), author);
  }
  return head;
}

/** The commits of `commitsBeyond`, each with what `replay` keeps of it. */
async function described(git: Git, commit: string, known: string): Promise<{ id: string; mark: string }[]> {
  const format = "--format=%H %P%x00%ae %at %s";
  const listing = await git.text([
    "log",
    "--no-show-signature",
    "--first-parent",
    "--reverse",
    format,
    commit,
    `^${known}`,
  ]);
  return listing
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [ids = "", words = ""] = line.split("\0");
      const [id = "", , ...merged] = ids.split(" ");
      return { id, mark: [...merged, words].join(" ") };
    });
}

/**
 * `head` without the commits from `before` to `after`, which may have been replayed since. Later ones are made again.
 * Where that cannot be done, it gives the commit before them all.
 */
export async function withoutCommits(git: Git, head: string, before: string, after: string): Promise<string> {
  if (head === after) return before;
  let [onto, last] = [before, after];
  if (!(await isAncestor(git, after, head))) {
    const [own, now] = await Promise.all([described(git, after, before), described(git, head, after)]);
    const at = now.findIndex((_, from) => own.every(({ mark }, index) => now[from + index]?.mark === mark));
    const again = at < 0 ? undefined : now[at + own.length - 1];
    if (!again || own.length === 0) return before;
    [onto, last] = [await git.text(["rev-parse", `${again.id}~${own.length}`]), again.id];
  }
  return replay(git, await commitsBeyond(git, head, [last]), onto, "").catch((error: unknown) => {
    if (!(error instanceof MergeConflict)) throw error;
    return onto;
  });
}
