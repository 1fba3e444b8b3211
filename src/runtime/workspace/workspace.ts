// A run's folder while an executor has it: the run's own worktree or runner, or a person's checkout.
import { type CheckoutStatus, type Position, readStatus, uncommitted } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { covering } from "../../clients/git/paths.js";
import { buildTree, pathsBetween, statOf } from "../../clients/git/trees.js";
import { editedSubmodules, isOnABranch, mayTakeBranch, setBranch } from "../../clients/git/worktrees.js";
import { owesMemory } from "../../engine/decide.js";
import type { Snapshot } from "../../engine/events.js";
import { type Instance, isOver } from "../../engine/state.js";
import { agentsSideBySide } from "../../workflow/plan/workspace.js";
import type { ExecutorOptions } from "../executor/options.js";
import type { Draft } from "../executor/results.js";
import {
  isBorrowed,
  type LocalWorkspace,
  readLocalWorkspace,
  writeLocalWorkspace,
} from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { awaitsApproval, differences, filesLeft } from "./approval.js";
import { recordCarried, restoreCarried } from "./carried.js";
import { artifactPaths, atOrUnder, declaredToKeep, signaturesOf } from "./files.js";
import { type FoundFolder, findFolder, lastFolder, standsOn } from "./find-folder.js";
import { Heartbeat } from "./heartbeat.js";
import { ownPaths, suppliedIn } from "./own-work.js";
import { latestSnapshots, makeSnapshot, restsOnLocalCommits } from "./snapshots.js";
import { isSame, StepFiles } from "./step-files.js";
import { beginVisit, doubtfulAfter } from "./visit.js";
import { heldSnapshot, heldWork, workIn } from "./work-tree.js";

export class Workspace {
  readonly git: Git;
  readonly local: LocalWorkspace;
  readonly steps: StepFiles;
  /** What the snapshots in `local.holds` come to, where that is not simply the last of them. */
  private held: Position | undefined;
  private sideBySide: Set<string> | undefined;
  private readonly heartbeat: Heartbeat;

  private constructor(
    private readonly run: Run,
    private readonly options: ExecutorOptions,
    { git, local, position }: FoundFolder,
  ) {
    this.git = git;
    this.local = local;
    this.held = position;
    this.steps = new StepFiles(run, git, local, () => this.save());
    this.heartbeat = new Heartbeat(run, git, local, () => this.save());
    run.workspace = git.cwd;
  }

  /** Makes a folder hold the run's work, and makes it the run's workspace. */
  static async enter(run: Run, options: ExecutorOptions): Promise<Workspace> {
    // A host agent's visit lasts from one command to the next. Any other that has not ended was cut short.
    if (!options.runner && run.state.start.driver !== "host") await Workspace.recover(run);
    restoreCarried(run, options.runner?.sees);
    const found = await findFolder(run, options);
    const { git, local, status } = found;
    const workspace = new Workspace(run, options, found);
    const unapproved = status && awaitsApproval(run) ? await differences(run, git, local, status) : undefined;
    if (status && isBorrowed(local, run.state.start)) {
      local.visit ??= await beginVisit(git, await heldWork(run, local), status, workspace.heartbeat.beat());
    }
    if (!status && local.holds.length === 0) local.position = found.position;
    Object.assign(local, {
      older: local.older ?? [],
      unapproved,
      leftOn: undefined,
      left: undefined,
      delivery: undefined,
    });
    await workspace.steps.copies.removeAll();
    workspace.save();
    return workspace;
  }

  /** Takes the snapshot that an executor of this clone would have left with, if it crashed. */
  static async recover(run: Run, executor?: string): Promise<void> {
    const noted = readLocalWorkspace(run.journal.folder);
    if (noted?.older === undefined || noted.leftOn !== undefined) return;
    const last = await lastFolder(run);
    // If the run was taken over meanwhile, this work has been set aside.
    if (!last || !latestSnapshots(run).every(({ commit }) => last.local.holds.includes(commit))) return;
    const { git, local, status } = last;
    const workspace = new Workspace(run, {}, last);
    if (!isBorrowed(local, run.state.start))
      return void (await workspace.record(status, { leaving: "crashed", executor }));
    // The first release noted only what was untracked at the start, and no sign of life but the journal.
    const until = local.visit ? workspace.heartbeat.last() : run.state.updatedAt;
    const earlier = await heldWork(run, local);
    const { head } = earlier;
    const ours = await pathsBetween(git, head, earlier.tree);
    const lastHead = { head: status.head ?? head, branch: status.branch };
    local.visit ??= { earlier, since: run.state.start.at, head, lastHead, theirs: noted.older, ours, edited: [] };
    if ((await workspace.heartbeat.headMovedAt()) <= until) local.visit.lastHead = lastHead;
    const doubtful = doubtfulAfter(git, local.visit, status, until);
    await workspace.record(status, { leaving: "crashed", executor, until, doubtful });
  }

  get prepared(): boolean {
    return this.local.prepared;
  }

  /** Whether the folder is the run's own, and not a person's checkout. */
  get isOwn(): boolean {
    return !this.local.visit;
  }

  /** What `prepare` makes is made again in every fresh workspace, so it is no part of the work. */
  async preparing(prepare: () => Promise<boolean>): Promise<void> {
    const { git, local } = this;
    const before = await readStatus(git);
    const work = new Set(ownPaths(git.cwd, local, before));
    local.prepared = await this.heartbeat.during(prepare);
    const after = await readStatus(git);
    const wasIgnored = covering(before.ignored);
    local.installed = [
      ...(local.installed ?? []),
      ...after.ignored.filter((path) => !wasIgnored(path)),
      ...after.nested,
    ];
    const made = this.isOwn ? uncommitted(after).filter((path) => !work.has(path)) : [];
    local.made = { ...local.made, ...signaturesOf(git.cwd, made) };
    this.save();
  }

