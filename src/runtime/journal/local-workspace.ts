// What one clone knows of where it runs a run's steps. None of this travels.
import { relative, resolve } from "node:path";
import type { RunFolder } from "./folder.js";

export interface LocalWorkspace {
  /** The checkout that it was started or taken up in. */
  checkout: string;
  /** The run's own worktree, if it has one. */
  worktree?: string;
  /** The snapshots whose work is here. */
  holds: string[];
  /** Paths that were untracked or ignored before the run came. They stay here. Absent until a step acts. */
  older?: string[];
  prepared: boolean;
  /** The branch that it was left on, or `HEAD`. Absent while steps act, and after a crash. */
  leftOn?: string;
}

export function readLocalWorkspace(folder: RunFolder): LocalWorkspace | undefined {
  const text = folder.read("place.json");
  const place: LocalWorkspace | undefined = text === "" ? undefined : JSON.parse(text);
  return place && { ...place, checkout: resolve(folder.path, place.checkout) };
}

/** The checkout is kept as a relative path, so that a repository that is moved or copied means its own. */
export function writeLocalWorkspace(folder: RunFolder, place: LocalWorkspace): void {
  folder.write("place.json", JSON.stringify({ ...place, checkout: relative(folder.path, place.checkout) }));
}
