// Exchanges runs with origin.

import { existsSync } from "node:fs";
import { explanationOf, UserError } from "../base/errors.js";
import { holderOf } from "../base/lock.js";
import type { Git } from "../clients/git/git.js";
import { listRefs, RUNS, SEEN, SET_ASIDE } from "../clients/git/journal.js";
import { fetchRuns, pushNewRuns, pushRun, type RunAt } from "../clients/git/journal-remote.js";
import { PushRefused } from "../clients/git/push.js";
import { setRefs } from "../clients/git/refs.js";
import { hasOrigin } from "../clients/git/repository.js";
import { isOver } from "../engine/state.js";
import { openByName } from "./journal/catalog.js";
import { RunFolder } from "./journal/folder.js";
import { hasCrashed, type ListedRun, listRuns } from "./journal/listing.js";
import { readLocalWorkspace } from "./journal/local-workspace.js";
import type { Run, RunEnvironment } from "./journal/run.js";
import { update, withRunLock } from "./journal/run-lock.js";
import { Diverged, mergeRemote, noteOffer, publish, switchTo } from "./journal/sharing.js";
import { type Consent, runsToHoldBack } from "./sharing-rules.js";
import { rescueWork } from "./workspace/rescue.js";
import { Workspace } from "./workspace/workspace.js";

export interface Synced {
  run: string;
  workflow: string;
  result: "pushed" | "fetched" | "pruned" | "busy" | "conflict" | "refused" | "skipped";
  message?: string;
}

export interface SyncOptions {
  /** `<workflow>/<id>` of the one run to exchange. */
  only?: string;
  fetchOnly?: boolean;
  /** The side that wins a conflict. The other is set aside. */
  keep?: "local" | "origin";
  /** Without it, a run that rests on commits which origin lacks is not shared. */
  consent?: Consent;
}

export async function sync(environment: RunEnvironment, options: SyncOptions): Promise<Synced[]> {
  const { git } = environment.repo;
  if (!(await hasOrigin(git)))
    throw new UserError("this repository has no remote named origin", "Add one: git remote add origin <address>");
  const seenBefore = await listRefs(git, SEEN);
  const remote = await fetchRuns(git, options.only);
  const local = await listRefs(git, RUNS);
  const listed = await listRuns(environment.repo);
  const withheld = new Set(listed.filter((run) => run.withheld).map(({ run }) => run));
  const nameOf = ({ workflow, run }: ListedRun) => `${workflow}/${run}`;
  const mayPush = (run: ListedRun) =>
    !options.fetchOnly && (options.only ?? nameOf(run)) === nameOf(run) && seenBefore.get(nameOf(run)) !== run.commit;
  const isNew = (run: ListedRun) => !remote.has(nameOf(run));
  const heldBack = await runsToHoldBack(environment, listed.filter(mayPush), isNew, options.consent);
  const results: Synced[] = [];
  const moves: [string, string | undefined][] = [];
  const pushes: RunAt[] = [];
  for (const name of options.only ? [options.only] : new Set([...local.keys(), ...remote.keys()])) {
    const [workflow = "", run = ""] = name.split("/");
    const [ours, theirs] = [local.get(name), remote.get(name)];
    const folder = new RunFolder(environment.repo, run);
    // Most runs are over, and have no folder left.
    const hasFolder = existsSync(folder.path);
    const needsCare = withheld.has(run) || (hasFolder && (hasCrashed(folder) || existsSync(folder.at("log.jsonl"))));
    let outcome: Pick<Synced, "result" | "message"> | undefined;
    if (!ours) {
      moves.push([RUNS + name, theirs]);
      outcome = { result: "fetched" };
    } else if (existsSync(folder.lock) && holderOf(folder.lock))
      outcome = theirs ? undefined : { result: "busy", message: "it is running here" };
    else if (!theirs && seenBefore.get(name) === ours) {
      // Pushing it back would undo someone's pruning.
      moves.push([SET_ASIDE + name, ours], [RUNS + name, undefined]);
      outcome = { result: "pruned", message: `origin no longer has it; it is kept at ${SET_ASIDE}${name}` };
    } else if (heldBack.has(run)) outcome = heldBack.get(run);
    else if (needsCare || (theirs && theirs !== ours)) outcome = await reconcile(environment, name, options);
    else if (!theirs && !options.fetchOnly) {
      if (hasFolder) noteOffer(folder);
      pushes.push({ name, commit: ours });
      outcome = { result: "pushed" };
    }
    if (outcome) results.push({ run, workflow, ...outcome });
  }
  await setRefs(git, moves);
  const refusals = await pushAll(git, pushes);
  return results.map((synced) => {
    const message = refusals.get(`${synced.workflow}/${synced.run}`);
    return message === undefined ? synced : { ...synced, result: "refused", message };
  });
}

/** Gives origin's reason for each run that it refuses. It refuses a push whole, so halves are tried to find them. */
async function pushAll(git: Git, pushes: RunAt[]): Promise<Map<string, string>> {
  try {
    await pushNewRuns(git, pushes);
    return new Map();
  } catch (error) {
    if (!(error instanceof PushRefused)) throw error;
    if (pushes.length === 1) return new Map(pushes.map(({ name }) => [name, explanationOf(error)]));
    const half = Math.ceil(pushes.length / 2);
    return new Map([...(await pushAll(git, pushes.slice(0, half))), ...(await pushAll(git, pushes.slice(half)))]);
  }
}

async function reconcile(
  environment: RunEnvironment,
  name: string,
  { keep, fetchOnly }: SyncOptions,
): Promise<Pick<Synced, "result" | "message"> | undefined> {
  try {
    const run = await openByName(environment, name);
    const crashed = hasCrashed(run.journal.folder);
    const outcome = await withRunLock(run, "writing", async () => {
      await run.checkpoint();
      const fetched = await mergeRemote(run).catch((error: unknown) => resolve(run, keep, error));
      if (fetchOnly || (run.journal.committed.head === run.remoteHead && !crashed))
        return fetched ? ({ result: "fetched" } as const) : undefined;
      const refusal = await refreshWorkspace(run);
      if (refusal) return { result: "refused", message: `its workspace cannot be handed over: ${refusal}` } as const;
      await run.checkpoint();
      const { head } = run.journal.committed;
      if (run.remoteHead) await publish(run);
      else if (head) {
        noteOffer(run.journal.folder);
        await pushRun(environment.repo.git, { name, commit: head });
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
  if (withheld() && readLocalWorkspace(run.journal.folder)?.older)
    await (await Workspace.enter(run, {})).snapshot({ leaving: true });
  return withheld();
}

async function resolve(run: Run, keep: SyncOptions["keep"], error: unknown): Promise<boolean> {
  const { journal, remoteHead } = run;
  const { git } = run.environment.repo;
  const { head } = journal.committed;
  if (!(error instanceof Diverged) || !keep || !remoteHead || !head) throw error;
  const loser = keep === "local" ? remoteHead : head;
  await setRefs(git, [[`${SET_ASIDE}${journal.name}-${loser.slice(0, 8)}`, loser]]);
  if (keep === "origin") await switchTo(run, await journal.readAt(remoteHead));
  else await pushRun(git, { name: journal.name, commit: head }, remoteHead);
  return keep === "origin";
}
