// Journals on origin. A ref there moves only by compare-and-swap.

import { randomBytes } from "node:crypto";
import { batchesOf } from "../../base/batches.js";
import { crashPoint } from "../../base/crash-points.js";
import type { Git } from "./git.js";
import { configured } from "./guarded.js";
import { listRefs, PRUNED, RUNS, SEEN } from "./journal.js";
import { porcelain } from "./porcelain.js";
import { push } from "./push.js";
import { setRefs } from "./refs.js";

/** Keeps a command line under every system's limit. */
const REFS_PER_PUSH = 4000;
/** For a push of Baton's own refs, whatever the person's git is set to do with theirs. */
export const PLAINLY = ["-q", "--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no"];
/** With a `*`, a ref that origin lacks is no error. */
const ALL_PRUNED = `+${PRUNED}*:${PRUNED}*`;

export async function fetch(git: Git, refspecs: string[]): Promise<void> {
  const quietly = ["-q", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-maintenance"];
  await porcelain(git, ["fetch", ...quietly, "--prune", "--refmap=", "origin", ...refspecs]);
}

/**
 * Fetches the runs that match `<workflow>/<id>`, or a pattern with one `*`, and gives where origin has them.
 * Whoever asks for any id gets the summaries of pruned runs too.
 */
export async function fetchRuns(git: Git, pattern = "*"): Promise<Map<string, string>> {
  const glob = pattern.includes("*") ? pattern : `${pattern}*`;
  await fetch(git, [`+${RUNS}${glob}:${SEEN}${glob}`, ...(pattern.endsWith("*") ? [ALL_PRUNED] : [])]);
  return listRefs(git, SEEN, pattern === "*" ? "" : pattern);
}

export function fetchPruned(git: Git): Promise<void> {
  return fetch(git, [ALL_PRUNED]);
}

export interface RunAt {
  name: string;
  commit: string;
}

/**
 * Moves one run from `from`. Without it, origin must not have the run yet.
 * After a failure the outcome is unknown, here and below: fetch before writing again.
 */
export async function pushRun(git: Git, { name, commit }: RunAt, from = ""): Promise<void> {
  crashPoint("before-push");
  await push(git, [...PLAINLY, `--force-with-lease=${RUNS}${name}:${from}`, "origin", `${commit}:${RUNS}${name}`]);
  crashPoint("after-push");
  await setRefs(git, [[SEEN + name, commit]]);
}

/**
 * One ref, as a pattern whose star matches nothing. Git tries six spellings of a plain name against every ref that
 * origin has, which for thousands of runs takes far longer than the push.
 */
const asPattern = (prefix: string, name: string) => `${prefix.slice(0, -1)}*/${name}`;

/** Pushes runs of this clone that origin lacks. Nothing there is overwritten. */
export async function pushNewRuns(git: Git, runs: RunAt[]): Promise<void> {
  for (const batch of batchesOf(runs, REFS_PER_PUSH)) {
    const refspecs = batch.map(({ name }) => `${asPattern(RUNS, name)}:${asPattern(RUNS, name)}`);
    crashPoint("before-push");
    await push(git, [...PLAINLY, "origin", ...refspecs]);
    crashPoint("after-push");
    await setRefs(
      git,
      batch.map(({ name, commit }) => [SEEN + name, commit]),
    );
  }
}

/** Removes runs from origin, unless one is no longer at its commit. */
export async function deleteRuns(git: Git, runs: RunAt[]): Promise<void> {
  // Leases that are spelt out are as slow as plain names, so git reads them from refs that it takes for tracking refs.
  const leases = `refs/baton/leases/${randomBytes(4).toString("hex")}/`;
  const tracking = configured(git, [["remote.origin.fetch", `+${RUNS}*:${leases}*`]]);
  for (const batch of batchesOf(runs, REFS_PER_PUSH)) {
    const drop = (prefix: string) =>
      setRefs(
        git,
        batch.map(({ name }) => [prefix + name, undefined]),
      );
    await setRefs(
      git,
      batch.map(({ name, commit }) => [leases + name, commit]),
    );
    const refspecs = batch.map(({ name }) => `${asPattern("refs/baton/none/", name)}:${asPattern(RUNS, name)}`);
    try {
      await push(tracking, [...PLAINLY, "--atomic", "--prune", "--force-with-lease", "origin", ...refspecs]);
    } catch (error) {
      await drop(leases);
      throw error;
    }
    await drop(SEEN);
  }
}
