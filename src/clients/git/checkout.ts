// Looks at a checkout, and makes one hold a given state. Looking changes neither its index nor its files.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unlessGone } from "../../base/lock.js";
import { Git, NO_HOOKS } from "./git.js";

export interface CheckoutStatus {
  /** Absent in a repository with no commit. */
  head?: string;
  branch?: string;
  /** Tracked paths that differ from HEAD. */
  changed: string[];
  untracked: string[];
}

export interface Position {
  head: string;
  branch?: string;
  /** All the files, committed or not. */
  tree: string;
}

export async function readStatus(git: Git): Promise<CheckoutStatus> {
  const flags = [
    "--porcelain=v2",
    "--branch",
    "--no-ahead-behind",
    "-z",
    "-uall",
    "--no-renames",
    "--ignore-submodules=all",
  ];
  const status: CheckoutStatus = { changed: [], untracked: [] };
  for (const line of (await git.text(["--no-optional-locks", "status", ...flags])).split("\0")) {
    const after = (fields: number) => line.split(" ").slice(fields).join(" ");
    if (line.startsWith("# branch.oid ") && after(2) !== "(initial)") status.head = after(2);
    else if (line.startsWith("# branch.head ") && after(2) !== "(detached)") status.branch = after(2);
    // A path that ends in a slash is another repository.
    else if (line.startsWith("? ") && !line.endsWith("/")) status.untracked.push(after(1));
    else if (line.startsWith("1 ")) status.changed.push(after(8));
    else if (line.startsWith("u ")) status.changed.push(after(10));
  }
  return status;
}

/** Gives nothing in a repository with no commit. */
export async function readHead(git: Git): Promise<{ commit: string; branch?: string } | undefined> {
  const { code, stdout } = await git.run(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]);
  const [commit = "", ref = ""] = stdout.toString().split("\n");
  return code === 0 ? { commit, branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] } : undefined;
}

export function currentBranch(git: Git): string {
  return git.bytesSync(["branch", "--show-current"]).toString().trim();
}

export async function ignoredPaths(git: Git): Promise<string[]> {
  return splitPaths(await git.text(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]));
}

/** The untracked files at and under these paths, ignored or not. */
export async function untrackedUnder(git: Git, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const files = await git.text(["--literal-pathspecs", "ls-files", "-z", "--others", "--", ...paths]);
  return splitPaths(files).filter((path) => !path.endsWith("/"));
}

function splitPaths(listing: string): string[] {
  return listing.split("\0").filter(Boolean);
}

/** Lends a Git whose index is a copy of the checkout's, brought up to date for `paths`, and that index's tree. */
export async function withFiles<T>(
  git: Git,
  paths: string[],
  use: (tree: string, scratch: Git) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  try {
    const index = join(folder, "index");
    const real = await git.text(["rev-parse", "--path-format=absolute", "--git-path", "index"]);
    unlessGone(() => {
      // Git trusts an entry's times only if they are older than the index's own.
      const { atime, mtime } = statSync(real);
      copyFileSync(real, index);
      utimesSync(index, atime, mtime);
    });
    const scratch = new Git(git.cwd, { ...git.env, GIT_INDEX_FILE: index });
    const update = ["-c", "core.safecrlf=false", "update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    await scratch.text(update, { input: paths.map((path) => `${path}\0`).join("") });
    return await use(await scratch.text(["write-tree"]), scratch);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Replaces whatever the checkout holds. */
export async function forceTo(git: Git, position: Position): Promise<void> {
  await git.text(["read-tree", "--reset", "-u", position.tree]);
  await pointHead(git, position);
}

/** Goes from the files in `scratch`'s index to others. Says no, and changes nothing, if a file would be lost. */
export async function moveTo(git: Git, scratch: Git, from: string, position: Position): Promise<boolean> {
  await scratch.run(["update-index", "-q", "--refresh"]);
  if ((await scratch.run(["read-tree", "-m", "-u", from, position.tree])).code !== 0) return false;
  await pointHead(git, position);
  return true;
}

async function pointHead(git: Git, { head, branch }: Position): Promise<void> {
  if (branch === undefined) await git.text([...NO_HOOKS, "update-ref", "--no-deref", "HEAD", head]);
  else {
    await git.text([...NO_HOOKS, "update-ref", "-m", "baton: take up a run", `refs/heads/${branch}`, head]);
    await git.text([...NO_HOOKS, "symbolic-ref", "HEAD", `refs/heads/${branch}`]);
  }
  await git.text(["read-tree", "--reset", "HEAD"]);
  await git.run(["update-index", "-q", "--refresh"]);
}

/** Whether this checkout may move a branch to a commit: no commit would be lost, and no other worktree is on it. */
export async function mayTakeBranch(
  git: Git,
  { branch, head }: Position,
  current: string | undefined,
): Promise<boolean> {
  if (branch === undefined) return true;
  const found = await git.text(["for-each-ref", "--format=%(objectname) %(worktreepath)", `refs/heads/${branch}`]);
  const [tip, worktree] = found.split(" ");
  if (!tip) return true;
  if (worktree && branch !== current) return false;
  return (await git.maybe(["merge-base", "--is-ancestor", tip, head])) !== undefined;
}

export async function addWorktree(git: Git, path: string, commit: string): Promise<void> {
  await removeWorktree(git, path);
  mkdirSync(dirname(path), { recursive: true });
  await git.text([...NO_HOOKS, "worktree", "add", "-q", "-f", "--detach", path, commit]);
}

export async function removeWorktree(git: Git, path: string): Promise<void> {
  // One that was half made is unknown to git.
  await git.run(["worktree", "remove", "-f", "-f", path]);
  rmSync(path, { recursive: true, force: true });
}
