// A fork is a new run whose first commit follows the last of another's, so it stores no earlier event or result again.
import { UserError } from "../base/errors.js";
import { STEP_FILES, WORK } from "../clients/git/journal.js";
import { setRefs, tipOf } from "../clients/git/refs.js";
import type { Person } from "../engine/events.js";
import { newRunId } from "./create.js";
import type { Run } from "./journal/run.js";
import { acquire, withRunLock } from "./journal/run-lock.js";
import { fitsCheckout, placeInCheckout } from "./reopen.js";
import { FORKING, removeUnmade, removeUnmadeForks } from "./unmade-forks.js";

/** What this clone knows: the text behind the results' masks, the files that were hidden, and since when agents wrote. */
const INHERITED_NOTES = ["vault", "vault.key", "hidden", "exposed"];

/** `reopen` records what the fork does anew. If it throws, no run is made. */
export async function createFork(
  original: Run,
  { step, by }: { step: string; by: Person },
  reopen: (fork: Run) => Promise<void>,
): Promise<Run> {
  await settleCrash(original);
  const { git } = original.environment.repo;
  const fork = original.branch(newRunId());
  const { journal } = fork;
  const refs = [WORK, STEP_FILES];
  await removeUnmadeForks(original.environment.repo);
  const { release } = await acquire(journal.folder.lock, "writing", () => {});
  try {
    journal.writing(() => journal.folder.write(FORKING, journal.name));
    for (const name of INHERITED_NOTES) journal.writing(() => journal.folder.copy(original.journal.folder, name));
    fork.record({ type: "forked", run: fork.id, from: original.id, step, by });
    if (await fitsCheckout(original)) placeInCheckout(fork);
    // Pruning the original must not take the fork's files along.
    if (original.state.snapshots.length > 0) {
      const tips = await Promise.all(refs.map((prefix) => tipOf(git, prefix + original.journal.name)));
      await setRefs(
        git,
        refs.map((prefix, index) => [prefix + journal.name, tips[index]]),
      );
    }
    await reopen(fork);
    fork.settle();
    if (!(await journal.accept(await journal.prepare(fork.digest()), "")))
      throw new UserError(`there is a run ${fork.id} already`, "Try again.");
    journal.folder.remove(FORKING);
    return fork;
  } catch (error) {
    await removeUnmade(journal);
    throw error;
  } finally {
    release();
  }
}

/** Takes away a fork that has started no step. */
export async function discardFork({ journal }: Run): Promise<void> {
  await setRefs(journal.repo.git, [[journal.ref, undefined]]);
  await removeUnmade(journal);
}

/** A process that died left results without their files. One that is still at work makes this throw. */
async function settleCrash(run: Run): Promise<void> {
  if (run.journal.pending.length === 0 && run.state.executors.size === 0) return;
  const { rescueWork } = await import("./workspace/rescue.js");
  await withRunLock(run, "writing", () => rescueWork(run));
}
