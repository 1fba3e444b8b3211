// A run's work, for a person: to look at, and to take into their checkout.
import { nextCommand, UserError } from "../../base/errors.js";
import { holderOf } from "../../base/lock.js";
import { hasObjects } from "../../clients/git/bundles.js";
import { filesUnder, type Position } from "../../clients/git/checkout.js";
import { type FileChange, listChanges } from "../../clients/git/diffs.js";
import { objectsGit, workspaceGit } from "../../clients/git/guarded.js";
import { mergeTrees } from "../../clients/git/merges.js";
import {
  buildTree,
  changesBetween,
  obstacleTo,
  pathsBetween,
  SUBMODULE,
  statOf,
  treeOf,
  writeChanges,
} from "../../clients/git/trees.js";
import { type Attempt, type Instance, isOver, standingAttempts } from "../../engine/state.js";
import { withCheckout } from "../journal/checkout-lock.js";
import { isBorrowed, readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { maskedPatch } from "./diff.js";
import { named } from "./files.js";
import { canGoOnIn, lastFolder } from "./find-folder.js";
import { combinedWork, latestSnapshots } from "./snapshots.js";
import { workIn } from "./work-tree.js";

const LONGEST_PATCH = 16 * 1024 * 1024;
/** The note of the tree that was last applied in this clone. */
const APPLIED = "applied";

export interface Changes {
  files: FileChange[];
  patch: string;
  /** The patch is not whole. The list of files always is. */
  cut: boolean;
}

/** Two trees or commits. */
export interface Range {
  from: string;
  to: string;
}

/** Whether the run's work is in its worktree here, or in the checkout with steps acting there. */
export function isReadFromFolder({ journal: { folder } }: Run): boolean {
  const local = readLocalWorkspace(folder);
  return Boolean(local?.worktree || (local?.visit && holderOf(folder.lock)));
}

/** As its folder has it now; else as the journal does. */
export async function currentWork(run: Run): Promise<Position> {
  const last = isReadFromFolder(run) ? await lastFolder(run) : undefined;
  if (!last || !canGoOnIn(run, last.local, last.status)) return combinedWork(run, latestSnapshots(run));
  return workIn(run, last.git, last.local, last.status, { artifacts: !isOver(run.state) });
}

async function changesFrom(run: Run, from: string, to: string): Promise<Changes> {
  const [files, { patch, cut }] = await Promise.all([
    listChanges(objectsGit(run.environment.repo), from, to),
    maskedPatch(run, from, to, LONGEST_PATCH),
  ]);
  return { files, patch, cut };
}

export async function changesOfRun(run: Run): Promise<Changes> {
  return changesFrom(run, run.state.start.base.commit, (await currentWork(run)).tree);
}

/** Each run's changed files, unless they are not to be had here. With two runs, also the way from one to the other. */
export async function compareWork(runs: Run[]): Promise<{ files: (FileChange[] | undefined)[]; between?: Changes }> {
  const trees: (string | undefined)[] = [];
  for (const run of runs) {
    const work = await currentWork(run).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
    trees.push(work?.tree);
  }
  const files = await Promise.all(
    runs.map(({ environment, state }, index) => {
      const tree = trees[index];
      return tree === undefined ? undefined : listChanges(objectsGit(environment.repo), state.start.base.commit, tree);
    }),
  );
  const [from, to] = trees;
  return {
    files,
    between: runs[1] && runs.length === 2 && from && to ? await changesFrom(runs[1], from, to) : undefined,
  };
}

/** What these attempts changed, in the order in which they ended. Throws if their files are not in this clone. */
export async function filesOf(run: Run, attempts: Attempt[]): Promise<{ before: Position; after: Position }[]> {
  const inOrder = attempts.toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  const changes = inOrder.flatMap(({ result }) => result?.files ?? []);
  const trees = changes.flatMap(({ before, after }) => [before.tree, after.tree]);
  const areHere = () => hasObjects(run.environment.repo.git, trees);
  if (await areHere()) return changes;
  await combinedWork(run, latestSnapshots(run));
  if (await areHere()) return changes;
  throw new UserError("the files of that step stayed where it ran", nextCommand("See all the work", "changes", run.id));
}

export async function changesOfSteps(run: Run, instances: Instance[]): Promise<Changes> {
  const range = await rangeOfSteps(run, instances);
  return range ? changesFrom(run, range.from, range.to) : { files: [], patch: "", cut: false };
}

/** What these steps changed, leaving out what was taken back and what other steps did between their attempts. */
export async function rangeOfSteps(run: Run, instances: Instance[]): Promise<Range | undefined> {
  const standing = new Set([...standingAttempts(run.state.root)].map(({ attempt }) => attempt));
  const changes = await filesOf(
    run,
    // A `once` step keeps its files.
    instances.flatMap(({ attempts, step }) => attempts.filter((attempt) => step.once || standing.has(attempt))),
  );
  const [first, ...rest] = changes;
  const local = readLocalWorkspace(run.journal.folder);
  if (!first && local && isBorrowed(local, run.state.start)) {
    const hint = nextCommand("See all the work", "changes", run.id);
    throw new UserError(`run ${run.id} acts in the checkout, where single steps leave no snapshot`, hint);
  }
  if (!first) return undefined;
  const objects = objectsGit(run.environment.repo);
  let { tree } = first.after;
  for (const { before, after } of rest) {
    const merge = await mergeTrees(objects, before.tree, tree, after.tree);
    // Where it built on another step's lines, those are shown too.
    const own = (await changesBetween(objects, merge.tree, after.tree)).filter(({ path }) =>
      merge.conflicts.includes(path),
    );
    tree = await buildTree(objects, merge.tree, [], own);
  }
  return { from: first.before.tree, to: tree };
}

/** Merges the work into the checkout as uncommitted changes, and gives them. On a conflict it changes nothing. */
export async function applyRun(run: Run): Promise<FileChange[]> {
  const { repo } = run.environment;
  const [work, git] = await Promise.all([currentWork(run), workspaceGit(repo, repo.root)]);
  const objects = objectsGit(repo);
  const base = await treeOf(git, run.state.start.base.commit);
  const { journal } = run;
  return withCheckout(run.environment, `${run.id}, being applied`, async () => {
    const noted = journal.folder.read(APPLIED);
    const applied = noted !== "" && (await hasObjects(objects, [noted])) ? noted : base;
    const earlier = await changesBetween(objects, base, applied);
    const changes = [...earlier, ...(await changesBetween(objects, base, work.tree))];
    const submodules = changes.filter(({ before }) => before.mode === SUBMODULE).map(({ before }) => before);
    const paths = changes.map(({ path }) => path);
    // Whatever of the person's stands in the way takes part in the merge, so that it shows as a conflict.
    const folders = paths.filter((path) => statOf(repo.root, path)?.isDirectory());
    const inTheWay = [
      ...paths.flatMap((path) => obstacleTo(repo.root, path) ?? []),
      ...(await filesUnder(git, folders, { tracked: true })),
    ];
    const ours = await buildTree(git, base, [...paths, ...inTheWay], submodules);
    // Where the checkout still has what an earlier `apply` brought, only what the run has done since is merged.
    const again = await mergeTrees(objects, base, ours, applied);
    const lacking = new Set([...again.conflicts, ...(await pathsBetween(objects, ours, again.tree))]);
    const shared = await buildTree(
      objects,
      base,
      [],
      earlier.filter(({ path }) => !lacking.has(path)),
    );
    const { tree, conflicts } = await mergeTrees(objects, shared, ours, work.tree);
    if (conflicts.length > 0) {
      const error = new UserError(
        `nothing was changed, because the run's work conflicts with yours in: ${named(conflicts)}`,
        nextCommand("See its work", "changes", run.id),
      );
      error.details = { conflicts };
      throw error;
    }
    await writeChanges(git, await changesBetween(objects, ours, tree));
    journal.writing(() => journal.folder.write(APPLIED, work.tree));
    return listChanges(objects, ours, tree);
  });
}
