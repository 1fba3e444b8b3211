// The workspace as the journal carries it: taking a snapshot, and getting the commits of others' snapshots.
import { lstatSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import {
  commitTree,
  commonGround,
  createBundle,
  diffOf,
  fetchMissing,
  mergeWork,
  missingCommits,
  newObjects,
  unbundle,
} from "../../clients/git/bundles.js";
import {
  type CheckoutStatus,
  ignoredPaths,
  type Position,
  untrackedUnder,
  withFiles,
} from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { readBlobs } from "../../clients/git/history-files.js";
import { setRefs, WORK } from "../../clients/git/journal.js";
import type { Snapshot } from "../../engine/events.js";
import { isOver } from "../../engine/state.js";
import type { LocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";

const MIB = 1024 * 1024;
const BUNDLE_LIMIT = 50 * MIB;
/** Past this much, before compression, no bundle is even tried. */
const UNPACKED_LIMIT = 4 * BUNDLE_LIMIT;
const LONGEST_DIFF = MIB;
const MOST_LEFT_BEHIND = 50;

export type Sees = (snapshot: Snapshot) => boolean;

/** The snapshots that no other follows: one, or one for each parallel job. */
export function latestSnapshots({ state }: Run, sees: Sees = () => true): Snapshot[] {
  const seen = state.snapshots.filter(sees);
  const followed = new Set(seen.flatMap(({ follows }) => follows));
  return seen.filter(({ commit }) => !followed.has(commit));
}

/** Brings the snapshots' commits into this clone and merges them. With none, that is the run's base. */
export async function combinedWork(run: Run, snapshots: Snapshot[]): Promise<Position & { commit: string }> {
  const { git } = run.environment.repo;
  const { base } = run.state.start;
  const wanted = new Set(snapshots.map(({ commit }) => commit));
  for (const { commit, follows } of run.state.snapshots.toReversed()) {
    if (wanted.has(commit)) for (const earlier of follows) wanted.add(earlier);
  }
  const missing = new Set(await missingCommits(git, [...wanted]));
  for (const { commit, bundle, withheld } of run.state.snapshots) {
    if (!missing.has(commit)) continue;
    if (bundle) await unbundle(git, run.journal.readFile(bundle));
    else if (snapshots.some((snapshot) => snapshot.commit === commit)) {
      throw new UserError(
        `the workspace of run ${run.id} did not travel: ${withheld ?? "the run was over"}`,
        "Go on where it ran.",
      );
    }
  }
  await fetchMissing(git, [base.commit]);
  // The tree is read from the commit, so that a digest of either covers what is checked out.
  const treeOf = (commit: string) => git.text(["rev-parse", `${commit}^{tree}`]);
  const inOrder = snapshots.toSorted((a, b) => (a.commit < b.commit ? -1 : 1));
  const [first = { commit: base.commit, head: base.commit, branch: base.branch }, ...rest] = inOrder;
  let work = { commit: first.commit, head: first.head, branch: first.branch, tree: await treeOf(first.commit) };
  for (const other of rest) {
    const merged = await mergeWork(git, work, other);
    work = {
      ...merged,
      branch: [merged.branch, work.branch, other.branch].find((name) => name !== base.branch) ?? base.branch,
    };
  }
  return work;
}

/** The run's changes to its base, as a patch that is safe to show. */
export async function workDiff(run: Run, tree: string): Promise<string> {
  const diff = run.secrets.redact(
    await diffOf(run.environment.repo.git, run.state.start.base.commit, tree, LONGEST_DIFF),
  );
  return diff.length > LONGEST_DIFF ? `${diff.slice(0, LONGEST_DIFF)}\n[... the rest is cut ...]` : diff;
}

/** The paths that differ from HEAD and belong to the run. */
export async function ownPaths(run: Run, git: Git, status: CheckoutStatus, older: string[]): Promise<string[]> {
  const declared = [...run.state.instances.values()].flatMap(
    ({ attempts }) => attempts.at(-1)?.result?.artifacts ?? [],
  );
  const inside = declared
    .map((path) => relative(git.cwd, resolve(git.cwd, path)))
    .filter((path) => path !== "" && !/^\.\.(\/|$)/.test(path) && !isAbsolute(path));
  const stays = new Set(older);
  const artifacts = await untrackedUnder(git, [...new Set(inside)]);
  return [...new Set([...status.changed, ...status.untracked.filter((path) => !stays.has(path)), ...artifacts])];
}

/** Gives nothing if the workspace is as the snapshots that it holds have it. */
export async function takeSnapshot(
  run: Run,
  git: Git,
  place: LocalWorkspace,
  status: CheckoutStatus,
  from?: Position,
): Promise<Snapshot | undefined> {
  const { base } = run.state.start;
  const { head = base.commit, branch } = status;
  const paths = await ownPaths(run, git, status, place.older ?? []);
  const untouched =
    place.holds.length === 0 && paths.length === 0 && head === base.commit && (branch ?? base.branch) === base.branch;
  if (untouched && isOver(run.state)) return undefined;
  const parents = travelled(run, place.holds);
  const known = [...(await commonGround(git, base.commit)), ...parents];
  const older = new Set([...(place.older ?? []), ...paths]);
  const leftBehind = (await ignoredPaths(git)).filter((path) => !older.has(path)).slice(0, MOST_LEFT_BEHIND);
  if (untouched && leftBehind.length === 0 && (await newObjects(git, head, known)).length === 0) return undefined;

  const size = paths.reduce(
    (sum, path) => sum + (lstatSync(join(git.cwd, path), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  const tree = await withFiles(git, size > UNPACKED_LIMIT ? [] : paths, async (id) => id);
  const same = from?.tree === tree && from.head === head && from.branch === branch;
  if (same && size <= UNPACKED_LIMIT && place.holds.length > 0) return undefined;
  const commit = await commitTree(git, tree, [head, ...parents], `Workspace of run ${run.id} by ${run.writer}`);
  const snapshot = {
    commit,
    tree,
    head,
    branch,
    follows: place.holds,
    leftBehind,
    diff: run.journal.store(await workDiff(run, tree)),
  };
  if (isOver(run.state)) return snapshot;
  await setRefs(git, [[WORK + run.journal.name, commit]]);
  const packed = size > UNPACKED_LIMIT ? tooLarge(size) : await pack(run, git, commit, known);
  return typeof packed === "string"
    ? { ...snapshot, withheld: packed }
    : { ...snapshot, bundle: run.journal.storeFile(packed) };
}

/** The nearest of these snapshots and their forerunners that have a bundle. A withheld one is never built upon. */
function travelled(run: Run, commits: string[]): string[] {
  return commits.flatMap((commit) => {
    const snapshot = run.state.snapshots.find((candidate) => candidate.commit === commit);
    return snapshot?.bundle ? [commit] : travelled(run, snapshot?.follows ?? []);
  });
}

function tooLarge(bytes: number): string {
  return `its changes come to ${Math.ceil(bytes / MIB)} MiB, and the limit is ${BUNDLE_LIMIT / MIB} MiB`;
}

/** A bundle, or why there is none. */
async function pack(run: Run, git: Git, commit: string, known: string[]): Promise<Buffer | string> {
  const objects = await newObjects(git, commit, known);
  const size = objects.reduce((sum, object) => sum + object.size, 0);
  if (size > UNPACKED_LIMIT) return tooLarge(size);
  const { forms } = run.secrets;
  const contents =
    forms.length > 0
      ? await readBlobs(
          git,
          objects.map(({ id }) => id),
        )
      : [];
  const leak = objects[contents.findIndex((bytes) => forms.some((form) => bytes.includes(form)))];
  if (leak) return `${run.secrets.redact(leak.path) || "a commit"} holds the value of a secret`;
  const bundle = await createBundle(git, WORK + run.journal.name, known);
  return bundle.length > BUNDLE_LIMIT ? tooLarge(bundle.length) : bundle;
}