  /** Lends a step the folder to act in, and adds what it changed to its result. `fingerprint` asks for `tree`. */
  async lend(instance: Instance, act: (folder: string) => Promise<Draft>, fingerprint: boolean): Promise<Draft> {
    const draft = await this.lendFolder(instance, act, fingerprint);
    recordCarried(this.run, this.options);
    return draft;
  }

  private async lendFolder(instance: Instance, act: (folder: string) => Promise<Draft>, fingerprint: boolean) {
    if (!this.isOwn) {
      const draft = await this.heartbeat.during(() => act(this.git.cwd));
      return fingerprint ? { ...draft, tree: await this.fingerprint() } : draft;
    }
    this.sideBySide ??= agentsSideBySide(this.options.jobs === 1 ? [] : this.run.state.workflow.steps);
    const draft = await (this.sideBySide.has(instance.path) ? this.steps.inCopy(act) : this.steps.inPlace(act));
    return fingerprint ? draft : { ...draft, tree: undefined };
  }

  private save(): void {
    const { journal } = this.run;
    journal.writing(() => writeLocalWorkspace(journal.folder, this.local));
  }

  /** Names the state of all the files, the person's included. */
  async fingerprint(): Promise<string> {
    const status = await readStatus(this.git);
    return buildTree(this.git, status.head ?? this.run.state.start.base.commit, uncommitted(status), status.submodules);
  }

  /** Records the work so far, if there is any that the journal lacks. `leaving` says that no more steps will act. */
  snapshot({ leaving = false } = {}): Promise<Snapshot | undefined> {
    return this.steps.inTurn(async () => this.record(await readStatus(this.git), { leaving }));
  }

  private async record(
    status: CheckoutStatus,
    how: { leaving: boolean | "crashed"; executor?: string; until?: number; doubtful?: string[] },
  ): Promise<Snapshot | undefined> {
    const { run, git, local } = this;
    const { visit } = local;
    const { base } = run.state.start;
    const over = isOver(run.state);
    // A run with memory ends only after its last snapshot.
    const isEnding = over || owesMemory(run);
    const { kept, lost } = isEnding
      ? await declaredToKeep(run, git, this.options.runner !== undefined)
      : { kept: [], lost: [] };
    const work = await workIn(run, git, local, status, { artifacts: !over, also: kept, until: how.until });
    const stayed = isEnding
      ? [...work.stayed, ...lost]
      : [...new Set([...work.stayed, ...(await this.leftBehind(status, how.until))])];
    const held = this.held ?? (await heldWork(run, local));
    // On no branch, a worktree still stands for the branch that the run began on.
    const isAsHeld = isSame(
      { ...work, branch: work.branch ?? base.branch },
      { ...held, branch: held.branch ?? base.branch },
    );
    const noted = heldSnapshot(run, local)?.leftBehind ?? [];
    recordCarried(run, this.options, how.executor);
    const isNews =
      !isAsHeld ||
      work.oversize !== undefined ||
      lost.length > 0 ||
      (!over && (stayed.length > noted.length || (local.holds.length === 0 && (await restsOnLocalCommits(run)))));
    const taken = isNews
      ? await makeSnapshot(run, { ...work, stayed }, local.holds, this.steps.unsent.splice(0))
      : undefined;
    if (taken) {
      const { job, index } = this.options.runner?.actions ?? {};
      const fact = {
        type: "snapshot",
        snapshot: { ...taken, job, index },
      } as const;
      if (how.executor) run.recordFor(how.executor, fact);
      else run.record(fact);
      run.journal.flush();
      local.holds = [taken.commit];
      this.held = taken;
    }
    if (how.leaving) {
      local.leftOn = standsOn(visit && how.until !== undefined ? visit.lastHead : status);
      local.visit = undefined;
      local.doubtful = how.doubtful;
      // The step that a crash cut short is credited with its partial edits when it runs again.
      if (how.leaving === true) local.position = undefined;
      if (!over && !this.options.runner) local.left = await filesLeft(run, git, local, status);
      await this.steps.copies.removeAll();
      if (local.worktree) local.branch = await this.keepCommits(status);
    }
    this.save();
    return taken;
  }

  /** What the run has made that no snapshot carries. */
  private async leftBehind(status: CheckoutStatus, until = Infinity): Promise<string[]> {
    const { run, git, local } = this;
    const isSupplied = suppliedIn(git.cwd, { ...local, older: local.visit?.theirs ?? local.older });
    const isArtifact = atOrUnder(artifactPaths(run, git.cwd));
    const made = [...status.ignored, ...status.nested].filter(
      (path) => !isSupplied(path) && !isArtifact(path) && (statOf(git.cwd, path)?.ctimeMs ?? 0) <= until,
    );
    const earlier = local.visit ? (heldSnapshot(run, local)?.leftBehind ?? []) : [];
    return [...earlier, ...made, ...(await editedSubmodules(git)).map((path) => `${path}/`)];
  }

  /** Gives the branch that holds the run's commits, and makes one if they are on none. */
  private async keepCommits({ head, branch }: CheckoutStatus): Promise<string | undefined> {
    if (!head || head === this.run.state.start.base.commit) return undefined;
    if (branch !== undefined) return branch;
    const name = `baton/${this.run.id}`;
    const kept = this.run.state.snapshots.map((snapshot) => snapshot.head);
    if (await isOnABranch(this.git, head)) return this.local.branch;
    const free = (await mayTakeBranch(this.git, name, head, kept)) ? name : `${name}-${head.slice(0, 8)}`;
    await setBranch(this.git, free, head);
    return free;
  }
}
