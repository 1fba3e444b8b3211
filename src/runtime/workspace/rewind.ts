// Takes what some steps did out of a run's files, so that they can run again.
import { UserError } from "../../base/errors.js";
import { type Position, readStatus } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { mergeTrees } from "../../clients/git/merges.js";
import { forceTo, mayTakeBranch } from "../../clients/git/worktrees.js";
import type { Attempt } from "../../engine/state.js";
import type { ExecutorOptions } from "../executor/options.js";
import type { Run } from "../journal/run.js";
import { filesOf } from "./changes.js";
import { named } from "./files.js";
import { workIn } from "./work-tree.js";
import { Workspace } from "./workspace.js";

/** `work` without what these attempts changed. What other steps or a person changed stays in it. */
export async function workWithout(run: Run, work: Position, attempts: Attempt[]): Promise<Position> {
  const objects = objectsGit(run.environment.repo);
  let { head, branch, tree } = work;
  for (const { before, after } of (await filesOf(run, attempts)).toReversed()) {
    const merge = await mergeTrees(objects, after.tree, tree, before.tree);
    if (merge.conflicts.length > 0) {
      throw new UserError(
        `the step's changes cannot be taken back, because later ones build on them in: ${named(merge.conflicts)}`,
        "Go back to an earlier step, or take the later edits out first.",
      );
    }
    tree = merge.tree;
    if (before.head !== after.head) head = before.head;
    if (before.branch !== after.branch) branch = before.branch;
  }
  return { head, branch, tree };
}

/**
 * Puts the run's worktree back as it was before these attempts, and records that. The caller holds the run, which must
 * not be over. Says no, and changes nothing, in a person's checkout.
 */
export async function rewind(run: Run, attempts: Attempt[], options: ExecutorOptions = {}): Promise<boolean> {
  const workspace = await Workspace.enter(run, options);
  const { git, place, isOwn } = workspace;
  try {
    if (!isOwn) return false;
    const now = await workIn(run, git, place, await readStatus(git));
    const then = await workWithout(run, now, attempts);
    await workspace.steps.keep(now);
    const isFree = then.branch !== undefined && (await mayTakeBranch(git, then.branch, then.head, [now.head]));
    await forceTo(git, { ...then, branch: isFree ? then.branch : undefined }, now.tree);
    if (now.branch && now.branch !== then.branch) await dropIfMadeSince(git, now.branch, run.state.start.at);
    return true;
  } finally {
    await workspace.snapshot({ leaving: true });
  }
}

/** The step that made a branch would fail if it found the branch there. */
async function dropIfMadeSince(git: Git, branch: string, time: number): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const log = await git.text(["reflog", "show", "--date=unix", "--format=%gd", ref]);
  const made = Number(/@\{(\d+)\}$/.exec(log)?.[1]);
  if (made >= Math.floor(time / 1000)) await git.text(["update-ref", "-d", ref]);
}
