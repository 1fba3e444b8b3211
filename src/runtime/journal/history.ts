// What earlier runs of a workflow tell a later one: how long steps take, and their last good outputs.

import { readBlob } from "../../clients/git/history-files.js";
import { pathOfFile, readFromEach } from "../../clients/git/journal.js";
import { isRepository, openRepository, type Repository } from "../../clients/git/repository.js";
import type { Result, Text } from "../../engine/events.js";
import type { History } from "../../workflow/plan/history.js";
import { listRuns } from "./listing.js";
import type { StepRecords } from "./summary.js";

const RUNS_FOR_ESTIMATES = 10;
const RUNS_FOR_CACHE = 100;

async function recordsOf(repo: Repository, workflow: string, limit: number) {
  const runs = (await listRuns(repo, workflow)).filter(({ rehearsal }) => !rehearsal).slice(0, limit);
  const texts = await readFromEach(
    repo.git,
    runs.map(({ commit }) => commit),
    "steps.json",
  );
  return runs.flatMap((run, index) => {
    const text = texts[index];
    const records: StepRecords | undefined = text ? JSON.parse(text) : undefined;
    return records ? [{ ...records, run }] : [];
  });
}

/** Empty outside a repository. */
export async function readHistory(root: string, workflow: string): Promise<History> {
  return historyIn(isRepository(root) ? await openRepository(root) : undefined, workflow);
}

export async function historyIn(repo: Repository | undefined, workflow: string): Promise<History> {
  const records = repo ? await recordsOf(repo, workflow, RUNS_FOR_ESTIMATES) : [];
  return {
    runs: records.length,
    samples: grouped(records.flatMap(({ samples }) => samples)),
    rounds: grouped(records.flatMap(({ rounds }) => rounds)),
    items: grouped(records.flatMap(({ items }) => items)),
  };
}

function grouped<T>(entries: [string, T][]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [path, value] of entries) groups.get(path)?.push(value) ?? groups.set(path, [value]);
  return groups;
}

export async function findCached(repo: Repository, workflow: string, key: string) {
  for (const { cache, run } of await recordsOf(repo, workflow, RUNS_FOR_CACHE)) {
    const found: Pick<Result, "output" | "data"> | undefined = cache.findLast(([candidate]) => candidate === key)?.[1];
    const read = (text: Text) =>
      typeof text === "string" ? text : readBlob(repo.git, `${run.commit}:${pathOfFile(text.file)}`).toString();
    if (found) return { run: run.run, output: read(found.output ?? ""), data: found.data && read(found.data) };
  }
  return undefined;
}
