// Lists runs from their summaries, without folding any.

import { holderOf } from "../../base/lock.js";
import { JOURNAL_FORMAT, listRefs, RUNS, readFromEach, SEEN } from "../../clients/git/journal.js";
import { fetchRuns } from "../../clients/git/journal-remote.js";
import type { Repository } from "../../clients/git/repository.js";
import { RunFolder } from "./folder.js";
import type { RunSummary } from "./summary.js";

/** `commit` is the journal's. */
export type ListedRun = RunSummary & { commit: string };

/** This clone's runs, newest first. One whose process here has died is listed as paused. */
export async function listRuns(
  repo: Repository,
  workflow?: string,
  onUnreadable?: (run: string) => void,
): Promise<ListedRun[]> {
  const runs = await summariesOf(repo, await listRefs(repo.git, RUNS, workflow ? `${workflow}/` : ""), onUnreadable);
  return runs.map((run) =>
    run.status === "running" && hasCrashed(new RunFolder(repo, run.run)) ? { ...run, status: "paused" } : run,
  );
}

/** The runs that origin has now, newest first. */
export async function listOriginRuns(repo: Repository, workflow?: string): Promise<ListedRun[]> {
  await fetchRuns(repo.git, workflow ? `${workflow}/*` : "*");
  return summariesOf(repo, await listRefs(repo.git, SEEN, workflow ? `${workflow}/` : ""));
}

/** Whether a process of this clone took the run and never let it go. */
export function hasCrashed(folder: RunFolder): boolean {
  return folder.executors().length > 0 && !holderOf(folder.lock);
}

async function summariesOf(
  { git }: Repository,
  refs: Map<string, string>,
  onUnreadable?: (run: string) => void,
): Promise<ListedRun[]> {
  const texts = await readFromEach(git, [...refs.values()], "state.json");
  const runs = [...refs].flatMap(([name, commit], index) => {
    const [workflow = "", run = ""] = name.split("/");
    const summary = parseSummary(texts[index] ?? "");
    if (!summary) onUnreadable?.(run);
    return summary ? [{ ...summary, workflow, run, commit }] : [];
  });
  return runs.sort(newestFirst);
}

export function newestFirst(a: { started: string }, b: { started: string }): number {
  return a.started < b.started ? 1 : a.started > b.started ? -1 : 0;
}

/** One ref that is not a run, or is a newer Baton's, must not hide the others. Opening it says what is wrong. */
function parseSummary(text: string): RunSummary | undefined {
  try {
    const summary: RunSummary = JSON.parse(text);
    return summary.format <= JOURNAL_FORMAT && summary.usage && summary.waiting && summary.started
      ? summary
      : undefined;
  } catch {
    return undefined;
  }
}
