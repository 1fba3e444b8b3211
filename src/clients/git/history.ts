import type { Git } from "./git.js";
import { porcelain } from "./porcelain.js";

/** One commit's state of a file. */
export interface Revision {
  commit: string;
  author: string;
  /** ISO 8601, in the author's time zone. */
  date: string;
  subject: string;
  /** What the file was called then. */
  path: string;
  blob: string;
}

/** Options that a user's git configuration would otherwise change. */
export const PLAIN_LOG = [
  "--no-follow",
  "--no-show-signature",
  "--no-color",
  "--encoding=UTF-8",
  "--root",
  "--no-relative",
];

/**
 * The commits that changed a file, newest first, across renames. Paths are from the top of the repository.
 * `git log --follow` is not used: it loses its way at merges, and takes a copy for a rename.
 */
export async function fileHistory(git: Git, path: string, from = "HEAD"): Promise<Revision[]> {
  const revisions: Revision[] = [];
  for (const { revision, status } of await changesTo(git, path, from)) {
    if (/^D+$/.test(status)) continue;
    revisions.push(revision);
    const earlier = status === "A" ? await formerName(git, revision) : undefined;
    if (earlier !== undefined) return [...revisions, ...(await fileHistory(git, earlier, `${revision.commit}^`))];
  }
  return revisions;
}

async function changesTo(git: Git, path: string, from: string) {
  const log = await porcelain(git, [
    "log",
    ...PLAIN_LOG,
    "--date-order",
    "--raw",
    // A merge is listed when its result differs from every parent.
    "-c",
    "--no-renames",
    "--no-abbrev",
    "--format=%x00%H%n%aN%n%aI%n%s",
    from,
    "--",
    `:(top,literal)${path}`,
  ]);
  return log.split("\0").flatMap((record) => {
    const [commit = "", author = "", date = "", subject = "", ...rest] = record.split("\n");
    const [, blob, status] = / ([0-9a-f]+) ([A-Z]+)\t/.exec(rest.join("\n")) ?? [];
    return blob && status ? [{ revision: { commit, author, date, subject, path, blob }, status }] : [];
  });
}

async function formerName(git: Git, { commit, path }: Revision): Promise<string | undefined> {
  const renames = await git.text(["diff-tree", "-r", "-z", "-M40%", "--diff-filter=R", "--name-status", commit]);
  // The commit's id, then a score, an old name and a new name for each rename.
  const fields = renames.split("\0");
  return fields.find((_, index) => index % 3 === 2 && fields[index + 1] === path);
}

/** The commit that a branch, tag, hash or expression such as `HEAD~2` names. */
export async function resolveCommit(git: Git, revision: string): Promise<string | undefined> {
  const { code, stdout } = await git.run(["rev-parse", "--verify", "-q", "--end-of-options", `${revision}^{commit}`]);
  return code === 0 ? stdout.toString().trim() : undefined;
}

export async function isShallow(git: Git): Promise<boolean> {
  return (await git.text(["rev-parse", "--is-shallow-repository"])) === "true";
}

/** Those of these files that differ from HEAD, staged or not, untracked ones included. */
export async function uncommittedAmong(git: Git, paths: string[]): Promise<string[]> {
  const status = await git.text([
    "--literal-pathspecs",
    "--no-optional-locks",
    ...["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", ...paths],
  ]);
  return status.split("\0").flatMap((line) => line.slice(3) || []);
}

/** Commits these files as the user, with their hooks and signature. Other staged work stays staged. */
export async function commitOnly(git: Git, paths: string[], message: string): Promise<string> {
  await git.text(["update-index", "--add", "--remove", "--", ...paths]);
  await git.text(["--literal-pathspecs", "commit", "-q", "--only", "-m", message, "--", ...paths]);
  return git.text(["rev-parse", "HEAD"]);
}

/** Puts these files back as HEAD has them, in the index and on disk. */
export async function restore(git: Git, paths: string[]): Promise<void> {
  await git.text(["--literal-pathspecs", "restore", "--source=HEAD", "--staged", "--worktree", "--", ...paths]);
}
