// Reads files as a commit holds them, with no checkout.
import type { Git } from "./git.js";

export interface TreeEntry {
  path: string;
  /** False for a link or a submodule. */
  regular: boolean;
  blob: string;
  size: number;
}

/** The files at and under these paths. */
export function listTree(git: Git, commit: string, paths: string[]): TreeEntry[] {
  const listing = git.bytesSync([
    "--literal-pathspecs",
    "ls-tree",
    "-r",
    "-l",
    "-z",
    "--full-tree",
    commit,
    "--",
    ...paths,
  ]);
  return [...listing.toString().matchAll(/(\d+) \w+ ([0-9a-f]+) +(\S+)\t([^\0]*)\0/g)].map(
    ([, mode = "", blob = "", size, path = ""]) => ({
      path,
      regular: mode.startsWith("100"),
      blob,
      size: Number(size) || 0,
    }),
  );
}

export function readBlob(git: Git, blob: string): Buffer {
  return git.bytesSync(["cat-file", "blob", blob]);
}

/** Many blobs from one process, in the order asked. */
export async function readBlobs(git: Git, blobs: string[]): Promise<Buffer[]> {
  if (blobs.length === 0) return [];
  const output = await git.bytes(["cat-file", "--batch=%(objectsize)", "--buffer"], {
    input: blobs.map((blob) => `${blob}\n`).join(""),
  });
  let offset = 0;
  return blobs.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const end = start + Number(output.toString("latin1", offset, start));
    offset = end + 1;
    return output.subarray(start, end);
  });
}

/** The files that differ between two commits. */
export async function changedFiles(git: Git, before: string, after: string): Promise<string[]> {
  const names = await git.text(["diff-tree", "-r", "-z", "--no-renames", "--name-only", before, after]);
  return names.split("\0").filter(Boolean);
}

/** The id of one file's content in each of many commits. Nothing where it, or the commit, is missing. */
export async function blobsAt(git: Git, commits: string[], path: string): Promise<(string | undefined)[]> {
  if (commits.length === 0) return [];
  const found = await git.text(["cat-file", "--batch-check=%(objectname)", "--buffer"], {
    input: commits.map((commit) => `${commit}:${path}\n`).join(""),
  });
  return found.split("\n").map((line) => (line.includes(" ") ? undefined : line));
}

/** The files that `head` changed since it parted from `base`; nothing if this clone lacks either. */
export async function changedSince(git: Git, base: string, head: string): Promise<string[] | undefined> {
  const { code, stdout } = await git.run(["merge-base", "--end-of-options", base, head]);
  return code === 0 ? changedFiles(git, stdout.toString().trim(), head) : undefined;
}

/** The newest commits, from `commit` back, that changed anything at or under these paths. */
export async function commitsChanging(git: Git, commit: string, paths: string[], most: number): Promise<string[]> {
  const listing = await git.text(["--literal-pathspecs", "rev-list", `--max-count=${most}`, commit, "--", ...paths]);
  return listing.split("\n").filter(Boolean);
}

/** The id of each file in a tree, by its path. */
export async function blobsIn(git: Git, tree: string): Promise<Map<string, string>> {
  const listing = await git.text(["ls-tree", "-r", "-z", "--full-tree", tree]);
  return new Map([...listing.matchAll(/\d+ \w+ (\w+)\t([^\0]+)\0/g)].map(([, id = "", path = ""]) => [path, id]));
}
