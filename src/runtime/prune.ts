// Removes runs that have ended. One that is running or waits for a person is never removed. Each leaves a summary.

import { holderOf } from "../base/lock.js";
import { listRefs, RUNS, SEEN, SET_ASIDE, STEP_FILES, WORK } from "../clients/git/journal.js";
import { deleteRuns } from "../clients/git/journal-remote.js";
import { addPrunedHere, addPrunedOnOrigin } from "../clients/git/pruned.js";
import { setRefs } from "../clients/git/refs.js";
import type { Repository } from "../clients/git/repository.js";
import { forgetWorktree, ownsWorktree } from "../clients/git/worktree-links.js";
import { removeWorktree } from "../clients/git/worktrees.js";
import { RunFolder } from "./journal/folder.js";
import type { ListedRun } from "./journal/listing.js";
import { readLocalWorkspace } from "./journal/local-workspace.js";
import { summaryFiles } from "./journal/pruned.js";
import type { RunEnvironment } from "./journal/run.js";
import { removeFolder } from "./sandbox/leftovers.js";
import { CARRIED, folderOf } from "./workspace/carried.js";
import { heldOnlyBy } from "./workspace/finish.js";

export const KEPT_SECONDS = 30 * 86_400;

export interface Retention {
  /** Seconds since a run's last event. */
  olderThan: number;
  /** How many of each workflow's newest ended runs stay, however old. */
  keep: number;
}

/** `runs` are newest first. */
export function expiredRuns(runs: ListedRun[], { olderThan, keep }: Retention, now: number): ListedRun[] {
  const counts = new Map<string, number>();
  const scheduled = runs.filter(({ trigger, run, workflow }) => trigger === "cron" && run.endsWith(`-${workflow}`));
  // A schedule's latest run is all that says its due time was served. Such ids sort by that time.
  const latest = new Map(
    scheduled.sort((a, b) => (a.run < b.run ? -1 : 1)).map(({ workflow, run }) => [workflow, run]),
  );
  return runs.filter(({ workflow, run, status, updated }) => {
    if (status !== "success" && status !== "failed" && status !== "aborted") return false;
    counts.set(workflow, (counts.get(workflow) ?? 0) + 1);
    if (latest.get(workflow) === run) return false;
    return (counts.get(workflow) ?? 0) > keep && now - Date.parse(updated) >= olderThan * 1000;
  });
}

const nameOf = ({ workflow, run }: ListedRun) => `${workflow}/${run}`;

/** The runs whose worktree holds something that exists nowhere else. */
export async function withUniqueWork(repo: Repository, runs: ListedRun[]) {
  const found: { run: string; worktree: string; paths: string[] }[] = [];
  for (const { run } of runs) {
    const local = readLocalWorkspace(new RunFolder(repo, run));
    const paths = local ? await heldOnlyBy(repo, local) : [];
    if (local?.worktree && paths.length > 0) found.push({ run, worktree: local.worktree, paths });
  }
  return found;
}

/** Their worktrees and other folders go too. Gives those that it removed. */
export async function pruneHere(environment: RunEnvironment, runs: ListedRun[]): Promise<ListedRun[]> {
  const { repo } = environment;
  // One may have gone on, in another terminal, while the person was being asked.
  const tips = await listRefs(repo.git, RUNS);
  const idle = runs.filter(
    (one) => tips.get(nameOf(one)) === one.commit && !holderOf(new RunFolder(repo, one.run).lock),
  );
  if (idle.length === 0) return [];
  await addPrunedHere(repo.git, await summaryFiles(repo, idle));
  const names = new Set(idle.map(nameOf));
  const isOf = (prefix: string, name: string) =>
    names.has(name) || (prefix === SET_ASIDE && names.has(name.replace(/-[0-9a-f]{8}$/, "")));
  const refs = await Promise.all(
    [RUNS, SEEN, WORK, STEP_FILES, SET_ASIDE].map(async (prefix) =>
      [...(await listRefs(repo.git, prefix)).keys()].filter((name) => isOf(prefix, name)).map((name) => prefix + name),
    ),
  );
  await setRefs(
    repo.git,
    refs.flat().map((ref) => [ref, undefined]),
  );
  for (const { run } of idle) {
    const folder = new RunFolder(repo, run);
    const worktree = readLocalWorkspace(folder)?.worktree;
    if (worktree && ownsWorktree(repo, worktree)) await removeWorktree(repo.git, worktree);
    else if (worktree) forgetWorktree(repo, worktree);
    for (const kind of CARRIED) removeFolder(folderOf(environment, run, kind));
    folder.remove();
  }
  return idle;
}

/** `runs` are as origin listed them. One that has moved since is refused, not removed. */
export async function pruneOnOrigin(repo: Repository, runs: ListedRun[]): Promise<void> {
  if (runs.length === 0) return;
  await addPrunedOnOrigin(repo.git, await summaryFiles(repo, runs));
  await deleteRuns(
    repo.git,
    runs.map((run) => ({ name: nameOf(run), commit: run.commit })),
  );
}
