// Exchanges workflows' memories with origin.
import { explanationOf, UserError } from "../../base/errors.js";
import { SEEN } from "../../clients/git/journal.js";
import {
  commonSave,
  fetchMemories,
  listMemories,
  MEMORY,
  MEMORY_SEEN,
  pushMemory,
  readMemory,
  writeMemory,
} from "../../clients/git/memory.js";
import { isAncestor, moveRef, setRefs, tipOf } from "../../clients/git/refs.js";
import type { Repository } from "../../clients/git/repository.js";
import { listRuns } from "../journal/listing.js";
import { mergeMemory } from "./merge.js";
import { requireSmall } from "./store.js";

const SET_ASIDE_MEMORY = "refs/baton/set-aside-memory/";

export interface SyncedMemory {
  workflow: string;
  result: "pushed" | "fetched" | "conflict" | "refused" | "skipped";
  message?: string;
}

interface MemorySyncOptions {
  /** `<workflow>/<id>` of a run, whose workflow alone is meant. */
  only?: string;
  fetchOnly?: boolean;
}

/** Call it once the runs are exchanged. */
export async function syncMemories(repo: Repository, options: MemorySyncOptions): Promise<SyncedMemory[]> {
  const { git } = repo;
  const [local, seenBefore] = await Promise.all([listMemories(git, MEMORY), listMemories(git, MEMORY_SEEN)]);
  const remote = await fetchMemories(git);
  const results: SyncedMemory[] = [];
  for (const workflow of options.only ? options.only.split("/", 1) : new Set([...local.keys(), ...remote.keys()])) {
    const [ours, theirs] = [local.get(workflow), remote.get(workflow)];
    if (ours === theirs) continue;
    const wasCleared = !theirs && ours === seenBefore.get(workflow);
    // Pushing it back would undo what someone did.
    if (wasCleared)
      await setRefs(git, [
        [SET_ASIDE_MEMORY + workflow, ours],
        [MEMORY + workflow, undefined],
      ]);
    const outcome = wasCleared
      ? ({ result: "fetched", message: `origin cleared it; it is kept at ${SET_ASIDE_MEMORY}${workflow}` } as const)
      : await exchange(repo, workflow, ours, theirs, options).catch(refused);
    if (outcome) results.push({ workflow, ...outcome });
  }
  return results;
}

type Outcome = Omit<SyncedMemory, "workflow"> | undefined;

function refused(error: unknown): Outcome {
  if (!(error instanceof UserError)) throw error;
  return { result: "refused", message: explanationOf(error) };
}

async function exchange(
  repo: Repository,
  workflow: string,
  ours: string | undefined,
  theirs: string | undefined,
  { fetchOnly }: MemorySyncOptions,
): Promise<Outcome> {
  const { git } = repo;
  const ref = MEMORY + workflow;
  let joined = ours;
  if (theirs && !(ours && (await isAncestor(git, theirs, ours)))) {
    joined = theirs;
    if (ours && !(await isAncestor(git, ours, theirs))) {
      const read = (commit?: string) => readMemory(git, commit, requireSmall);
      const base = await read(await commonSave(git, ours, theirs));
      const { files, conflicts } = await mergeMemory(base, await read(theirs), await read(ours));
      const choice = `Drop yours with: git update-ref -d ${ref}. Or replace origin's: git push -f origin ${ref}`;
      if (conflicts.length > 0)
        return { result: "conflict", message: `both sides changed ${conflicts.join(", ")}. ${choice}` };
      requireSmall([...files.values()].map(({ bytes }) => bytes.length));
      joined = await writeMemory(git, files, [theirs, ours], "Merge.");
    }
    if (!(await moveRef(git, ref, joined, ours))) throw new UserError("a run saved it meanwhile", "Sync again.");
  }
  if (!joined || joined === theirs || fetchOnly) return joined === ours ? undefined : { result: "fetched" };
  if (!(await isShared(repo, workflow)))
    return { result: "skipped", message: "it stays here until the run that last saved it is shared" };
  await pushMemory(git, workflow, joined);
  return { result: "pushed" };
}

/** Memory follows its runs, so what keeps those here, such as `private`, keeps it too. */
async function isShared(repo: Repository, workflow: string): Promise<boolean> {
  const last = (await listRuns(repo, workflow)).find(({ status, rehearsal }) => status === "success" && !rehearsal);
  return last !== undefined && (await tipOf(repo.git, `${SEEN}${workflow}/${last.run}`)) !== undefined;
}
