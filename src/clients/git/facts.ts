// Single questions about git itself, its settings and its commits.
import type { Git } from "./git.js";

export async function gitVersion(git: Git): Promise<string> {
  return /\d+(\.\d+)+/.exec(await git.text(["--version"]))?.[0] ?? "";
}

/** Git's own reason for not taking the folder as a repository, if it has one. */
export async function repositoryProblem(git: Git): Promise<string | undefined> {
  const { code, stderr } = await git.run(["rev-parse", "--git-dir"]);
  return code === 0 ? undefined : stderr;
}

export function configValue(git: Git, key: string): Promise<string | undefined> {
  return git.maybe(["config", "--get", key]);
}

export function mergeBase(git: Git, one: string, other: string): Promise<string> {
  return git.text(["merge-base", one, other]);
}

interface Commit {
  parents: string[];
  /** An email address. */
  committer?: string;
  message: string;
}

/** Read from the object itself, since a shallow checkout hides a commit's parents from every other command. */
export async function readCommit(git: Git, commit: string): Promise<Commit> {
  const [header = "", ...paragraphs] = (await git.text(["cat-file", "commit", commit])).split("\n\n");
  const committer = /^committer .*<(.*)>/m.exec(header)?.[1];
  return { parents: header.match(/(?<=^parent )\w+$/gm) ?? [], committer, message: paragraphs.join("\n\n") };
}
