// Takes what reopened steps did out of a run's files. It only records a snapshot: the next executor's folder is made
// to hold it like any other, here or on a runner.
import { UserError } from "../../base/errors.js";
import type { Position } from "../../clients/git/checkout.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { mergeTrees } from "../../clients/git/merges.js";
import { withoutCommits } from "../../clients/git/replay.js";
import { ownBranch } from "../../engine/branch-name.js";
import { labelOf } from "../../engine/names.js";
import { effectiveAction, isContainer } from "../../engine/shape.js";
import { type Attempt, type RunState, type StepAttempt, standingAttempts } from "../../engine/state.js";
import { agentsSideBySide } from "../../workflow/plan/workspace.js";
import { descriptorOf } from "../../workflow/step-types/index.js";
import { readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { filesOf } from "./changes.js";
import { named } from "./files.js";
import { canGoOnIn, lastFolder } from "./find-folder.js";
import type { WorkFiles } from "./own-work.js";
import { combinedWork, latestSnapshots, makeSnapshot } from "./snapshots.js";
import { isSame } from "./step-files.js";
import { workIn } from "./work-tree.js";

export interface RewindOptions {
  /** Throws where a step's changes cannot be taken out. Otherwise they stay, with a notice. */
  strict: boolean;
  onNotice?(text: string): void;
}

/** Call it within the transaction that took the attempts back. */
export async function rewind(run: Run, takenBack: StepAttempt[], options: RewindOptions): Promise<void> {
  const { state } = run;
  const latest = latestSnapshots(run);
  const changes = removable(state, takenBack, options);
  const local = readLocalWorkspace(run.journal.folder);
  // No step has been credited with what a crash left.
  const crashedAt = options.strict && takenBack.some(wasLost) ? local?.position : undefined;
  const isOthersBranch = latest.some(({ branch }) => branch !== undefined && ownBranch(state, branch) !== branch);
  if (changes.length === 0 && !crashedAt && !isOthersBranch) return;

  const held = await combinedWork(run, latest);
  const last = local?.worktree ? await lastFolder(run) : undefined;
  const here = last && canGoOnIn(run, last.local, last.status) ? last : undefined;
  const look = (artifacts: boolean) => here && workIn(run, here.git, here.local, here.status, { artifacts });
  const found = await look(true);
  const stayed = [...new Set(latest.flatMap(({ leftBehind }) => leftBehind))];
  // The worktree of a finished run has let go of its branch.
  const now: WorkFiles = { ...held, ...found, branch: found?.branch ?? held.branch, stayed };

  const partial = crashedAt && (await look(false));
  let then: Position = partial ? (await without(run, now, { before: crashedAt, after: partial })).work : now;
  for (const { instance, attempt } of changes.toSorted((a, b) => endOf(b.attempt) - endOf(a.attempt))) {
    try {
      then = await withoutAttempt(run, then, attempt);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `the changes of ${labelOf(instance)} cannot be taken back, because ${error.message}`;
      if (options.strict) throw new UserError(message, error.next ?? error.hint);
      options.onNotice?.(`Note: ${message}. It runs again on top of them.`);
    }
  }
  const branch = then.branch && ownBranch(state, then.branch);
  const goal = { head: then.head, tree: then.tree, branch, stayed };
  if (isSame(goal, now)) return;

  let follows = latest.map(({ commit }) => commit);
  const record = async (work: WorkFiles, dropped?: string) => {
    const snapshot = await makeSnapshot(run, work, follows);
    run.record({ type: "snapshot", snapshot: { ...snapshot, dropped } });
    follows = [snapshot.commit];
  };
  // A person's edits are in the journal before the worktree is moved.
  if (!isSame(now, held)) await record(now);
  const isOwn = now.branch !== state.start.base.branch && now.branch === (now.branch && ownBranch(state, now.branch));
  await record(goal, isOwn && now.branch !== branch ? now.branch : undefined);
}

const endOf = ({ endedAt = 0 }: Attempt) => endedAt;

function wasLost({ attempt: { result } }: StepAttempt): boolean {
  return result?.error?.cause === "interrupted" && !result.files;
}

/** The attempts with changes that are theirs alone. A `once` step keeps its files, because it may not run again. */
function removable(state: RunState, takenBack: StepAttempt[], { onNotice }: RewindOptions): StepAttempt[] {
  const changes = takenBack.filter(({ instance, attempt }) => attempt.result?.files && !instance.step.once);
  if (changes.length === 0) return [];
  const inCopies = agentsSideBySide(state.workflow.steps);
  const writesInPlace = ({ instance: { step, path }, attempt }: StepAttempt) => {
    const action = effectiveAction(step, attempt.via);
    return !inCopies.has(path) && !isContainer(action) && descriptorOf(action).writes(action);
  };
  const others = [...standingAttempts(state.root)].filter(writesInPlace);
  // Of steps that act in one folder, the first to end is credited with the others' changes so far.
  return changes.filter(({ instance, attempt }) => {
    const end = endOf(attempt);
    const isBeside = ({ attempt: other }: StepAttempt) =>
      other.executor === attempt.executor && other.startedAt < end && endOf(other) >= end;
    const beside = inCopies.has(instance.path) ? undefined : others.find(isBeside);
    if (beside) {
      const [own, other] = [labelOf(instance), labelOf(beside.instance)];
      onNotice?.(
        `Note: ${own} acted beside ${other}, so its changes cannot be told apart. It runs again on top of them.`,
      );
    }
    return !beside;
  });
}

async function withoutAttempt(run: Run, work: Position, attempt: Attempt): Promise<Position> {
  const [change] = await filesOf(run, [attempt]);
  const { work: result, conflicts } = change ? await without(run, work, change) : { work, conflicts: [] };
  if (conflicts.length === 0) return result;
  throw new UserError(
    `later ones build on them in: ${named(conflicts)}`,
    "Go back to an earlier step, or take the later edits out first.",
  );
}

/** What other steps or a person changed stays. With conflicts, the work is unchanged. */
async function without(run: Run, work: Position, { before, after }: { before: Position; after: Position }) {
  const git = objectsGit(run.environment.repo);
  const { tree, conflicts } =
    work.tree === after.tree
      ? { tree: before.tree, conflicts: [] }
      : await mergeTrees(git, after.tree, work.tree, before.tree);
  const head = before.head === after.head ? work.head : await withoutCommits(git, work.head, before.head, after.head);
  const branch = before.branch === after.branch ? work.branch : before.branch;
  return { work: conflicts.length > 0 ? work : { head, branch, tree }, conflicts };
}
