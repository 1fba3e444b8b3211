// What one clone knows of where it runs a run's steps. None of this travels.
import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Position } from "../../clients/git/checkout.js";
import type { Entry } from "../../clients/git/trees.js";
import type { RunFolder } from "./folder.js";

/** In the lists of paths below, one that ends in a slash stands for all that is under it. */
export interface LocalWorkspace {
  /** The checkout that it was started or taken up in. */
  checkout: string;
  /** The run's own worktree, if it has one. */
  worktree?: string;
  /** The branch that holds the commits that the run made in its worktree. */
  branch?: string;
  /** The branch that the worktree was on when the run ended. It takes that again if the run goes on. */
  released?: string;
  /** The snapshots whose work is here. */
  holds: string[];
  /** Paths that were in the run's own folder before it came. They stay here. Absent until a step acts. */
  older?: string[];
  /** Files that `copy` brought along. They stay here. */
  copied?: string[];
  prepared: boolean;
  /** Ignored paths that `prepare` made. */
  installed?: string[];
  /** Other files that `prepare` changed, each to its signature. They are no part of the work until a step changes them. */
  made?: Record<string, string>;
  /** The branch that it was left on, or `HEAD`. Absent while steps act, and after a crash. */
  leftOn?: string;
  /** While steps act in a person's checkout, and after a crash there. */
  visit?: Visit;
  /** While steps act in the run's own folder, and after a crash there: the files when a step last ended. */
  position?: Position;
  /** Files that changed just as an executor died. The step that then writes one takes it back. */
  doubtful?: string[];
  /** The files as the steps left them, by signature. */
  left?: { head: string; files: Record<string, string> };
  /** Differences from those that nobody has approved, found when the run went on for another reason. */
  unapproved?: string[];
  /** What became of the declared files when the run succeeded. */
  delivery?: { copied: string[]; kept: string[] };
  /** Those of them that git ignores, by signature. Once the worktree is gone, only the checkout has them. */
  ignoredOutput?: Record<string, string>;
}

/** One stretch of time in which a run's steps act in a person's checkout. */
export interface Visit {
  /** The run's work from its earlier visits. */
  earlier: Position;
  /** That work could not travel, so a file of it that the person has mended since is dropped from it. */
  withheld?: boolean;
  /** When it began, by the file system's clock. */
  since: number;
  /** HEAD then. */
  head: string;
  /** HEAD when the executor last looked. */
  lastHead: { head: string; branch?: string };
  /** What was uncommitted, ignored or newly committed then. It is the person's, except for `ours`. */
  theirs: string[];
  /** The run's files from earlier visits that were still as it left them. */
  ours: string[];
  /** The run's files that the person has changed since, each as it was before the run changed it. */
  edited: Entry[];
}

export function readLocalWorkspace(folder: RunFolder): LocalWorkspace | undefined {
  const text = folder.read("place.json");
  const local: LocalWorkspace | undefined = text === "" ? undefined : JSON.parse(text);
  return local && { ...local, checkout: resolve(folder.path, local.checkout) };
}

export function notedAt(folder: RunFolder): number {
  return statSync(folder.at("place.json")).mtimeMs;
}

/** The checkout is kept as a relative path, so that a repository that is moved or copied means its own. */
export function writeLocalWorkspace(folder: RunFolder, local: LocalWorkspace): void {
  folder.write("place.json", JSON.stringify({ ...local, checkout: relative(folder.path, local.checkout) }));
}

/** Whether the run's steps act among a person's own files. */
export function isBorrowed(local: LocalWorkspace, start: { worktree: boolean }): boolean {
  return !local.worktree && !start.worktree;
}
