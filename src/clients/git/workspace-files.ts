// Lists of a workspace's files.
import { rmSync } from "node:fs";
import type { Git } from "./git.js";
import { splitFields } from "./paths.js";

/** `ls-files` runs no filter, and no monitor once that is turned off. */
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

/** The ignored files with such names, at any depth but inside an ignored folder. */
export function ignoredNamed(git: Git, globs: string[]): string[] {
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--"];
  const output = git.bytesSync([...listing, ...globs.map((glob) => `:(glob)**/${glob}`)]);
  return output.toString().split("\0").filter(Boolean);
}

/** Writes a commit's files to an empty folder, which gets no git folder. */
export async function writeOut(git: Git, commit: string, folder: string): Promise<void> {
  const env = { GIT_INDEX_FILE: `${folder}.index`, GIT_WORK_TREE: folder };
  try {
    await git.text(["-c", "core.splitIndex=false", "read-tree", "--reset", "-u", "--no-sparse-checkout", commit], {
      env,
    });
  } finally {
    rmSync(env.GIT_INDEX_FILE, { force: true });
  }
}
