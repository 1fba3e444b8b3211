// Finds the folder in which a run's steps act in this clone, and makes it hold the run's work.
import { existsSync } from "node:fs";
import { stateFolder } from "../../base/state-folder.js";
import { count } from "../../base/text/amounts.js";
import { type CheckoutStatus, filesUnder, type Position, readStatus, uncommitted } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { foldersAbove } from "../../clients/git/paths.js";
import { pathsBetween } from "../../clients/git/trees.js";
import { forgetWorktree, ownsWorktree } from "../../clients/git/worktree-links.js";
import { attach, dropIfMadeSince, forceTo, mayTakeBranch } from "../../clients/git/worktrees.js";
import type { Snapshot } from "../../engine/events.js";
import type { ExecutorOptions } from "../executor/options.js";
import { isBorrowed, type LocalWorkspace, readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { named } from "./files.js";
import { bringAlong, bringDeclared, newWorktree } from "./ready.js";
import { combinedWork, latestSnapshots } from "./snapshots.js";
import { heldWork, workIn } from "./work-tree.js";

export interface FoundFolder {
  git: Git;
  local: LocalWorkspace;
  /** Given when the folder was already the run's, and has not been changed. */
  status?: CheckoutStatus;
  /** Given when the folder has just been made to hold the run's work. */
  position?: Position;
}

export function standsOn({ branch }: { branch?: string }): string {
  return branch ?? "HEAD";
}

/** The folder that the run last had in this clone, if it is still there. */
export async function lastFolder(run: Run): Promise<(FoundFolder & { status: CheckoutStatus }) | undefined> {
  const local = readLocalWorkspace(run.journal.folder);
  const folder = local && (isBorrowed(local, run.state.start) ? local.checkout : local.worktree);
  if (!local || !folder || !existsSync(folder)) return undefined;
  if (folder === local.worktree && !ownsWorktree(run.environment.repo, folder)) return undefined;
  const git = await workspaceGit(run.environment.repo, folder);
  return { git, local, status: await readStatus(git) };
}

/** Whether the run can go on in that folder as it is. */
export function canGoOnIn(run: Run, local: LocalWorkspace, status: CheckoutStatus): boolean {
  const hasLeftBranch = local.leftOn !== undefined && local.leftOn !== standsOn(status);
  // A host agent works in the checkout by itself, and may switch branches between steps.
  if (hasLeftBranch && !local.worktree && run.state.start.driver !== "host") return false;
  return latestSnapshots(run).every(({ commit }) => local.holds.includes(commit));
}

export async function findFolder(run: Run, options: ExecutorOptions): Promise<FoundFolder> {
  const latest = latestSnapshots(run, options.runner?.sees);
  const { origin, worktree } = run.state.start;
  // A job goes on to run the local actions in its checkout, unconfined, so a stranger's code is kept out of it.
  if (options.runner && !(origin.untrusted && worktree)) return takeRunner(run, latest);
  const last = await lastFolder(run);
  if (last && canGoOnIn(run, last.local, last.status)) return backOnBranch(last);
  const work = await combinedWork(run, latest);
  const holds = latest.map(({ commit }) => commit);
  const stayed = [...new Set(latest.flatMap(({ leftBehind }) => leftBehind))];
  const files = last?.local.worktree && (await filesIfRecorded(run, last));
  if (last && files) {
    const position = await moveTo(run, last.git, work, files);
    await dropBranches(run, last.git, latest);
    return {
      git: last.git,
      local: { ...last.local, holds, left: undefined, position: undefined, released: undefined },
      position,
    };
  }
  if (last?.local.worktree)
    options.onNotice?.(`${last.local.worktree} has edits that the run lacks, and is left as it is.`);
  const lost = last ? undefined : readLocalWorkspace(run.journal.folder)?.worktree;
  if (lost) forgetWorktree(run.environment.repo, lost);
  const found = await inNewWorktree(run, options, work, holds);
  await dropBranches(run, found.git, latest);
  const brought = new Set(await bringDeclared(run, found.git.cwd));
  const missing = stayed.filter((path) => !brought.has(path));
  if (missing.length > 0) options.onNotice?.(`These stayed where the run was before: ${named(missing)}`);
  return found;
}

/** Steps that run after the run had ended find the branch that they left, unless it has gone on without them. */
async function backOnBranch(found: FoundFolder & { status: CheckoutStatus }): Promise<FoundFolder> {
  const { git, status } = found;
  const { released: branch, ...local } = found.local;
  if (!branch || !status.head || status.branch || !(await mayTakeBranch(git, branch, status.head)))
    return { git, local, status };
  await attach(git, branch, status.head);
  return { git, local, status: { ...status, branch } };
}

async function takeRunner(run: Run, latest: Snapshot[]): Promise<FoundFolder> {
  const { repo } = run.environment;
  const { base } = run.state.start;
  const git = await workspaceGit(repo, repo.root);
  const status = await readStatus(git);
  const older = [...status.untracked, ...status.nested, ...status.ignored];
  const local = { checkout: repo.root, holds: latest.map(({ commit }) => commit), older, prepared: false };
  if (latest.length === 0 && status.head === base.commit && status.branch === base.branch) return { git, local };
  const position = await combinedWork(run, latest);
  await forceTo(git, position);
  // A file of the run's may have taken the place of an older one.
  const own = await pathsBetween(git, base.commit, position.tree);
  const replaced = new Set(own.flatMap((path) => [path, ...foldersAbove(path).map((folder) => `${folder}/`)]));
  const inside = await filesUnder(
    git,
    older.filter((path) => replaced.has(path)),
  );
  return { git, local: { ...local, older: [...older, ...inside].filter((path) => !replaced.has(path)) }, position };
}

/** The tree of a worktree's files, if a snapshot has them, so that none would be lost. */
async function filesIfRecorded(run: Run, { git, local, status }: FoundFolder & { status: CheckoutStatus }) {
  const held = await heldWork(run, local);
  for (const artifacts of [true, false]) {
    const { head, tree, stayed } = await workIn(run, git, local, status, { artifacts });
    const isRecorded = [held, ...run.state.snapshots].some((known) => known.head === head && known.tree === tree);
    if (stayed.length === 0 && isRecorded) return tree;
  }
  return undefined;
}

/** A step that runs again would fail if it found the branch that it made before. */
async function dropBranches({ state }: Run, git: Git, latest: Snapshot[]): Promise<void> {
  const kept = state.snapshots.map(({ head }) => head);
  for (const { dropped } of latest) if (dropped) await dropIfMadeSince(git, dropped, state.start.at, kept);
}

/** A worktree takes the run's branch if it can, and never the branch that the run began on. */
async function moveTo(run: Run, git: Git, work: Position, from?: string): Promise<Position> {
  const { head, tree, branch } = work;
  const kept = run.state.snapshots.map((snapshot) => snapshot.head);
  const isFree = branch && branch !== run.state.start.base.branch && (await mayTakeBranch(git, branch, head, kept));
  const position = { head, tree, branch: isFree ? branch : undefined };
  await forceTo(git, position, from);
  return position;
}

async function inNewWorktree(
  run: Run,
  options: ExecutorOptions,
  work: Position,
  holds: string[],
): Promise<FoundFolder> {
  const { repo } = run.environment;
  const { start, workflow } = run.state;
  const worktree = stateFolder(run.environment.env, "worktrees", `${workflow.name}-${run.id}-${run.writer}`);
  const checkout = await workspaceGit(repo, repo.root);
  const isFirst = start.worktree && readLocalWorkspace(run.journal.folder)?.leftOn !== undefined && holds.length === 0;
  const [git, status] = await Promise.all([newWorktree(run, worktree, work.head), isFirst && readStatus(checkout)]);
  const position = holds.length > 0 ? await moveTo(run, git, work) : { head: work.head, tree: work.tree };
  const copied = await bringAlong(run, checkout, worktree);
  options.onNotice?.(
    start.worktree ? `Working in ${worktree}` : `Your checkout is left as it is: the run goes on in ${worktree}`,
  );
  const edits = status ? uncommitted(status).filter((path) => !copied.includes(path)) : [];
  if (edits.length > 0) {
    options.onNotice?.(
      `It starts from the last commit, so it does not see your ${count(edits.length, "uncommitted file")}: ${named(edits)}`,
    );
  }
  return { git, local: { checkout: repo.root, worktree, holds, older: [], copied, prepared: false }, position };
}
