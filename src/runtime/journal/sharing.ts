// Keeps a shared run and origin's copy of it in step. The caller holds the run's lock.
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../base/errors.js";
import { GitError } from "../../clients/git/git.js";
import { JOURNAL_FORMAT, SEEN, SET_ASIDE } from "../../clients/git/journal.js";
import { fetchRuns, pushRun } from "../../clients/git/journal-remote.js";
import { isAncestor, moveRef, setRefs, tipOf } from "../../clients/git/refs.js";
import { hasOrigin } from "../../clients/git/repository.js";
import type { RunFolder } from "./folder.js";
import { missingFrom } from "./journal.js";
import { readLocalWorkspace } from "./local-workspace.js";
import type { Run } from "./run.js";

/** Losing a race is no fault, so there may be many more tries than failures. */
const MOST_RACES = 60;
const MOST_FAILURES = 4;
const PAUSE_MS = 150;
const OFFERED = "offered";

export class Superseded extends UserError {}
export class Diverged extends UserError {}

function divergence(id: string): Diverged {
  return new Diverged(
    `run ${id} went on both here and on origin, and both are kept`,
    `Choose: baton sync ${id} --keep local, or --keep origin`,
  );
}

/** Finds out whether the run is shared. One that was never worked on here may have been fetched by hand. */
export async function findSharing(run: Run): Promise<void> {
  const { git } = run.environment.repo;
  run.remoteHead = await tipOf(git, SEEN + run.journal.name);
  const { folder } = run.journal;
  const cameFromElsewhere = !readLocalWorkspace(folder);
  const mayBeThere = (cameFromElsewhere && !run.state.end) || folder.read(OFFERED) !== "";
  if (!run.remoteHead && mayBeThere && (await hasOrigin(git))) await fetchRemoteHead(run);
  folder.remove(OFFERED);
}

/** Call it before a run's first push. If that ends in a crash or with no answer, origin is asked before a step acts. */
export function noteOffer(folder: RunFolder): void {
  if (readLocalWorkspace(folder)) folder.write(OFFERED, "origin");
}

async function fetchRemoteHead(run: Run): Promise<void> {
  const { name } = run.journal;
  const fetched = await withRetries(() => fetchRuns(run.environment.repo.git, name));
  // A run that was pruned on origin is local again.
  run.remoteHead = fetched.get(name);
}

/** Tries a call to origin a few times. */
export async function withRetries<T>(call: () => Promise<T>): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof GitError) || failures >= MOST_FAILURES) throw error;
      await sleep(PAUSE_MS * 2 ** failures);
    }
  }
}

/** Takes in what origin has. Says whether there was anything. */
export async function pull(run: Run): Promise<boolean> {
  if (!run.remoteHead) return false;
  await run.checkpoint();
  await fetchRemoteHead(run);
  return mergeRemote(run);
}

/**
 * Puts our events after origin's. That is sound when origin knows the executors that wrote them, and has not
 * replaced them: they hold a claim. Anything else is a second history of the run, and a person picks one.
 */
export async function mergeRemote(run: Run): Promise<boolean> {
  const { journal, remoteHead } = run;
  const { git } = run.environment.repo;
  const { head } = journal.committed;
  if (!remoteHead || !head || (await isAncestor(git, remoteHead, head))) return false;
  const theirs = await journal.readAt(remoteHead);
  const ours = missingFrom(theirs, journal.events);
  const claimed = new Set<string>();
  const replaced = new Set<string>();
  for (const event of theirs.events) {
    if (event.type === "joined") claimed.add(event.executor.id);
    if (event.type === "left" && event.lost) replaced.add(event.executor);
  }
  const writers = new Set(ours.map(({ event }) => event.slice(0, event.indexOf("."))));
  const holdsClaim = [...writers].every((writer) => claimed.has(writer) && !replaced.has(writer));
  const wasReplaced =
    replaced.has(run.writer) || (writers.size > 0 && [...writers].every((writer) => replaced.has(writer)));
  if (!holdsClaim && !wasReplaced) throw divergence(run.id);

  if (ours.length > 0 && holdsClaim) {
    journal.rebase(theirs, ours);
    run.refold();
    await journal.accept(await journal.prepare(run.digest()), head);
    return true;
  }
  if (ours.length > 0) await setRefs(git, [[`${SET_ASIDE}${journal.name}-${head.slice(0, 8)}`, head]]);
  await switchTo(run, theirs);
  if (replaced.has(run.writer))
    throw new Superseded(
      `another executor took over run ${run.id}, so this one stopped`,
      `Follow it: baton sync && baton status ${run.id}`,
    );
  return true;
}

/** Drops the local side for another. */
export async function switchTo(run: Run, other: Run["journal"]["committed"]): Promise<void> {
  const { journal } = run;
  journal.folder.clearLog();
  if (other.head) await moveRef(run.environment.repo.git, journal.ref, other.head, journal.committed.head);
  journal.rebase(other, []);
  run.refold();
}

/** Says whether origin took the commit. If not, `run.remoteHead` is where origin is now. */
async function tryPush(run: Run, commit: string, failures: { count: number }): Promise<boolean> {
  const from = run.remoteHead;
  const { git } = run.environment.repo;
  try {
    await pushRun(git, { name: run.journal.name, commit }, from);
    run.remoteHead = commit;
    return true;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    await fetchRemoteHead(run);
    if (run.remoteHead && (await isAncestor(git, commit, run.remoteHead))) return true;
    const lostRace = run.remoteHead !== from;
    failures.count += lostRace ? MOST_FAILURES / MOST_RACES : 1;
    if (failures.count >= MOST_FAILURES) throw error;
    await sleep(lostRace ? Math.random() * PAUSE_MS : PAUSE_MS * 2 ** failures.count);
    return false;
  }
}

/** Pushes all that an executor has recorded. `afterMerge` may record what follows from others' events. */
export async function publish(run: Run, afterMerge?: () => void): Promise<void> {
  const failures = { count: 0 };
  for (;;) {
    await run.checkpoint();
    const { head } = run.journal.committed;
    if (!run.remoteHead || !head || head === run.remoteHead) return;
    await tryPush(run, head, failures);
    if (await mergeRemote(run)) afterMerge?.();
  }
}

/**
 * Records what `change` does on the run as origin has it now, or nothing at all. When another writer gets there
 * first, `change` is called again on the newer state, so of two claims or decisions only one wins.
 */
export async function transact(run: Run, change: () => void | Promise<void>): Promise<void> {
  const { journal } = run;
  await pull(run);
  const failures = { count: 0 };
  for (;;) {
    const before = [...journal.pending];
    const forget = () => {
      journal.rebase(journal.committed, before);
      run.refold();
    };
    try {
      await change();
      if (!run.remoteHead) {
        // The ref must say the new format before the log holds an event that an older Baton would pass over.
        const upgrades = journal.committed.format < JOURNAL_FORMAT && journal.pending.length > 0;
        if (upgrades) await journal.accept(await journal.prepare(run.digest()));
        return journal.flush();
      }
      if (journal.pending.length === 0) return await publish(run);
      const next = await journal.prepare(run.digest());
      if (await tryPush(run, next.head, failures)) {
        await journal.accept(next);
        await mergeRemote(run);
        return;
      }
    } catch (error) {
      if (!(error instanceof Superseded)) forget();
      throw error;
    }
    forget();
    await mergeRemote(run);
  }
}
