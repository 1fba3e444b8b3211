// The workspace as the journal carries it: making a snapshot, and getting the commits of others' snapshots.
import { UserError } from "../../base/errors.js";
import { commonGround, fetchMissing, missingCommits, reachesBeyond, unbundle } from "../../clients/git/bundles.js";
import type { Position } from "../../clients/git/checkout.js";
import { commitTree } from "../../clients/git/commit.js";
import { listChanges } from "../../clients/git/diffs.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { WORK } from "../../clients/git/journal.js";
import { storeLfsObjects } from "../../clients/git/lfs.js";
import { mergeWork } from "../../clients/git/merges.js";
import { setRefs } from "../../clients/git/refs.js";
import { treeOf } from "../../clients/git/trees.js";
import type { Snapshot } from "../../engine/events.js";
import { isOver } from "../../engine/state.js";
import type { Run } from "../journal/run.js";
import { workDiff } from "./diff.js";
import type { WorkFiles } from "./own-work.js";
import { extrasOf, LFS_FOLDER, pack, tooLarge } from "./pack.js";
import { bundleLimit, hasBundle, readBundle, storeBundle } from "./stored-bundles.js";

const MOST_LEFT_BEHIND = 50;

export type Sees = (snapshot: Snapshot) => boolean;

/** The snapshots that no other follows: one, or one for each parallel job. */
export function latestSnapshots({ state }: Run, sees: Sees = () => true): Snapshot[] {
  const visible = state.snapshots.filter(sees);
  const followed = new Set(visible.flatMap(({ follows }) => follows));
  return visible.filter(({ commit }) => !followed.has(commit));
}

/** Brings the snapshots' commits into this clone and merges them. With none, that is the run's base. */
export async function combinedWork(run: Run, snapshots: Snapshot[]): Promise<Position & { commit: string }> {
  const { repo } = run.environment;
  const { git } = repo;
  const { base } = run.state.start;
  const wanted = new Set(snapshots.map(({ commit }) => commit));
  for (const { commit, follows } of run.state.snapshots.toReversed()) {
    if (wanted.has(commit)) for (const earlier of follows) wanted.add(earlier);
  }
  const missing = new Set(await missingCommits(git, [...wanted]));
  for (const snapshot of run.state.snapshots) {
    const { commit, extras, withheld } = snapshot;
    if (!missing.has(commit)) continue;
    const bundle = await readBundle(run, snapshot);
    if (bundle) {
      await unbundle(git, bundle);
      if (extras) storeLfsObjects(repo, extras, LFS_FOLDER);
    } else if (snapshots.some((one) => one.commit === commit)) {
      throw new UserError(
        `the workspace of run ${run.id} did not travel: ${withheld ?? "the run was over"}`,
        "Go on where it ran.",
      );
    }
  }
  await fetchMissing(git, [base.commit]);
  // The tree is read from the commit, so that a digest of either covers what is checked out.
  const inOrder = snapshots.toSorted((a, b) => (a.commit < b.commit ? -1 : 1));
  const [first = { commit: base.commit, head: base.commit, branch: base.branch }, ...rest] = inOrder;
  let work = { commit: first.commit, head: first.head, branch: first.branch, tree: await treeOf(git, first.commit) };
  for (const other of rest) {
    const merged = await mergeWork(objectsGit(repo), work, other);
    work = {
      ...merged,
      branch: [merged.branch, work.branch, other.branch].find((name) => name !== base.branch) ?? base.branch,
    };
  }
  return work;
}

/** Whether the run's base is a commit that other clones cannot fetch. */
export async function restsOnLocalCommits({ environment, state }: Run): Promise<boolean> {
  const { git } = environment.repo;
  const { commit } = state.start.base;
  return reachesBeyond(git, commit, await commonGround(git, commit));
}

/** `steps` are the states of the files that steps have left since the snapshots in `follows`. */
export async function makeSnapshot(
  run: Run,
  work: WorkFiles,
  follows: string[],
  steps: Position[] = [],
): Promise<Snapshot> {
  const { repo } = run.environment;
  const { git } = repo;
  const { base } = run.state.start;
  const { tree, head, branch, oversize } = work;
  const over = isOver(run.state);
  const parents = travelled(run, follows);
  const known = [...(await commonGround(git, base.commit)), ...parents];
  const commitWith = (more: string[]) =>
    commitTree(git, tree, [head, ...parents, ...more], `Workspace of run ${run.id} by ${run.writer}`);
  const plain = await commitWith([]);
  const extras = await extrasOf(run, plain, known, steps);
  const commit = extras ? await commitWith([extras]) : plain;
  await setRefs(git, [[WORK + run.journal.name, commit]]);
  const files = await listChanges(objectsGit(repo), base.commit, tree);
  const snapshot = {
    commit,
    tree,
    head,
    branch,
    follows,
    extras,
    files: files.length,
    leftBehind: work.stayed.slice(0, MOST_LEFT_BEHIND),
    diff: run.journal.store(await workDiff(run, tree, files)),
  };
  // Nothing needs the files of a run that is over, so it does not publish the commits that it began on.
  if (over && (await restsOnLocalCommits(run))) return snapshot;
  const packed = oversize ? tooLarge(oversize) : await pack(run, commit, known, bundleLimit(run));
  const stored = typeof packed === "string" ? { withheld: packed } : await storeBundle(run, commit, packed);
  return over && stored.withheld ? snapshot : { ...snapshot, ...stored };
}

/** The nearest of these snapshots and their forerunners that have a bundle. A withheld one is never built upon. */
function travelled(run: Run, commits: string[]): string[] {
  return commits.flatMap((commit) => {
    const snapshot = run.state.snapshots.find((candidate) => candidate.commit === commit);
    return snapshot && hasBundle(snapshot) ? [commit] : travelled(run, snapshot?.follows ?? []);
  });
}
