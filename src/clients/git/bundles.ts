// Moves a workspace's commits between clones as git bundles.
import { UserError } from "../../base/errors.js";
import { type Git, GitError } from "./git.js";
import { isShallow } from "./history.js";
import { porcelain } from "./porcelain.js";

/** What another clone has, or can fetch: origin's commits, or with no origin in sight, the run's base. */
export async function commonGround(git: Git, base: string): Promise<string[]> {
  const known = await git.text(["for-each-ref", "--format=%(objectname)", "refs/remotes/origin", "refs/remotes/pull"]);
  return known === "" || (await isShallow(git)) ? [base, ...known.split("\n").filter(Boolean)] : known.split("\n");
}

function range(tip: string, known: string[]): string {
  return [tip, ...known.map((commit) => `^${commit}`)].map((line) => `${line}\n`).join("");
}

export async function reachesBeyond(git: Git, tip: string, known: string[]): Promise<boolean> {
  return (await git.text(["rev-list", "-1", "--stdin"], { input: range(tip, known) })) !== "";
}

export async function hasObjects(git: Git, ids: string[]): Promise<boolean> {
  return !(await git.text(["cat-file", "--batch-check"], { input: ids.map((id) => `${id}\n`) })).includes("missing");
}

/** The objects that `tip` has and `known` do not. */
export async function newObjects(
  git: Git,
  tip: string,
  known: string[],
): Promise<{ id: string; size: number; path: string }[]> {
  const input = await git.bytes(["rev-list", "--objects", "--stdin"], { input: range(tip, known) });
  const sized = await git.text(["cat-file", "--batch-check=%(objectname) %(objectsize) %(rest)", "--buffer"], {
    input,
  });
  return [...sized.matchAll(/^(\S+) (\d+) ?(.*)$/gm)].map(([, id = "", size, path = ""]) => ({
    id,
    size: Number(size),
    path,
  }));
}

export function createBundle(git: Git, ref: string, known: string[]): Promise<Buffer> {
  return git.bytes(["bundle", "create", "-q", "-", "--stdin"], { input: range(ref, known) });
}

export async function missingCommits(git: Git, commits: string[]): Promise<string[]> {
  const found = await git.text(["cat-file", "--batch-check=%(objecttype)"], {
    input: commits.map((commit) => `${commit}\n`),
  });
  const types = found.split("\n");
  return commits.filter((_, index) => types[index] !== "commit");
}

export async function fetchMissing(git: Git, commits: string[]): Promise<void> {
  const missing = await missingCommits(git, commits);
  if (missing.length === 0) return;
  const depth = (await isShallow(git)) ? ["--depth=1"] : [];
  try {
    await porcelain(git, [
      "fetch",
      "-q",
      "--no-tags",
      "--no-write-fetch-head",
      ...depth,
      "--end-of-options",
      "origin",
      ...missing,
    ]);
  } catch (cause) {
    if (!(cause instanceof GitError)) throw cause;
    const message = `the run builds on commit ${missing[0]}, which is not here and could not be fetched: ${cause.message}`;
    throw new UserError(message, "Push that commit from where the run began.", { cause });
  }
}

export async function unbundle(git: Git, bundle: Buffer): Promise<void> {
  const packStart = bundle.indexOf("\n\n") + 2;
  const needed = [...bundle.toString("latin1", 0, packStart).matchAll(/^-([0-9a-f]+)/gm)].map(
    ([, commit = ""]) => commit,
  );
  await fetchMissing(git, needed);
  // `git bundle unbundle` wants those commits on a branch, and one fetched by its id is on none.
  await git.text(["index-pack", "--stdin", "--fix-thin"], { input: bundle.subarray(packStart) });
}
