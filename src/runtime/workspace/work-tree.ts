// A run's work as its folder has it now. Steps may be acting there.
import { type CheckoutStatus, filesUnder, type Position, readStatus } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { covering } from "../../clients/git/paths.js";
import { buildTree, changesBetween, pathsBetween, treeOf } from "../../clients/git/trees.js";
import type { Snapshot } from "../../engine/events.js";
import { type LocalWorkspace, readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { artifactPaths, atOrUnder, declaredPaths } from "./files.js";
import { ownWork, type WorkFiles } from "./own-work.js";
import { visitWork } from "./visit.js";

/** The last snapshot of the work in a folder. */
export function heldSnapshot({ state }: Run, { holds }: LocalWorkspace): Snapshot | undefined {
  return state.snapshots.findLast(({ commit }) => holds.includes(commit));
}

/** The work of that snapshot, or with none, the run's base. */
export async function heldWork(run: Run, local: LocalWorkspace): Promise<Position> {
  const { commit, branch } = run.state.start.base;
  return heldSnapshot(run, local) ?? { head: commit, branch, tree: await treeOf(run.environment.repo.git, commit) };
}

/** Files that came with a snapshot stay in the work, even if this clone has a rule that ignores them. */
async function carried(run: Run, git: Git, { holds }: LocalWorkspace, status: CheckoutStatus): Promise<string[]> {
  const held = status.ignored.length > 0 ? run.state.snapshots.filter(({ commit }) => holds.includes(commit)) : [];
  if (held.length === 0) return [];
  const [isIgnored, isArtifact] = [covering(status.ignored), atOrUnder(artifactPaths(run, git.cwd))];
  const paths = await Promise.all(held.map(({ head, tree }) => pathsBetween(git, head, tree)));
  return paths.flat().filter((path) => isIgnored(path) && !isArtifact(path));
}

/** With `artifacts`, the work includes those that git ignores, and `also` names more such paths. `until` is as for a visit. */
export async function workIn(
  run: Run,
  git: Git,
  local: LocalWorkspace,
  status: CheckoutStatus,
  { artifacts = false, also = [], until }: { artifacts?: boolean; also?: string[]; until?: number } = {},
): Promise<WorkFiles> {
  const paths = [...(artifacts ? artifactPaths(run, git.cwd) : []), ...also];
  if (!local.visit) {
    const { commit } = run.state.start.base;
    return ownWork(git, local, commit, status, [
      ...(await filesUnder(git, paths)),
      ...(await carried(run, git, local, status)),
    ]);
  }
  const work = await visitWork(git, local.visit, status, {
    artifacts: paths,
    declared: declaredPaths(run, git.cwd),
    doubtful: local.doubtful ?? [],
    until,
  });
  if (artifacts || local.holds.length === 0) return work;
  const isIgnored = covering(status.ignored);
  const ignored = (await changesBetween(git, work.head, work.tree)).filter(({ path }) => isIgnored(path));
  const withoutThem = ignored.map(({ before }) => before);
  return { ...work, tree: await buildTree(git, work.tree, [], withoutThem) };
}

/** The run's commits, and a tree of them with its uncommitted work. Nothing in either is a person's, or ignored. */
export async function workSoFar(run: Run): Promise<WorkFiles> {
  const git = await workspaceGit(run.environment.repo, run.workspace);
  const local = readLocalWorkspace(run.journal.folder) ?? { checkout: run.workspace, holds: [], prepared: false };
  return workIn(run, git, local, await readStatus(git));
}
