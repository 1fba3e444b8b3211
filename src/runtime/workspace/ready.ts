// Makes a worktree for a run, with the ignored files that `copy` names.
import { constants, copyFileSync, mkdirSync, readlinkSync, symlinkSync, utimesSync } from "node:fs";
import { basename, dirname } from "node:path";
import { filesUnder, readStatus } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { covering, onDisk } from "../../clients/git/paths.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { ownsWorktree } from "../../clients/git/worktree-links.js";
import { addWorktree } from "../../clients/git/worktrees.js";
import { standingAttempts } from "../../engine/state.js";
import { RunFolder } from "../journal/folder.js";
import { notedAt, readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { atOrUnder, declaredPaths, signatureOf } from "./files.js";
import { moveFile, placeAt } from "./moved-file.js";

/** A file's time lags the clock a little. */
const CLOCK_GRAIN_MS = 50;
const INSTALLED = /(^|\/)(node_modules|vendor)\//;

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
  const venvs = files.filter((path) => basename(path) === "pyvenv.cfg").map((path) => `${dirname(path)}/`);
  const isInVenv = covering(venvs);
  const [from, to] = [placeAt(checkout.cwd), placeAt(folder)];
  for (const path of files) {
    // Installed packages would go on loading the checkout's code. A path in any other file is meant as it is.
    const stat = (isInVenv(path) || INSTALLED.test(path)) && statOf(checkout.cwd, path);
    if (stat) {
      mkdirSync(onDisk(folder, dirname(path)), { recursive: true });
      moveFile(from, to, path, stat);
    } else copyFile(checkout.cwd, folder, path);
  }
  return files;
}

/**
 * No snapshot of a run that has ended has the declared files that git ignores. A `redo` or a fork takes those of the
 * steps that stand from the earlier worktree, or from the checkout while they are there as the run left them.
 */
export async function bringDeclared(run: Run, folder: string): Promise<string[]> {
  const { repo } = run.environment;
  const { fork } = run.state;
  const notes = fork && !readLocalWorkspace(run.journal.folder) ? new RunFolder(repo, fork.from) : run.journal.folder;
  const earlier = readLocalWorkspace(notes);
  if (!earlier?.worktree) return [];
  const { worktree, checkout, ignoredOutput = {} } = earlier;
  const declared = declaredPaths(run, worktree);
  // A step that has acted in another clone since may have made them anew.
  const since = notedAt(notes) + CLOCK_GRAIN_MS;
  const isStale = [...standingAttempts(run.state.root)].some(
    ({ attempt }) => attempt.executor && (attempt.endedAt ?? 0) > since,
  );
  if (declared.length === 0 || isStale) return [];
  const git = ownsWorktree(repo, worktree) && (await workspaceGit(repo, worktree));
  const found = git
    ? (await filesUnder(git, declared)).filter(covering((await readStatus(git)).ignored))
    : Object.keys(ignoredOutput)
        .filter(atOrUnder(declared))
        .filter((path) => ignoredOutput[path] === signatureOf(checkout, path));
  const files = found.filter((path) => !statOf(folder, path) && !obstacleTo(folder, path));
  for (const path of files) copyFile(git ? worktree : checkout, folder, path);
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
