// A bare repository in the user's cache folder that holds the newest commit of a remote.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Git } from "./git.js";
import { resolveCommit } from "./history.js";
import { fetchSnapshot } from "./remote-branch.js";

const SNAPSHOT = "refs/heads/snapshot";
/** An empty file, dated by the last fetch that worked. */
const FETCHED = "fetched";

export async function openCache(url: string, env: Record<string, string> = {}): Promise<Git> {
  const key = createHash("sha256").update(url).digest("hex").slice(0, 24);
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "baton", "registries", key);
  // GIT_DIR is named because a hook sets it to the user's repository, and because git may refuse to find a bare one.
  const git = new Git(folder, { ...env, GIT_DIR: folder });
  if (!existsSync(join(folder, "objects"))) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await git.text(["init", "-q", "--bare", "--template="]);
  }
  return git;
}

export async function refreshCache(git: Git, url: string): Promise<void> {
  await fetchSnapshot(git, url, SNAPSHOT);
  writeFileSync(join(git.cwd, FETCHED), "");
}

export async function cachedSnapshot(git: Git): Promise<{ commit: string; fetched: Date } | undefined> {
  const commit = await resolveCommit(git, SNAPSHOT);
  const fetched = statSync(join(git.cwd, FETCHED), { throwIfNoEntry: false })?.mtime;
  return commit && fetched ? { commit, fetched } : undefined;
}
