// Lists of a workspace's files. `ls-files` runs no filter, and no monitor once that is turned off.
import type { Git } from "./git.js";

async function list(git: Git, ...flags: string[]): Promise<string[]> {
  const text = await git.text(["-c", "core.fsmonitor=false", "ls-files", "-z", "--exclude-standard", ...flags]);
  return text.split("\0").filter(Boolean);
}

/** Tracked or not, but not ignored. A nested repository is one entry. */
export function visibleFiles(git: Git): Promise<string[]> {
  return list(git, "--cached", "--others");
}

/** A folder that is ignored as a whole is one entry. */
export function ignoredFiles(git: Git): Promise<string[]> {
  return list(git, "--others", "--ignored", "--directory");
}
