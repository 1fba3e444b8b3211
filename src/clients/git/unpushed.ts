// What of a commit's history origin has, as far as this clone knows.
import type { Git } from "./git.js";

const ON_ORIGIN = ["--not", "--remotes=origin", "--remotes=pull"];

/** The commits of this history that origin lacks, newest first, each as a short id and a subject. */
export async function unpushedCommits(git: Git, commit: string): Promise<string[]> {
  const text = await git.text(["rev-list", "--no-commit-header", "--format=%h %s", commit, ...ON_ORIGIN]);
  return text.split("\n").filter(Boolean);
}

/** The latest commits of this history that origin has. With no origin in sight, the commit itself. */
export async function publishedPartOf(git: Git, commit: string): Promise<string[]> {
  const lines = (await git.text(["rev-list", "--boundary", commit, ...ON_ORIGIN])).split("\n");
  const boundary = lines.filter((line) => line.startsWith("-")).map((line) => line.slice(1));
  return boundary.length > 0 ? boundary : [commit];
}

/** Whether the files of these commits have every line of a text. It reaches git on stdin, never as an argument. */
export async function holdsText(git: Git, commits: string[], text: string): Promise<boolean> {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const search = ["grep", "--quiet", "--all-match", "--fixed-strings", "--no-recurse-submodules", "-f", "-"];
  return (await git.maybe([...search, ...commits, "--"], { input: lines.join("\n") })) !== undefined;
}
