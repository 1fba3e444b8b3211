// Where a run's steps act in this clone: the checkout if it can safely hold the run's work, else a worktree.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  addWorktree,
  type CheckoutStatus,
  forceTo,
  ignoredPaths,
  mayTakeBranch,
  moveTo,
  type Position,
  readStatus,
  removeWorktree,
  withFiles,
} from "../../clients/git/checkout.js";
import { Git } from "../../clients/git/git.js";
import type { Snapshot } from "../../engine/events.js";
import { isOver } from "../../engine/state.js";
import type { ExecutorOptions } from "../executor/options.js";
import { type LocalWorkspace, readLocalWorkspace, writeLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { combinedWork, latestSnapshots, ownPaths, takeSnapshot } from "./snapshots.js";

export class Workspace {
  private constructor(
    private readonly run: Run,
    private readonly options: ExecutorOptions,
    private readonly place: LocalWorkspace,
    /** What the snapshots in `place.holds` come to. */
    private position: Position | undefined,
  ) {
    run.workspace = place.worktree ?? place.checkout;
    this.save();
  }

  /** Makes a folder hold the run's work, and makes it the run's workspace. */
  static async enter(run: Run, options: ExecutorOptions): Promise<Workspace> {
    const { git, root } = run.environment.repo;
    const { start } = run.state;
    const latest = latestSnapshots(run, options.runner?.sees);
    const holds = latest.map(({ commit }) => commit);
    const earlier = options.runner ? undefined : readLocalWorkspace(run.journal.folder);
    const earlierFolder = earlier?.worktree ?? (start.worktree ? undefined : earlier?.checkout);
    const known = earlier && earlierFolder && existsSync(earlierFolder) ? earlier : undefined;
    const here = new Git(known && earlierFolder ? earlierFolder : root, git.env);
    const [status, ignored] = await Promise.all([readStatus(here), ignoredPaths(here)]);
    const fresh: LocalWorkspace = { checkout: root, holds, older: [...status.untracked, ...ignored], prepared: false };
    const enter = (place: LocalWorkspace, position?: Position) =>
      new Workspace(run, options, { ...place, leftOn: undefined }, position);

    // Where it was left, a person's own mending since then is part of the work.
    const stillOnIt =
      known && (known.leftOn === undefined || known.leftOn === standsOn(status) || start.driver === "host");
    if (stillOnIt && holds.every((commit) => known.holds.includes(commit)))
      return enter({ older: fresh.older, ...known }, latest[0]);
    const isAtBase = holds.length === 0 && status.head === start.base.commit && status.branch === start.base.branch;
    if (isAtBase && (options.runner || !start.worktree)) return enter(fresh);

    const position = await combinedWork(run, latest);
    if (options.runner) {
      await forceTo(git, position);
      return enter(fresh, position);
    }
    const mayUseFolder = known ? stillOnIt : !start.worktree;
    if (mayUseFolder && (await takeUp(run, here, status, known, position))) {
      options.onNotice?.(`The run's work is now in ${here.cwd}${position.branch ? `, on ${position.branch}` : ""}.`);
      return enter({ ...fresh, ...known, holds }, position);
    }
    const worktree = join(
      run.environment.env.XDG_STATE_HOME || join(homedir(), ".local", "state"),
      "baton",
      "worktrees",
      `${run.state.workflow.name}-${run.id}-${run.writer}`,
    );
    await addWorktree(git, worktree, position.head);
    const inWorktree = new Git(worktree, git.env);
    const ownBranch = position.branch !== start.base.branch && (await mayTakeBranch(inWorktree, position, undefined));
    const there = { ...position, branch: ownBranch ? position.branch : undefined };
    if (holds.length > 0) await forceTo(inWorktree, there);
    options.onNotice?.(
      `${start.worktree ? "Working" : "The checkout holds other work, so the run goes on"} in ${worktree}`,
    );
    return enter({ ...fresh, worktree, older: [] }, there);
  }

  private get git(): Git {
    return new Git(this.run.workspace, this.run.environment.repo.git.env);
  }

  get prepared(): boolean {
    return this.place.prepared;
  }

  /** What `prepare` made is made again in every fresh workspace, so nobody needs to hear that it stays behind. */
  async markPrepared(): Promise<void> {
    this.place.prepared = true;
    this.place.older = [...new Set([...(this.place.older ?? []), ...(await ignoredPaths(this.git))])];
    this.save();
  }

  private save(): void {
    const { journal } = this.run;
    journal.writing(() => writeLocalWorkspace(journal.folder, this.place));
  }

  /** Names the state of all the files. */
  async fingerprint(): Promise<string> {
    const { changed, untracked } = await readStatus(this.git);
    return withFiles(this.git, [...changed, ...untracked], async (tree) => tree);
  }

  /** Records the work so far, if there is any that the journal lacks. `leaving` says that no more steps will act. */
  async snapshot({
    leaving,
    onBehalfOf,
  }: {
    leaving?: boolean;
    onBehalfOf?: string;
  } = {}): Promise<Snapshot | undefined> {
    const status = await readStatus(this.git);
    const taken = await takeSnapshot(this.run, this.git, this.place, status, this.position);
    const { job, index } = this.options.runner?.actions ?? {};
    if (taken) {
      const fact = { type: "snapshot", snapshot: { ...taken, job, index } } as const;
      if (onBehalfOf) this.run.recordFor(onBehalfOf, fact);
      else this.run.record(fact);
      this.run.journal.flush();
      this.place.holds = [taken.commit];
      this.position = taken;
    }
    if (leaving) this.place.leftOn = standsOn(status);
    this.save();
    return taken;
  }

  /** A worktree in which nothing was made is of no more use once the run is over. */
  async tidy(): Promise<void> {
    const { state, environment } = this.run;
    const madeFiles =
      state.snapshots.length > 0 || [...state.instances.values()].some(({ step }) => step.output.type === "file");
    if (!this.place.worktree || !isOver(state) || madeFiles) return;
    await removeWorktree(environment.repo.git, this.place.worktree);
    this.run.workspace = environment.repo.root;
  }
}

function standsOn({ branch }: CheckoutStatus): string {
  return branch ?? "HEAD";
}

/** Moves a folder to the run's work, if all that it would lose is committed or in the journal. */
async function takeUp(
  run: Run,
  git: Git,
  status: CheckoutStatus,
  place: LocalWorkspace | undefined,
  position: Position,
): Promise<boolean> {
  if (!(await mayTakeBranch(git, position, status.branch))) return false;
  const paths = place?.older ? await ownPaths(run, git, status, place.older) : status.changed;
  return withFiles(git, paths, async (tree, scratch) => {
    const isSafe = paths.length === 0 || run.state.snapshots.some((snapshot) => snapshot.tree === tree);
    return isSafe && moveTo(git, scratch, tree, position);
  });
}
