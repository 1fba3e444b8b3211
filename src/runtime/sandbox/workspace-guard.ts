// Covers what a survey of the workspace found, and afterwards disarms what the step added.
import { randomBytes } from "node:crypto";
import { chmodSync, cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersAbove, onDisk } from "../../clients/git/paths.js";
import type { Setting } from "../../clients/git/private-folder.js";
import type { Repository } from "../../clients/git/repository.js";
import { statOf } from "../../clients/git/trees.js";
import { visibleFiles } from "../../clients/git/workspace-files.js";
import type { Grants } from "./grants.js";
import { type Mount, readOnly, writable } from "./mounts.js";
import { obeyedIn, type Survey, surveyWorkspace } from "./workspace-survey.js";

/**
 * By workspace, the survey of each sandbox that can write there now. One that opens meanwhile takes the same survey:
 * a path that a running step has made could turn into a link between being found and being mounted.
 */
const inUse = new Map<string, Promise<Survey>[]>();

export class WorkspaceGuard {
  private readonly survey: Promise<Survey>;

  /** Call `release` once the sandbox has ended, or has failed to start. */
  constructor(
    private readonly repo: Pick<Repository, "git" | "root">,
    private readonly grants: Grants,
    settings: Promise<Setting[]>,
  ) {
    const others = inUse.get(repo.root) ?? [];
    this.survey = others[0] ?? surveyWorkspace(repo, grants, settings);
    if (grants.writes) inUse.set(repo.root, [...others, this.survey]);
  }

  release(): void {
    if (!this.grants.writes) return;
    const others = inUse.get(this.repo.root)?.slice(1) ?? [];
    if (others.length > 0) inUse.set(this.repo.root, others);
    else inUse.delete(this.repo.root);
  }

  /** `folder` is Baton's own, for the copies that the step gets. `emptied` are the files that read as empty. */
  async covers(folder: string): Promise<{ mounts: Mount[]; emptied: string[] }> {
    const { secret, frozen, hooks } = await this.survey;
    const at = (path: string) => join(this.repo.root, path);
    const empty = join(folder, "empty");
    writeFileSync(empty, "");
    const emptied = secret.map((path) => readOnly(at(path), empty));
    if (!this.grants.writes) return { mounts: emptied, emptied: secret };
    // A folder that is a mount cannot be renamed, which would take a cover away with it.
    const parents = new Set([...secret, ...frozen, hooks ?? ""].flatMap(foldersAbove));
    const isFrozen = (path: string) => frozen.some((place) => path.startsWith(`${place}/`));
    const mounts = [
      ...[...parents].filter((path) => !isFrozen(path)).map((path) => writable(at(path))),
      ...frozen.map((path) => readOnly(at(path))),
      ...emptied,
      ...(hooks ? [throwawayCopy(at(hooks), join(folder, "hooks"))] : []),
    ];
    return { mounts, emptied: secret };
  }

  /** For when the step has ended. Renames what it must not leave, and says what that was. */
  async disarm(): Promise<string[]> {
    return disarm(this.repo.root, await plantedIn(this.repo, await this.obeyed(), this.grants.isShared));
  }

  /** What git or Baton obeyed before the step. */
  async obeyed(): Promise<string[]> {
    return (await this.survey).obeyed;
  }
}

export async function plantedIn(
  { git, root }: Pick<Repository, "git" | "root">,
  obeyed: string[],
  isShared: boolean,
): Promise<string[]> {
  return obeyedIn(root, await visibleFiles(git), isShared).filter((path) => !obeyed.includes(path));
}

export function disarm(root: string, left: string[]): string[] {
  const suffix = `.disabled-${randomBytes(2).toString("hex")}`;
  for (const path of left) {
    const mode = statOf(root, dirname(path))?.mode ?? 0;
    if (!(mode & 0o200)) chmodSync(onDisk(root, dirname(path)), mode | 0o200);
    renameSync(onDisk(root, path), onDisk(root, path + suffix));
  }
  return left.map((path) => `${path} (now ${path}${suffix})`);
}

/** The hooks run inside the sandbox as usual, and a tool such as husky can rewrite them. */
function throwawayCopy(hooks: string, copy: string): Mount {
  mkdirSync(hooks, { recursive: true });
  cpSync(hooks, copy, { recursive: true, verbatimSymlinks: true });
  return writable(hooks, copy);
}
