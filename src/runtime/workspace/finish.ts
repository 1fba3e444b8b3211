// What happens to a run's folder when no step acts: declared files are copied back, and a spent worktree is removed.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessGone } from "../../base/unless-gone.js";
import { hasObjects } from "../../clients/git/bundles.js";
import { type CheckoutStatus, filesUnder, readStatus } from "../../clients/git/checkout.js";
import { Git } from "../../clients/git/git.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { covering, onDisk, splitFields } from "../../clients/git/paths.js";
import { openRepository, type Repository } from "../../clients/git/repository.js";
import { buildTree, obstacleTo, pathsBetween, statOf } from "../../clients/git/trees.js";
import { latestUnpushed } from "../../clients/git/unpushed.js";
import { ownsWorktree } from "../../clients/git/worktree-links.js";
import {
  detach,
  dropIfMadeSince,
  editedSubmodules,
  isOnABranch,
  removeWorktree,
  submodulesOf,
} from "../../clients/git/worktrees.js";
import { isOver } from "../../engine/state.js";
import {
  isBorrowed,
  type LocalWorkspace,
  readLocalWorkspace,
  writeLocalWorkspace,
} from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { awaitsApproval, filesLeft } from "./approval.js";
import { declaredPaths, PYTHON_CACHE, signatureOf, signaturesOf } from "./files.js";
import { canGoOnIn, lastFolder } from "./find-folder.js";
import { ownPaths, suppliedIn } from "./own-work.js";
import { copyFile } from "./ready.js";

/** Call it, holding the run, whenever the run may have ended or begun to wait. */
export async function restWorkspace(run: Run): Promise<void> {
  const { journal, state, environment } = run;
  const noted = readLocalWorkspace(journal.folder);
  if (!noted || noted.leftOn === undefined) return;
  const isFinal = noted.worktree !== undefined && isOver(state) && !noted.delivery;
  // An approval that comes before any step is for the checkout as it is now.
  const asksFirst = isBorrowed(noted, state.start) && noted.older === undefined && !noted.left && awaitsApproval(run);
  const hasFailed = noted.worktree !== undefined && state.end?.status === "failed";
  const last = isFinal || hasFailed || asksFirst ? await lastFolder(run) : undefined;
  if (!last || !canGoOnIn(run, last.local, last.status)) return;
  const { git, local, status } = last;
  const save = () => journal.writing(() => writeLocalWorkspace(journal.folder, local));
  if (asksFirst) {
    local.left = await filesLeft(run, git, local, status);
    return save();
  }
  const { head, branch } = status;
  const isEmpty = head === state.start.base.commit;
  // Git lets only one folder be on a branch, and the person may want this one.
  if (head && branch && (isFinal || isEmpty)) {
    local.released = branch;
    save();
    await detach(git, head);
    // A run that succeeded may have been meant to make a branch and no more.
    if (isEmpty && state.end?.status !== "success") await dropIfMadeSince(git, branch, state.start.at, [head]);
  }
  if (!isFinal) return;
  local.delivery = state.end?.status === "success" ? await copyBack(run, git, local, status) : { copied: [], kept: [] };
  if ((await onlyHere(environment.repo, git, local, status, state.start.base.commit)).length === 0) {
    await removeWorktree(environment.repo.git, git.cwd);
    run.workspace = environment.repo.root;
  } else if (!isEmpty || state.end?.status === "success") local.branch ??= branch;
  save();
}

/** What earlier runs copied to a checkout. A later run may replace it, as long as nobody has changed it. */
async function ledgerOf(repo: Repository, checkout: string) {
  const { gitDir } = checkout === repo.root ? repo : await openRepository(checkout);
  const file = join(gitDir, "baton", "copied.json");
  const signatures = new Map<string, string>(JSON.parse(unlessGone(() => readFileSync(file, "utf8")) || "[]"));
  const save = () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify([...signatures].filter(([path]) => statOf(checkout, path))));
  };
  return { signatures, save };
}

