// Exchanges runs with origin.
import { existsSync } from "node:fs";
import { isOver } from "../engine/state.js";
import { UserError } from "../errors.js";
import { listRefs, RUNS, SEEN, SET_ASIDE, setRefs } from "../git/journal.js";
import { fetchRuns, pushRuns } from "../git/journal-remote.js";
import { hasOrigin } from "../git/repository.js";
import { holderOf } from "../system/lock.js";
import { openByName } from "./catalog.js";
import { RunFolder } from "./folder.js";
import { holding, update } from "./hold.js";
import { hasCrashed, listRuns } from "./listing.js";
import { readPlace } from "./place.js";
import { rescueWork } from "./rescue.js";
import type { Home, Run } from "./run.js";
import { Diverged, noteOffer, publish, switchTo, takeIn } from "./sharing.js";
import { Workspace } from "./workspace.js";

export interface Synced {
  run: string;
  workflow: string;
  result: "pushed" | "fetched" | "pruned" | "busy" | "conflict" | "refused";
  message?: string;
}

export interface SyncOptions {
  /** `<workflow>/<id>` of the one run to exchange. */
  only?: string;
  fetchOnly?: boolean;
  /** The side that wins a conflict. The other is set aside. */
  keep?: "local" | "origin";
}

export async function sync(home: Home, options: SyncOptions): Promise<Synced[]> {
  const { git } = home.repo;
  if (!(await hasOrigin(git)))
    throw new UserError("this repository has no remote named origin", "Add one: git remote add origin <address>");
  const seenBefore = await listRefs(git, SEEN);
  const remote = await fetchRuns(git, options.only);
  const local = await listRefs(git, RUNS);
  const withheld = new Set((await listRuns(home.repo)).filter((run) => run.withheld).map(({ run }) => run));
  const results: Synced[] = [];
  const moves: [string, string | undefined][] = [];
  const pushes: { name: string; to: string }[] = [];
  for (const name of options.only ? [options.only] : new Set([...local.keys(), ...remote.keys()])) {
    const [workflow = "", run = ""] = name.split("/");
    const [ours, theirs] = [local.get(name), remote.get(name)];
    const folder = new RunFolder(home.repo, run);
    const needsCare = withheld.has(run) || hasCrashed(folder) || existsSync(folder.at("log.jsonl"));
    let outcome: Pick<Synced, "result" | "message"> | undefined;
    if (!ours) {
      moves.push([RUNS + name, theirs]);
      outcome = { result: "fetched" };
    } else if (holderOf(folder.lock)) outcome = theirs ? undefined : { result: "busy", message: "it is running here" };
    else if (!theirs && seenBefore.get(name) === ours) {
      // Pushing it back would undo someone's pruning.
      moves.push([SET_ASIDE + name, ours], [RUNS + name, undefined]);
      outcome = { result: "pruned", message: `origin no longer has it; it is kept at ${SET_ASIDE}${name}` };
    } else if (needsCare || (theirs && theirs !== ours)) outcome = await reconcile(home, name, options);
    else if (!theirs && !options.fetchOnly) {
      noteOffer(folder);
      pushes.push({ name, to: ours });
      outcome = { result: "pushed" };
    }
    if (outcome) results.push({ run, workflow, ...outcome });
  }
  await setRefs(git, moves);
  await pushRuns(git, pushes);
  return results;
}

async function reconcile(
  home: Home,
  name: string,
  { keep, fetchOnly }: SyncOptions,
): Promise<Pick<Synced, "result" | "message"> | undefined> {
  try {
    const run = await openByName(home, name);
    const crashed = hasCrashed(run.journal.folder);
    const outcome = await holding(run, "writing", async () => {
      await run.checkpoint();
      const fetched = await takeIn(run).catch((error: unknown) => resolve(run, keep, error));
      if (fetchOnly || (run.journal.committed.head === run.seen && !crashed))
        return fetched ? ({ result: "fetched" } as const) : undefined;
      const refusal = await refreshWorkspace(run);
      if (refusal) return { result: "refused", message: `its workspace cannot be handed over: ${refusal}` } as const;
      await run.checkpoint();
      const { head } = run.journal.committed;
      if (run.seen) await publish(run);
      else {
        noteOffer(run.journal.folder);
        await pushRuns(home.repo.git, [{ name, to: head }]);
      }
      return { result: "pushed" } as const;
    });
    if (crashed && !fetchOnly) await update(run);
    return outcome;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      result: error instanceof Diverged ? "conflict" : "refused",
      message: [error.message, error.hint].filter(Boolean).join(". "),
    };
  }
}

/** A crash leaves work that no snapshot has, and what kept one from travelling may since have been mended. */
async function refreshWorkspace(run: Run): Promise<string | undefined> {
  const withheld = () => run.state.snapshots.at(-1)?.withheld;
  if (isOver(run.state)) return undefined;
  await rescueWork(run);
  if (withheld() && readPlace(run.journal.folder)?.older)
    await (await Workspace.enter(run, {})).snapshot({ leaving: true });
  return withheld();
}

async function resolve(run: Run, keep: SyncOptions["keep"], error: unknown): Promise<boolean> {
  const { journal, seen } = run;
  const { git } = run.home.repo;
  const { head } = journal.committed;
  if (!(error instanceof Diverged) || !keep || !seen || !head) throw error;
  const loser = keep === "local" ? seen : head;
  await setRefs(git, [[`${SET_ASIDE}${journal.name}-${loser.slice(0, 8)}`, loser]]);
  if (keep === "origin") await switchTo(run, await journal.readAt(seen));
  else await pushRuns(git, [{ name: journal.name, to: head, from: seen }]);
  return keep === "origin";
}
