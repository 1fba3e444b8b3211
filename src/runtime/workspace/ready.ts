// Makes a worktree for a run, with the ignored files that `copy` names.
import { constants, copyFileSync, mkdirSync, readlinkSync, symlinkSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { filesUnder } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { onDisk } from "../../clients/git/paths.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { addWorktree } from "../../clients/git/worktrees.js";
import type { Run } from "../journal/run.js";

export async function newWorktree({ environment: { repo } }: Run, folder: string, commit: string): Promise<Git> {
  const git = await workspaceGit(repo, folder);
  await addWorktree(repo.git, git, commit);
  return git;
}

/** Gives the files that it copied from the checkout. */
export async function bringAlong({ environment, state }: Run, checkout: Git, folder: string): Promise<string[]> {
  const patterns = [...environment.settings.copy, ...(state.workflow.copy ?? [])];
  const found = await filesUnder(checkout, patterns, { globs: true });
  const files = found.filter((path) => !statOf(folder, path) && !obstacleTo(folder, path));
  for (const path of files) copyFile(checkout.cwd, folder, path);
  return files;
}

/** A link is copied as a link. The target must not be one. */
export function copyFile(from: string, to: string, path: string): void {
  const [source, target] = [onDisk(from, path), onDisk(to, path)];
  const stat = statOf(from, path);
  mkdirSync(onDisk(to, dirname(path)), { recursive: true });
  if (stat?.isSymbolicLink()) symlinkSync(readlinkSync(source, "buffer"), target);
  else if (stat?.isFile()) {
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
    utimesSync(target, stat.atime, stat.mtime);
  }
}
