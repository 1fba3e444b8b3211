// Lists of a workspace's files. `ls-files` runs no filter, and no monitor once that is turned off.
import type { Git } from "./git.js";
import { splitFields } from "./paths.js";

async function list(git: Git, ...flags: string[]): Promise<string[]> {
  const listing = await git.bytes(["-c", "core.fsmonitor=false", "ls-files", "-z", "--exclude-standard", ...flags]);
  return splitFields(listing);
}

/** In HEAD or the index, or else not ignored. A nested repository is one entry. */
export function visibleFiles(git: Git): Promise<string[]> {
  return list(git, "--cached", "--others", "--with-tree=HEAD");
}

/** A folder that is ignored as a whole is one entry. */
export function ignoredFiles(git: Git): Promise<string[]> {
  return list(git, "--others", "--ignored", "--directory");
}
