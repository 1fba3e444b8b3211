// Copies of a run's folder, for agents that write at the same time.
import { createHash } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeJson } from "../../base/json.js";
import { stateFolder } from "../../base/state-folder.js";
import { unlessGone } from "../../base/unless-gone.js";
import type { Position } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { forceTo, removeUntracked, removeWorktree } from "../../clients/git/worktrees.js";
import { parseExactJson } from "../../workflow/language/values.js";
import type { Draft } from "../executor/results.js";
import type { Run } from "../journal/run.js";
import { Mirror, type Uncarried } from "./mirror.js";
import { placeAt } from "./moved-file.js";
import { newWorktree } from "./ready.js";

export interface Copy {
  git: Git;
  mirror: Mirror;
}

/** Makes a copy hold what the run's folder does. */
export async function fill({ git, mirror }: Copy, { head, tree }: Position, uncarried: Uncarried): Promise<void> {
  await removeUntracked(
    git,
    uncarried.paths.filter((path) => path.endsWith("/")),
  );
  await forceTo(git, { head, tree });
  await mirror.fill(uncarried);
}

/** A path in a step's result is read once the copy is gone, or holds another step's files. */
export function asIfIn(original: string, { git }: Copy, draft: Draft): Draft {
  const { real, given } = placeAt(git.cwd);
  const moved = (text: string) => text.split(real).join(given).split(given).join(original);
  const data = draft.data === undefined ? "" : writeJson(draft.data);
  return {
    ...draft,
    output: moved(draft.output),
    said: draft.said && moved(draft.said),
    data: moved(data) === data ? draft.data : parseExactJson(moved(data)),
    artifacts: draft.artifacts?.map(moved),
  };
}

/** There are never more copies than there were agents acting at once. */
export class Copies {
  private readonly idle: Copy[] = [];
  private readonly parent: string;
  private made = 0;

  constructor(
    private readonly run: Run,
    private readonly original: string,
  ) {
    const name = `${run.id}-${createHash("sha256").update(original).digest("hex").slice(0, 8)}`;
    this.parent = stateFolder(run.environment.env, "copies", name);
  }

  /** A new one begins at `head`. */
  async take(head: string): Promise<Copy> {
    const idle = this.idle.pop();
    if (idle) return idle;
    const git = await newWorktree(this.run, join(this.parent, `${++this.made}`), head);
    return { git, mirror: new Mirror(this.original, git.cwd) };
  }

  release(copy: Copy): void {
    this.idle.push(copy);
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
