// What goes with a reopening outside the engine: the steps' files are taken back with their results.
import { readHead } from "../clients/git/checkout.js";
import { SEEN } from "../clients/git/journal.js";
import { tipOf } from "../clients/git/refs.js";
import type { Request } from "../engine/requests.js";
import { type RunState, standingAttempts } from "../engine/state.js";
import { isBorrowed, readLocalWorkspace, writeLocalWorkspace } from "./journal/local-workspace.js";
import type { Run } from "./journal/run.js";

/**
 * Calls `record`, and takes out of the run's files whatever its facts took back. Call it within a transaction. A
 * `redo` fails where the files cannot be restored, and the other requests go on with a notice.
 */
export async function restoringFiles(
  run: Run,
  { choice }: Pick<Request, "choice">,
  record: () => void,
  onNotice?: (text: string) => void,
): Promise<void> {
  if (choice !== "resume" && choice !== "revise" && choice !== "redo") return record();
  const before = attemptsByName(run.state);
  record();
  // A step that was paused after a failure starts over as the decision is carried out.
  if (before.size > 0 && choice === "resume" && run.state.waiting.size > 0) run.scheduler.settle();
  const after = attemptsByName(run.state);
  const takenBack = [...before].flatMap(([name, attempt]) => (after.has(name) ? [] : attempt));
  if (choice === "redo" && takenBack.length > 0 && leavesNoStepFiles(run))
    onNotice?.("The steps acted in the checkout, so no files are restored.");
  // A job elsewhere is still changing them.
  if (run.state.executors.size > 0 || (takenBack.length === 0 && !run.state.fork)) return;
  // A `once` step keeps what it wrote, because it may not run again.
  const repeated = takenBack.filter(({ instance }) => !instance.step.once);
  if (run.state.carried.length > 0)
    (await import("./workspace/rewind-carried.js")).rewindCarried(run, repeated, onNotice);
  const { rewind } = await import("./workspace/rewind.js");
  await rewind(run, takenBack, { strict: choice === "redo", onNotice });
}

/** By name, because an adoption folds the run again. */
function attemptsByName({ root }: RunState) {
  return new Map([...standingAttempts(root)].map((one) => [`${one.instance.key} ${one.attempt.number}`, one]));
}

function leavesNoStepFiles({ state, journal }: Run): boolean {
  const local = readLocalWorkspace(journal.folder);
  if (local) return isBorrowed(local, state.start);
  return !state.start.worktree && !journal.events.some((event) => event.type === "joined" && event.executor.actions);
}

/**
 * Whether a run has acted only in this clone's checkout, has changed no file, and would find the same commit there.
 * Steps that run again then see what they saw before, uncommitted edits included.
 */
export async function fitsCheckout({ state, journal, environment: { repo } }: Run): Promise<boolean> {
  const { start, snapshots } = state;
  const local = readLocalWorkspace(journal.folder);
  if (start.worktree || local?.worktree || snapshots.some(({ files }) => files !== 0)) return false;
  const [head, shared] = await Promise.all([readHead(repo.git), tipOf(repo.git, SEEN + journal.name)]);
  return (local !== undefined || !shared) && head?.commit === start.base.commit && head.branch === start.base.branch;
}

export function placeInCheckout({ state, journal, environment }: Run): void {
  const holds = state.snapshots.slice(-1).map(({ commit }) => commit);
  const local = { checkout: environment.repo.root, holds, prepared: false, leftOn: state.start.base.branch ?? "HEAD" };
  journal.writing(() => writeLocalWorkspace(journal.folder, local));
}