async function copyBack(
  run: Run,
  git: Git,
  local: LocalWorkspace,
  status: CheckoutStatus,
): Promise<NonNullable<LocalWorkspace["delivery"]>> {
  const { repo } = run.environment;
  const { checkout } = local;
  const { commit } = run.state.start.base;
  const declared = await filesUnder(git, declaredPaths(run, git.cwd), { tracked: true });
  const isMade = (path: string) => statOf(git.cwd, path)?.isDirectory() === false && !local.copied?.includes(path);
  local.ignoredOutput = signaturesOf(git.cwd, declared.filter(isMade).filter(covering(status.ignored)));
  const files = declared.filter((path) => isMade(path) && signatureOf(git.cwd, path) !== signatureOf(checkout, path));
  if (files.length === 0 || !existsSync(checkout)) return { copied: [], kept: [] };
  const ledger = await ledgerOf(repo, checkout);
  const unknown = files.filter((path) => ledger.signatures.get(path) !== signatureOf(checkout, path));
  const theirs = new Set(
    await pathsBetween(git, commit, await buildTree(await workspaceGit(repo, checkout), commit, unknown)),
  );
  // A rehearsal's files are made up, and a fork's are one choice of several. What is there may be the only other.
  const mayReplace = !run.state.start.stubs && !run.state.fork;
  const isKept = (path: string) =>
    theirs.has(path) ||
    (!mayReplace && statOf(checkout, path)) ||
    obstacleTo(checkout, path) ||
    statOf(checkout, path)?.isDirectory();
  const kept = files.filter(isKept);
  const copied = files.filter((path) => !isKept(path));
  for (const path of copied) {
    rmSync(onDisk(checkout, path), { force: true });
    copyFile(git.cwd, checkout, path);
    ledger.signatures.set(path, signatureOf(checkout, path));
  }
  ledger.save();
  return { copied, kept };
}

/** What a worktree holds that neither the checkout nor a branch does. What `prepare` and `copy` made does not count. */
async function onlyHere(repo: Repository, git: Git, local: LocalWorkspace, status: CheckoutStatus, base?: string) {
  const isSupplied = suppliedIn(git.cwd, local);
  const ignored = status.ignored.filter((path) => !isSupplied(path) && !PYTHON_CACHE.test(path));
  const differs = (path: string): boolean =>
    statOf(git.cwd, path)?.isDirectory()
      ? readdirSync(onDisk(git.cwd, path), "buffer")
          .flatMap(splitFields)
          .some((name) => differs(join(path, name)))
      : signatureOf(git.cwd, path) !== signatureOf(local.checkout, path);
  const files = [...ownPaths(git.cwd, local, status), ...ignored].filter(differs);
  const { head } = status;
  const commits = head && head !== base && !(await isOnABranch(repo.git, head)) ? [`commit ${head.slice(0, 12)}`] : [];
  const nested = status.nested.filter((path) => !isSupplied(path));
  return [...commits, ...files, ...nested, ...(await submodulesOnlyHere(git, local.checkout))];
}

/** A worktree's submodules are clones of their own, so their new commits go with them. */
async function submodulesOnlyHere(git: Git, checkout: string): Promise<string[]> {
  const found = new Set(await editedSubmodules(git));
  for (const { path } of await submodulesOf(git)) {
    const nested = new Git(join(git.cwd, path), git.env);
    const tip = await latestUnpushed(nested);
    const there = tip && statOf(checkout, `${path}/.git`) && new Git(join(checkout, path), git.env);
    if (tip && !(there && (await hasObjects(there, [tip])))) found.add(path);
  }
  return [...found].map((path) => `${path}/`);
}

/** What would be lost with a run's worktree. */
export async function heldOnlyBy(repo: Repository, local: LocalWorkspace): Promise<string[]> {
  if (!local.worktree || !ownsWorktree(repo, local.worktree)) return [];
  const git = await workspaceGit(repo, local.worktree);
  return onlyHere(repo, git, local, await readStatus(git));
}
