// Journals on origin. A ref there moves only by compare-and-swap.

import { crashPoint } from "../../base/crash-points.js";
import type { Git } from "./git.js";
import { listRefs, RUNS, SEEN, setRefs } from "./journal.js";
import { porcelain } from "./porcelain.js";
import { push } from "./push.js";

/** Keeps a command line short. */
const REFS_PER_PUSH = 200;

/** Fetches the runs that match `<workflow>/<id>`, or a pattern with one `*`, and gives where origin has them. */
export async function fetchRuns(git: Git, pattern = "*"): Promise<Map<string, string>> {
  // With a `*`, a run that origin lacks is no error.
  const glob = pattern.includes("*") ? pattern : `${pattern}*`;
  const quietly = [
    "-q",
    "--prune",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-auto-maintenance",
  ];
  await porcelain(git, ["fetch", ...quietly, "--refmap=", "origin", `+${RUNS}${glob}:${SEEN}${glob}`]);
  return listRefs(git, SEEN, pattern === "*" ? "" : pattern);
}

export interface Update {
  name: string;
  /** Absent to delete the run. */
  to?: string;
  /** Absent if origin must not have the run yet. */
  from?: string;
}

/** Throws unless all were taken. After a failure the outcome is unknown: fetch before writing again. */
export async function pushRuns(git: Git, updates: Update[]): Promise<void> {
  for (let first = 0; first < updates.length; first += REFS_PER_PUSH) {
    const batch = updates.slice(first, first + REFS_PER_PUSH);
    const leases = batch.map(({ name, from }) => `--force-with-lease=${RUNS}${name}:${from ?? ""}`);
    const refspecs = batch.map(({ name, to }) => `${to ?? ""}:${RUNS}${name}`);
    const plainly = ["--no-verify", "--no-signed", "--no-follow-tags", "--recurse-submodules=no"];
    crashPoint("before-push");
    await push(git, [...plainly, ...leases, "origin", ...refspecs]);
    crashPoint("after-push");
    await setRefs(
      git,
      batch.map(({ name, to }) => [SEEN + name, to]),
    );
  }
}
