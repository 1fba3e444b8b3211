// The branches that hold an agent's work. A later run on one must not take that work for the team's own code.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repository } from "./repository.js";

/** On origin, a record for each such branch that `open_pr` has pushed. */
const RECORDS = "refs/baton/agent-branches/";
/** Where Baton's own branches are, which any clone can tell with no record. */
const OWN_PREFIX = "baton/";

/** One level deep, since the records of `a` and `a/b` may both exist. */
export function agentBranchRef(branch: string): string {
  return RECORDS + encodeURIComponent(branch);
}

function notesOf({ commonDir }: Repository): string {
  return join(commonDir, "baton", "agent-branches");
}

/** As far as this clone knows. It starts no git, since every run asks. */
export function isAgentBranch(repo: Repository, branch: string): boolean {
  const notes = notesOf(repo);
  return (
    branch.startsWith(OWN_PREFIX) || (existsSync(notes) && readFileSync(notes, "utf8").split("\n").includes(branch))
  );
}

export function noteAgentBranch(repo: Repository, branch: string): void {
  if (isAgentBranch(repo, branch)) return;
  mkdirSync(dirname(notesOf(repo)), { recursive: true });
  appendFileSync(notesOf(repo), `${branch}\n`);
}

/** For a checkout that is on no branch: an agent's branch whose tip it is at, unless another branch is there too. */
export async function agentBranchAt(repo: Repository, commit: string): Promise<string | undefined> {
  const listing = ["for-each-ref", "--format=%(refname)", "--points-at", commit, "refs/heads", "refs/remotes"];
  const refs = (await repo.git.text(listing)).split("\n").filter(Boolean);
  const names = refs.map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
  return names.every((name) => isAgentBranch(repo, name)) ? names[0] : undefined;
}
