// The work in a folder that is the run's own: all that differs from the run's base, less what was put there for it.
import { type CheckoutStatus, type Position, uncommitted } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { covering } from "../../clients/git/paths.js";
import { buildTree, changesBetween, pathsCommitted } from "../../clients/git/trees.js";
import type { LocalWorkspace } from "../journal/local-workspace.js";
import { signatureOf } from "./files.js";

/** A run's work, and what it has touched that is no part of that. */
export interface WorkFiles extends Position {
  stayed: string[];
  /** The size of the files that were left out for their size. */
  oversize?: number;
}

type Supplied = Pick<LocalWorkspace, "older" | "copied" | "installed" | "made">;

/** Says whether a path was there before the run, or is as `copy` or `prepare` left it. */
export function suppliedIn(folder: string, { older = [], copied = [], installed = [], made = {} }: Supplied) {
  const isListed = covering([...older, ...copied, ...installed]);
  return (path: string) => isListed(path) || (Object.hasOwn(made, path) && made[path] === signatureOf(folder, path));
}

/** The uncommitted paths that are the run's. What `prepare` installed is the run's once a step has staged it. */
export function ownPaths(folder: string, local: Supplied, status: CheckoutStatus): string[] {
  const staged = new Set(status.changed);
  const isSupplied = suppliedIn(folder, local);
  const staysIfStaged = suppliedIn(folder, { ...local, installed: [] });
  return uncommitted(status).filter((path) => !(staged.has(path) ? staysIfStaged : isSupplied)(path));
}

/** The files in `also` are taken even if git ignores them. */
export async function ownWork(
  git: Git,
  local: Supplied,
  base: string,
  status: CheckoutStatus,
  also: string[] = [],
): Promise<WorkFiles> {
  const { older = [], copied = [] } = local;
  const { head = base, branch } = status;
  const isCopied = covering(copied);
  const paths = [...ownPaths(git.cwd, local, status), ...also.filter((path) => !isCopied(path))];
  const isOlder = covering([...older, ...copied]);
  const committed = older.length + copied.length > 0 ? await pathsCommitted(git, base, head) : [];
  const stayed = committed.filter(isOlder);
  if (stayed.length === 0) return { head, branch, tree: await buildTree(git, head, paths, status.submodules), stayed };
  // A step has committed a file that must stay. The commits stay too, and their other changes count as uncommitted.
  const others = (await changesBetween(git, base, head)).filter(({ path }) => !isOlder(path));
  return { head: base, branch, tree: await buildTree(git, base, paths, [...others, ...status.submodules]), stayed };
}
