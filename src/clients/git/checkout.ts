// Looks at a folder's working files. Looking changes none of them.
import type { Git } from "./git.js";
import { splitFields } from "./paths.js";
import { type Entry, SUBMODULE } from "./trees.js";

export interface CheckoutStatus {
  /** Absent in a repository with no commit. */
  head?: string;
  branch?: string;
  /** Tracked paths that differ from HEAD. */
  changed: string[];
  /** Those of them that are submodules, as the index has them. */
  submodules: Entry[];
  untracked: string[];
  /** Untracked repositories, each with a slash at its end. */
  nested: string[];
  /** A folder that is ignored whole ends in a slash. */
  ignored: string[];
}

export interface Position {
  head: string;
  branch?: string;
  /** All the files, committed or not. */
  tree: string;
}

/** `refresh` lets git save what it learns in the index. That locks it, so nothing else may be using the folder. */
export async function readStatus(git: Git, { refresh = false } = {}): Promise<CheckoutStatus> {
  const flags = [
    "--porcelain=v2",
    "--branch",
    "--no-ahead-behind",
    "-z",
    "-uall",
    "--ignored=matching",
    "--no-renames",
    // To look at a submodule's files, git would run the filters that the submodule names.
    "--ignore-submodules=dirty",
  ];
  const listing = await git.bytes([...(refresh ? [] : ["--no-optional-locks"]), "status", ...flags]);
  const status: CheckoutStatus = { changed: [], submodules: [], untracked: [], nested: [], ignored: [] };
  for (const line of splitFields(listing)) {
    const fields = line.split(" ");
    const after = (count: number) => fields.slice(count).join(" ");
    if (line.startsWith("# branch.oid ") && after(2) !== "(initial)") status.head = after(2);
    else if (line.startsWith("# branch.head ") && after(2) !== "(detached)") status.branch = after(2);
    else if (line.startsWith("? ")) (line.endsWith("/") ? status.nested : status.untracked).push(after(1));
    else if (line.startsWith("! ")) status.ignored.push(after(1));
    else if (line.startsWith("u ")) status.changed.push(after(10));
    else if (line.startsWith("1 ")) {
      status.changed.push(after(8));
      if (fields[4] === SUBMODULE) status.submodules.push({ path: after(8), mode: SUBMODULE, id: fields[7] ?? "" });
    }
  }
  return status;
}

/** The paths that differ from HEAD and are not ignored. */
export function uncommitted({ changed, untracked }: CheckoutStatus): string[] {
  return [...new Set([...changed, ...untracked])];
}

/** Gives nothing in a repository with no commit. */
export async function readHead(git: Git): Promise<{ commit: string; branch?: string } | undefined> {
  const { code, stdout } = await git.run(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]);
  const [commit = "", ref = ""] = stdout.toString().split("\n");
  return code === 0 ? { commit, branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] } : undefined;
}

export function currentBranch(git: Git): string {
  return git.bytesSync(["branch", "--show-current"]).toString().trim();
}

/** The files at and under these paths: untracked ones, ignored or not, and with `tracked` the others too. */
export async function filesUnder(
  git: Git,
  paths: string[],
  { tracked = false, globs = false } = {},
): Promise<string[]> {
  if (paths.length === 0) return [];
  const magic = globs ? "--glob-pathspecs" : "--literal-pathspecs";
  const listing = await git.bytes([
    magic,
    "ls-files",
    "-z",
    "--others",
    ...(tracked ? ["--cached"] : []),
    "--",
    ...paths,
  ]);
  return splitFields(listing).filter((path) => !path.endsWith("/"));
}
