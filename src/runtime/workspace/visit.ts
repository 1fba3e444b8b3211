// The work in a person's checkout: what changed while the run's steps acted, in files that held nothing of the person's.
import { type CheckoutStatus, filesUnder, type Position, uncommitted } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { covering, foldersAbove } from "../../clients/git/paths.js";
import { buildTree, changesBetween, pathsBetween, pathsCommitted, statOf } from "../../clients/git/trees.js";
import type { Visit } from "../journal/local-workspace.js";
import { atOrUnder } from "./files.js";
import { BEAT_MS } from "./heartbeat.js";
import type { WorkFiles } from "./own-work.js";

/** A larger file is not put in the person's repository. It could not travel anyway. */
const LARGEST_FILE = 200 * 1024 * 1024;

/** When a path last changed. One that is gone changed no later than its folder. */
function changedAt(folder: string, path: string): number {
  for (const candidate of [path, ...foldersAbove(path).toReversed(), "."]) {
    const stat = statOf(folder, candidate);
    if (stat) return stat.ctimeMs;
  }
  return Infinity;
}

/** `earlier` is the run's work from its earlier visits. */
export async function beginVisit(
  git: Git,
  earlier: Position & { withheld?: string },
  status: CheckoutStatus,
  since: number,
): Promise<Visit> {
  const { head = earlier.head, branch } = status;
  const [own, moved] = await Promise.all([
    changesBetween(git, earlier.head, earlier.tree),
    pathsBetween(git, earlier.head, head),
  ]);
  const paths = own.map(({ path }) => path);
  const now =
    paths.length > 0 ? await buildTree(git, earlier.tree, paths, [...own, ...status.submodules]) : earlier.tree;
  const differing = new Set(await pathsBetween(git, earlier.tree, now));
  return {
    earlier: { head: earlier.head, tree: earlier.tree },
    withheld: earlier.withheld !== undefined,
    since,
    head,
    lastHead: { head, branch },
    theirs: [...new Set([...uncommitted(status), ...status.nested, ...status.ignored, ...moved, ...differing])],
    ours: paths.filter((path) => !differing.has(path)),
    edited: own.filter(({ path }) => differing.has(path)).map(({ before }) => before),
  };
}

export interface Claims {
  /** Paths that are taken even if git ignores them. */
  artifacts: string[];
  /** Untracked files at and under these paths are the run's if a step wrote them, although they were there before. */
  declared: string[];
  /** Files that are the run's if a step wrote them. */
  doubtful: string[];
  /** After a crash: when the executor was last alive. */
  until?: number;
}

export async function visitWork(
  git: Git,
  visit: Visit,
  status: CheckoutStatus,
  { artifacts, declared, doubtful, until = Infinity }: Claims,
): Promise<WorkFiles> {
  const { earlier, withheld } = visit;
  const { head = visit.head, branch } = until === Infinity ? status : visit.lastHead;
  const [committed, everCommitted, artifactFiles] = await Promise.all([
    changesBetween(git, visit.head, head),
    pathsCommitted(git, visit.head, head),
    filesUnder(git, artifacts),
  ]);
  const ours = new Set(visit.ours);
  const edited = new Set(visit.edited.map(({ path }) => path));
  const tracked = new Set(status.changed);
  const wasThere = covering(visit.theirs);
  const isDeclared = atOrUnder(declared);
  const isSettled = (path: string) => changedAt(git.cwd, path) <= until;
  const wasWritten = (path: string) => (statOf(git.cwd, path)?.ctimeMs ?? 0) >= visit.since && isSettled(path);
  const isClaimed = (path: string) =>
    (doubtful.includes(path) || (isDeclared(path) && !edited.has(path) && !tracked.has(path))) && wasWritten(path);
  const isOurs = (path: string) => ours.has(path) || !wasThere(path) || isClaimed(path);

  const candidates = [...new Set([...uncommitted(status), ...artifactFiles, ...ours])];
  const sizeOf = (path: string) => statOf(git.cwd, path)?.size ?? 0;
  const taken = candidates.filter((path) => isOurs(path) && isSettled(path));
  const oversized = taken.filter((path) => sizeOf(path) > LARGEST_FILE);
  const entries = [
    ...(withheld ? visit.edited : []),
    ...[...committed, ...status.submodules].filter(({ path }) => isOurs(path)),
  ];
  const paths = taken.filter((path) => !oversized.includes(path));
  const tree = paths.length + entries.length > 0 ? await buildTree(git, earlier.tree, paths, entries) : earlier.tree;

  // Commits that hold a file of the person's, or that follow a commit of theirs, stay. Their other changes travel.
  const areOurs = visit.head === earlier.head && everCommitted.every(isOurs);
  const touched = [...candidates.filter(wasWritten), ...artifactFiles, ...everCommitted];
  const stayed = [
    ...new Set([...touched.filter((path) => !isOurs(path)), ...oversized, ...(withheld ? edited : [])]),
    ...(areOurs || head === visit.head ? [] : [`commit ${head.slice(0, 12)}`]),
  ];
  const oversize = oversized.reduce((sum, path) => sum + sizeOf(path), 0) || undefined;
  return { head: areOurs ? head : earlier.head, branch, tree, stayed, oversize };
}

/** The uncommitted files that changed so soon after the last beat that a step may have written them. */
export function doubtfulAfter(git: Git, visit: Visit, status: CheckoutStatus, until: number): string[] {
  const wasThere = covering(visit.theirs);
  return uncommitted(status).filter((path) => {
    const late = changedAt(git.cwd, path) - until;
    return late > 0 && late <= 3 * BEAT_MS && (!wasThere(path) || visit.ours.includes(path));
  });
}
