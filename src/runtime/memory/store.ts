// Reads a workflow's memory into a new run, and saves what the run changed. A shared run uses origin's.
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../base/errors.js";
import { type Git, GitError } from "../../clients/git/git.js";
import {
  fetchMemories,
  holdsSave,
  MEMORY,
  type MemoryFiles,
  pushMemory,
  readMemory,
  writeMemory,
} from "../../clients/git/memory.js";
import { moveRef, tipOf } from "../../clients/git/refs.js";
import { owesMemory } from "../../engine/decide.js";
import type { CarriedChange, CarriedFile } from "../../engine/events.js";
import type { Journal } from "../journal/journal.js";
import type { Run } from "../journal/run.js";
import { transactSettled } from "../journal/run-lock.js";
import { withRetries } from "../journal/sharing.js";
import { carriedFiles, MOST_BYTES, MOST_FILES, TOO_LARGE } from "../workspace/carried.js";
import { mergeMemory } from "./merge.js";

const MOST_TRIES = 20;
const PAUSE_MS = 200;

/** Trying again would not help. */
class NotSaved extends UserError {}

export function requireSmall(sizes: number[]): void {
  if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size, 0) > MOST_BYTES)
    throw new NotSaved(`the memory is too large: ${TOO_LARGE}`);
}

async function tipFor(git: Git, workflow: string, isShared: boolean): Promise<string | undefined> {
  return isShared ? (await withRetries(() => fetchMemories(git))).get(workflow) : tipOf(git, MEMORY + workflow);
}

/** The run holds its own copy, so it reads the same on every machine. Git stores equal files once. */
export async function recall(git: Git, journal: Journal, workflow: string, isShared: boolean): Promise<CarriedFile[]> {
  const files = await readMemory(git, await tipFor(git, workflow, isShared), requireSmall);
  return [...files].map(([path, { bytes, executable }]) => ({
    path,
    content: journal.storeFile(bytes),
    executable: executable || undefined,
  }));
}

/** Ends a run that waits only for this: as a success, or failed with the reason. The caller holds the run. */
export async function remember(run: Run): Promise<void> {
  const changes = run.state.carried.length;
  let reason: string | undefined;
  try {
    await save(run);
  } catch (error) {
    if (!(error instanceof NotSaved)) throw error;
    reason = error.message;
  }
  await transactSettled(run, () => {
    if (owesMemory(run))
      run.record(reason ? { type: "ended", status: "failed", reason } : { type: "remembered", changes });
    run.settle();
  });
}

async function save(run: Run): Promise<void> {
  const { carried, remembered, workflow } = run.state;
  if (!carried.slice(remembered.changes).some(({ memory }) => memory)) return;
  const { git } = run.environment.repo;
  const [base, ours] = [filesAfter(run, carried.slice(0, remembered.changes)), filesAfter(run, carried)];
  const message = `Run ${run.id}, up to change ${carried.length}.`;
  const isShared = run.remoteHead !== undefined;
  for (let tries = 1; ; tries++) {
    const tip = await tipFor(git, workflow.name, isShared);
    // After a crash, or a push with no answer.
    if (tip && (await holdsSave(git, tip, message))) return;
    const { files, conflicts } = await mergeMemory(base, await readMemory(git, tip, requireSmall), ours);
    if (conflicts.length > 0)
      throw new NotSaved(`the memory was not saved: another run changed ${conflicts.join(", ")} too. Start a new run`);
    requireSmall([...files.values()].map(({ bytes }) => bytes.length));
    const commit = await writeMemory(git, files, tip ? [tip] : [], message);
    if (!isShared) {
      if (await moveRef(git, MEMORY + workflow.name, commit, tip)) return;
      continue;
    }
    try {
      return await pushMemory(git, workflow.name, commit);
    } catch (error) {
      if (!(error instanceof GitError) || tries === MOST_TRIES) throw error;
      await sleep(Math.random() * PAUSE_MS);
    }
  }
}

function filesAfter(run: Run, changes: CarriedChange[]): MemoryFiles {
  return new Map(
    carriedFiles(run, "memory", changes).flatMap(({ path, content, executable = false, withheld }) => {
      if (withheld) throw new NotSaved(`the memory was not saved: ${withheld}`);
      return content ? [[path, { bytes: run.journal.readFile(content), executable }]] : [];
    }),
  );
}
