// Makes, moves and removes the folders that belong to a run. None of this is for a person's checkout.

import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder } from "../../base/folders.js";
import { type Position, readStatus, uncommitted } from "./checkout.js";
import { Git } from "./git.js";
import { configured, nestedGit } from "./guarded.js";
import { splitFields } from "./paths.js";
import { isAncestor } from "./refs.js";
import { changesBetween, moveSubmodules, SUBMODULE, statOf } from "./trees.js";

/** They go on a command line. */
const MOST_SPARED = 500;

/** `git` is that of the new folder. */
export async function addWorktree(checkout: Git, git: Git, commit: string): Promise<void> {
  makeFolder(dirname(git.cwd));
  const adding = configured(git, [["checkout.workers", "0"]], checkout.cwd);
  await adding.text(["worktree", "add", "-q", "-f", "--detach", git.cwd, commit]);
  await addSubmodules(checkout.cwd, git);
}

/** The paths of the submodules that are checked out in a folder. */
export async function submodulesOf(git: Git, folder = git.cwd): Promise<{ path: string; id: string }[]> {
  if (!statOf(git.cwd, ".gitmodules")) return [];
  return splitFields(await git.bytes(["ls-files", "-z", "--stage"])).flatMap((line) => {
    const [, mode, id = "", path = ""] = /^(\d+) (\S+) \d\t(.*)$/s.exec(line) ?? [];
    return mode === SUBMODULE && statOf(folder, `${path}/.git`) ? [{ path, id }] : [];
  });
}

/** The submodules whose files differ from their own HEAD. */
export async function editedSubmodules(git: Git): Promise<string[]> {
  const edited: string[] = [];
  for (const { path } of await submodulesOf(git)) {
    const nested = await nestedGit(git, path);
    if (uncommitted(await readStatus(nested)).length + (await editedSubmodules(nested)).length > 0) edited.push(path);
  }
  return edited;
}

/** Those that `source` has checked out are cloned from there, so that no network or credential is needed. */
async function addSubmodules(source: string, git: Git): Promise<void> {
  for (const { path, id } of await submodulesOf(git, source)) {
    const from = new Git(join(source, path), git.env);
    const nested = new Git(join(git.cwd, path), git.env);
    await git.text(["clone", "-q", "--no-checkout", "--", from.cwd, nested.cwd]);
    const url = await from.maybe(["config", "remote.origin.url"]);
    if (url) await nested.text(["config", "remote.origin.url", url]);
    if ((await nested.run(["cat-file", "-e", id])).code !== 0) await nested.text(["fetch", "-q", "origin", id]);
    await nested.text(["checkout", "-q", "--detach", id]);
    await addSubmodules(from.cwd, nested);
  }
}

export async function removeWorktree(git: Git, path: string): Promise<void> {
  // One that was half made is unknown to git.
  await git.run(["worktree", "remove", "-f", "-f", path]);
  rmSync(path, { recursive: true, force: true });
}

/** Ignored files and nested repositories go too. The folders in `spared` may stay. */
export async function removeUntracked(git: Git, spared: string[]): Promise<void> {
  const plain = spared.filter((path) => /^[\w./@-]+$/.test(path)).slice(0, MOST_SPARED);
  await git.text(["clean", "-qffdx", ...plain.map((path) => `--exclude=/${path}`)]);
}

/** Replaces what the folder holds. `from` is a tree of its files, if some of them are untracked. */
export async function forceTo(git: Git, position: Position, from?: string): Promise<void> {
  if (from) await git.text(["read-tree", "--reset", from]);
  await git.text(["read-tree", "--reset", "-u", position.tree]);
  await pointHead(git, position);
  const uncommitted = await changesBetween(git, position.head, position.tree);
  await moveSubmodules(
    git,
    uncommitted.filter(({ mode }) => mode === SUBMODULE),
  );
}

/** Moves HEAD and the index, and leaves the files. */
export async function pointHead(git: Git, { head, branch }: Omit<Position, "tree">): Promise<void> {
  if (branch === undefined) await detach(git, head);
  else await attach(git, branch, head);
  await git.text(["read-tree", "--reset", "HEAD"]);
  await git.run(["update-index", "-q", "--refresh"]);
}

export async function attach(git: Git, branch: string, head: string): Promise<void> {
  await setBranch(git, branch, head);
  await git.text(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
}

export async function detach(git: Git, head: string): Promise<void> {
  await git.text(["update-ref", "--no-deref", "HEAD", head]);
}

export async function setBranch(git: Git, branch: string, head: string): Promise<void> {
  await git.text(["update-ref", "-m", "baton: the work of a run", `refs/heads/${branch}`, head]);
}

/**
 * Whether this folder may move a branch to a commit: no other folder is on it, and no commit would be lost.
 * `kept` are commits that something else keeps.
 */
export async function mayTakeBranch(git: Git, branch: string, head: string, kept: string[] = []): Promise<boolean> {
  const format = "--format=%(objectname)%00%(HEAD)%00%(worktreepath)";
  const [tip, current, folder] = (await git.text(["for-each-ref", format, `refs/heads/${branch}`])).split("\0");
  if (!tip) return true;
  if (folder && current !== "*") return false;
  return kept.includes(tip) || isAncestor(git, tip, head);
}

/** Deletes a branch that was made after `time`, that no folder is on, and whose tip is one of `kept`. */
export async function dropIfMadeSince(git: Git, branch: string, time: number, kept: string[]): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const [tip = "", folder] = (await git.text(["for-each-ref", "--format=%(objectname)%00%(worktreepath)", ref])).split(
    "\0",
  );
  if (folder || !kept.includes(tip)) return;
  const log = await git.text(["reflog", "show", "--date=unix", "--format=%gd", ref]);
  const made = Number(/@\{(\d+)\}$/.exec(log)?.[1]);
  if (made >= Math.floor(time / 1000)) await git.text(["update-ref", "-d", ref, tip]);
}

/** Whether a branch, a tag or a remote's branch holds the commit. */
export async function isOnABranch(git: Git, commit: string): Promise<boolean> {
  return (await git.text(["rev-list", "-1", commit, "--not", "--branches", "--tags", "--remotes"])) === "";
}
