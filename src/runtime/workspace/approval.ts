// An approval is for the files as the run's steps left them.
import { nextCommand, UserError } from "../../base/errors.js";
import { type CheckoutStatus, filesUnder } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { pathsBetween } from "../../clients/git/trees.js";
import { openWaits } from "../../engine/state.js";
import {
  isBorrowed,
  type LocalWorkspace,
  readLocalWorkspace,
  writeLocalWorkspace,
} from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { declaredPaths, named, signatureOf, signaturesOf } from "./files.js";
import { canGoOnIn, lastFolder } from "./find-folder.js";
import { ownPaths } from "./own-work.js";
import { heldWork } from "./work-tree.js";

export function awaitsApproval({ state }: Run): boolean {
  return openWaits(state).some(({ wait }) => wait.kind === "approve");
}

/** The tracked files that differ from HEAD, and the run's own. An untracked file in a person's checkout is theirs. */
function watched(run: Run, folder: string, local: LocalWorkspace, status: CheckoutStatus): string[] {
  return isBorrowed(local, run.state.start) ? status.changed : [...status.changed, ...ownPaths(folder, local, status)];
}

export async function filesLeft(run: Run, git: Git, local: LocalWorkspace, status: CheckoutStatus) {
  const { head, tree } = await heldWork(run, local);
  const [own, declared] = await Promise.all([
    pathsBetween(git, head, tree),
    filesUnder(git, declaredPaths(run, git.cwd)),
  ]);
  const paths = new Set([...watched(run, git.cwd, local, status), ...own, ...declared]);
  return { head: status.head ?? head, files: signaturesOf(git.cwd, [...paths]) };
}

/** How a folder differs from what the run's steps left in it. */
export async function differences(
  run: Run,
  git: Git,
  local: LocalWorkspace,
  status: CheckoutStatus,
): Promise<string[]> {
  const { left, unapproved = [] } = local;
  if (!left) return unapproved;
  const signatures = new Map(Object.entries(left.files));
  const declared = await filesUnder(git, declaredPaths(run, git.cwd));
  const paths = new Set([...signatures.keys(), ...watched(run, git.cwd, local, status), ...declared]);
  const differing = [...paths].filter((path) => signatures.get(path) !== signatureOf(git.cwd, path));
  const moved = status.head === left.head ? [] : [`HEAD (${left.head.slice(0, 8)} is now ${status.head?.slice(0, 8)})`];
  return [...new Set([...unapproved, ...moved, ...differing])];
}

/** Throws if the run would go on with other files than its steps left, unless the person accepts that. */
export async function checkApproval(run: Run, accept: boolean): Promise<void> {
  if (!readLocalWorkspace(run.journal.folder)?.left || !awaitsApproval(run)) return;
  const last = await lastFolder(run);
  // Otherwise it goes on in a worktree that is made from the journal.
  if (!last || !canGoOnIn(run, last.local, last.status)) return;
  const { git, local, status } = last;
  const found = await differences(run, git, local, status);
  if (found.length === 0) return;
  if (accept) {
    const left = await filesLeft(run, git, local, status);
    run.journal.writing(() => writeLocalWorkspace(run.journal.folder, { ...local, left, unapproved: undefined }));
    return;
  }
  const error = new UserError(
    `nothing was approved, because ${git.cwd} is not as the run's steps left it. These differ: ${named(found)}`,
    nextCommand("Put them back, or approve them too", "approve", run.id, "--accept-changes"),
  );
  error.details = { differences: found };
  throw error;
}
