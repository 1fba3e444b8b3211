// One process at a time writes a run in a clone.
import { setTimeout as sleep } from "node:timers/promises";
import { type NextCommand, nextCommand, UserError } from "../../base/errors.js";
import { type Holder, holderOf, type Locking, tryLock } from "../../base/lock.js";
import { isOver } from "../../engine/state.js";
import { LIVE_FOLDER } from "../activity/live-file.js";
import { endLeftovers } from "./groups.js";
import { lastSeen } from "./last-seen.js";
import { readLocalWorkspace } from "./local-workspace.js";
import type { Run } from "./run.js";
import { findSharing, transact } from "./sharing.js";

const POLL_MS = 100;
/** The note of a holder that runs steps. Any other lets go in a moment. */
const DRIVING = "driving";

/** Another executor has the run. `here` says that it is a process of this clone. */
export class Held extends UserError {
  constructor(
    message: string,
    hint: NextCommand,
    readonly here: boolean,
  ) {
    super(message, hint);
  }
}

/** Locks the run, ends what a crashed process left of it, and reads it afresh. */
export async function withRunLock<T>(run: Run, purpose: "driving" | "writing", work: () => Promise<T>): Promise<T> {
  const { journal } = run;
  const { release } = await acquire(journal.folder.lock, purpose, (holder) => {
    if (holder.note !== DRIVING) return;
    throw new Held(
      `run ${run.id} is being run by process ${holder.pid}`,
      nextCommand("Follow it", "status", run.id),
      true,
    );
  }).catch((error: unknown) => {
    throw error instanceof UserError ? error : journal.cannotWrite(error);
  });
  try {
    await Promise.all([run.reload(), findSharing(run), endLeftovers(journal.folder)]);
    // What a crash left in the log reaches the ref, and so the list of runs, even if `work` is refused.
    await run.checkpoint();
    const result = await work();
    await run.checkpoint();
    return result;
  } finally {
    journal.close();
    if (journal.pending.length === 0) tidyFolder(run);
    release();
  }
}

function tidyFolder(run: Run): void {
  const { state } = run;
  const { folder } = run.journal;
  if (localExecutors(run).length === 0) folder.remove("executors");
  // `prune` and `status` need the note of a worktree, and someone may be about to read a reply.
  const isOfUse = readLocalWorkspace(folder)?.worktree !== undefined || folder.list("replies").length > 0;
  // An adopted edit goes on where the run's work is.
  const mayGoOn = !isOver(state) || (state.end?.status === "success" && state.snapshots.length > 0);
  // What a killed attempt printed is nowhere else.
  if (!mayGoOn && !isOfUse && folder.list(LIVE_FOLDER).length === 0) folder.remove();
}

export async function whenFree({ journal }: Run): Promise<void> {
  while (holderOf(journal.folder.lock)) await sleep(POLL_MS);
}

export async function acquire(
  folder: string,
  note: string,
  onHeld: (holder: Holder) => void,
): Promise<Extract<Locking, { release(): void }>> {
  for (;;) {
    const locking = await tryLock(folder, note);
    if ("release" in locking) return locking;
    onHeld(locking.holder);
    await sleep(POLL_MS);
  }
}

/** The executors of this clone that have not left the run. */
export function localExecutors({ state, journal }: Run): string[] {
  const local = journal.folder.executors();
  return [...state.executors.keys()].filter((id) => local.includes(id));
}

/** With the lock held, no earlier executor of this clone is alive; nor is any at all, if the run never left it. */
function retireLocalExecutors(run: Run): void {
  const local = localExecutors(run);
  for (const id of run.remoteHead ? local : [...run.state.executors.keys()]) {
    const seenAt = local.includes(id) ? lastSeen(run.journal.folder) : undefined;
    run.record({ type: "left", executor: id, lost: true, seenAt });
  }
}

/**
 * Changes a run without doing any step or touching the checkout: a decision, a mark, or just what time has brought.
 * `change` calls `run.record`. On a shared run it may be called again, with newer state.
 */
export function update(run: Run, change: () => void | Promise<void> = () => {}): Promise<void> {
  return withRunLock(run, "writing", () =>
    transactSettled(run, async () => {
      await change();
      run.settle({ interrupted: run.state.rest !== "running" });
    }),
  );
}

/** A transaction on the settled run. A deadline that has passed is recorded even if `change` is then refused. */
export async function transactSettled(run: Run, change: () => void | Promise<void>): Promise<void> {
  const catchUp = () => {
    retireLocalExecutors(run);
    run.scheduler.settle();
  };
  let expired = false;
  try {
    await transact(run, async () => {
      const hadEnded = run.state.end !== undefined;
      catchUp();
      expired = !hadEnded && run.state.end !== undefined;
      await change();
    });
  } catch (error) {
    if (expired) await transact(run, catchUp);
    throw error;
  }
}
