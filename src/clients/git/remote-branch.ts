// Builds and pushes commits for a remote's branches. No branch, index or file of the local checkout changes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { AS_BOOKKEEPER, type Git } from "./git.js";
import { isShallow } from "./history.js";
import { porcelain } from "./porcelain.js";

/** A path's new text, or `null` to remove the file. */
export type FileChanges = ReadonlyMap<string, string | null>;

const QUIET_FETCH = ["fetch", "-q", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="];

/** Where a remote's ref points now. */
export async function remoteTip(git: Git, remote: string, ref: string): Promise<string | undefined> {
  const lines = (await porcelain(git, ["ls-remote", "--end-of-options", remote, ref])).split("\n");
  return lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
}

/** Fetches commits by id. `whole` also fetches the history that a shallow clone lacks. */
export async function fetchCommits(git: Git, remote: string, commits: string[], { whole = false } = {}): Promise<void> {
  const deepen = whole && (await isShallow(git)) ? ["--unshallow"] : [];
  await porcelain(git, [...QUIET_FETCH, ...deepen, "--end-of-options", remote, ...commits]);
}

/** Fetches the newest commit of a remote's default branch. */
export async function fetchDefaultBranch(git: Git, remote: string, options?: { whole: boolean }) {
  const listing = await porcelain(git, ["ls-remote", "--symref", "--end-of-options", remote, "HEAD"]);
  const branch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
  const commit = /^([0-9a-f]+)\tHEAD$/m.exec(listing)?.[1];
  if (!branch || !commit) throw new UserError(`${remote} has no default branch`, "Push a first commit to it.");
  await fetchCommits(git, remote, [commit], options);
  return { branch, commit };
}

/** Points a local ref at the remote's default branch, fetching that one commit. */
export async function fetchSnapshot(git: Git, remote: string, ref: string): Promise<void> {
  await porcelain(git, [...QUIET_FETCH, "--depth=1", "--end-of-options", remote, `+HEAD:${ref}`]);
}

/** A commit on `parent` with these changes, by the user, or by Baton where git knows no user. */
export async function commitFiles(git: Git, parent: string, files: FileChanges, message: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  try {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    const entries: string[] = [];
    for (const [path, text] of files) {
      if (text === null) entries.push(`0 ${"0".repeat(parent.length)}\t${path}\0`);
      else {
        const blob = await git.text(["hash-object", "-w", "--stdin"], { input: text });
        entries.push(`${text.startsWith("#!") ? "100755" : "100644"} ${blob}\t${path}\0`);
      }
    }
    await git.text(["read-tree", parent], { env });
    await git.text(["update-index", "-z", "--index-info"], { env, input: entries });
    const tree = await git.text(["write-tree"], { env });
    const known = (await git.run(["var", "GIT_AUTHOR_IDENT"])).code === 0;
    return await git.text(["commit-tree", tree, "-p", parent], {
      input: `${message}\n`,
      env: known ? {} : AS_BOOKKEEPER,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Moves a remote's branch to `commit`, if it is still at `expected`; with no `expected`, creates it. */
export async function pushBranch(
  git: Git,
  remote: string,
  branch: string,
  commit: string,
  expected = "",
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  await porcelain(git, [
    "push",
    "-q",
    `--force-with-lease=${ref}:${expected}`,
    "--end-of-options",
    remote,
    `${commit}:${ref}`,
  ]);
}
