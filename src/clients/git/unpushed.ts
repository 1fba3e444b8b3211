// What of a commit's history origin has, as far as this clone knows.
import type { Git } from "./git.js";

const ON_ORIGIN = ["--not", "--remotes=origin", "--remotes=pull"];

/** The commits of these histories that origin lacks, newest first. Each id gives a short id and a subject. */
export async function unpushedCommits(git: Git, tips: string[]): Promise<Map<string, string>> {
  if (tips.length === 0) return new Map();
  const listing = ["rev-list", "--ignore-missing", "--no-commit-header", "--format=%H %h %s", "--stdin", ...ON_ORIGIN];
  const text = await git.text(listing, { input: [...new Set(tips)].map((tip) => `${tip}\n`) });
  return new Map([...text.matchAll(/^(\w+) (.*)$/gm)].map(([, id = "", line = ""]) => [id, line]));
}

/** The newest commit of HEAD or of a branch that no remote has. Empty if there is none. */
export function latestUnpushed(git: Git): Promise<string> {
  return git.text(["rev-list", "-1", "HEAD", "--branches", "--not", "--remotes"]);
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
