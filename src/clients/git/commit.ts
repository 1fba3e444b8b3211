import { AS_BOOKKEEPER, type Git } from "./git.js";
import { treeOf } from "./trees.js";

/**
 * Commits a tree onto `head` as the person who runs Baton, signed if they sign. Gives `head` if the tree is already its
 * own. It moves no ref, leaves the index alone and fires no hook.
 */
export async function commitOnto(git: Git, head: string, tree: string, message: string): Promise<string> {
  if (tree === (await treeOf(git, head))) return head;
  return commitAs(git, tree, [head], message);
}

/** `author` holds git's variables for an author other than the committer. */
export async function commitAs(git: Git, tree: string, parents: string[], message: string, author = {}) {
  const hasIdentity = (await git.run(["var", "GIT_COMMITTER_IDENT"])).code === 0;
  const signs = (await git.maybe(["config", "--type=bool", "commit.gpgSign"])) === "true";
  return git.text(["commit-tree", ...(signs ? ["-S"] : []), ...parents.flatMap((parent) => ["-p", parent]), tree], {
    input: `${message}\n`,
    env: { ...(hasIdentity ? {} : AS_BOOKKEEPER), ...author },
  });
}

/** Commits a tree as Baton, unsigned. It moves no ref. */
export function commitTree(
  git: Git,
  tree: string,
  parents: string[],
  message: string,
  env = AS_BOOKKEEPER,
): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => ["-p", parent]);
  return git.text(["commit-tree", "--no-gpg-sign", ...flags, "-m", message, tree], { env });
}
