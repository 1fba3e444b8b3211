// Copies of a run's folder, for agents that write at the same time.
import { createHash } from "node:crypto";
import { cpSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { stateFolder } from "../../base/state-folder.js";
import { unlessGone } from "../../base/unless-gone.js";
import { type Position, readStatus } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { forceTo, removeUntracked, removeWorktree } from "../../clients/git/worktrees.js";
import type { Run } from "../journal/run.js";
import { ownWork } from "./own-work.js";
import { newWorktree } from "./ready.js";

export interface Copy {
  git: Git;
  /** What it was made from. */
  from: Position;
  /** Paths that are links into the run's folder. */
  shared: string[];
}

/** There are never more copies than there were agents acting at once. */
export class Copies {
  private readonly idle: Git[] = [];
  private readonly parent: string;
  private made = 0;

  constructor(
    private readonly run: Run,
    private readonly original: string,
  ) {
    const name = `${run.id}-${createHash("sha256").update(original).digest("hex").slice(0, 8)}`;
    this.parent = stateFolder(run.environment.env, "copies", name);
  }

  /** `shared` are paths that git does not carry, such as installed dependencies. */
  async lend(from: Position, shared: string[]): Promise<Copy> {
    const git = this.idle.pop() ?? (await newWorktree(this.run, join(this.parent, `${++this.made}`), from.head));
    await removeUntracked(git);
    await forceTo(git, { head: from.head, tree: from.tree });
    // A folder is made and its entries are linked, since a pattern such as `node_modules/` matches no link.
    const entries = shared.flatMap((path) =>
      path.endsWith("/")
        ? (unlessGone(() => readdirSync(join(this.original, path))) ?? []).map((name) => path + name)
        : [path],
    );
    const links = entries.filter((path) => !statOf(git.cwd, path) && !obstacleTo(git.cwd, path));
    for (const path of links) {
      mkdirSync(dirname(join(git.cwd, path)), { recursive: true });
      symlinkSync(join(this.original, path), join(git.cwd, path));
    }
    return { git, from, shared: links };
  }

  /** The work in a copy. Ignored files are no part of it, so those that the agent made are put in the run's folder. */
  async collect({ git, from, shared }: Copy): Promise<Position> {
    const status = await readStatus(git);
    const isShared = (path: string) =>
      lstatSync(path).isSymbolicLink() && readlinkSync(path) === join(this.original, relative(git.cwd, path));
    // Another agent may have put a link where this one has a folder.
    for (const path of status.ignored.filter((path) => !obstacleTo(this.original, path))) {
      const options = { recursive: true, verbatimSymlinks: true, filter: (source: string) => !isShared(source) };
      cpSync(resolve(git.cwd, path), resolve(this.original, path), options);
    }
    const work = await ownWork(git, { older: shared }, from.head, status);
    this.idle.push(git);
    return work;
  }

  /** Also removes those that a crash left. */
  async removeAll(): Promise<void> {
    const names = unlessGone(() => readdirSync(this.parent));
    if (!names) return;
    for (const name of names) await removeWorktree(this.run.environment.repo.git, join(this.parent, name));
    rmSync(this.parent, { recursive: true, force: true });
    this.idle.length = 0;
  }
}
