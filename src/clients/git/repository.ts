import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { Git, GitError } from "./git.js";

export interface Repository {
  git: Git;
  root: string;
  /** This checkout's own git folder. */
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
}

/** In a linked worktree or a submodule `.git` is a file. An empty `.git` folder is no repository to git either. */
export function isRepository(root: string): boolean {
  const dotGit = join(root, ".git");
  return statSync(dotGit, { throwIfNoEntry: false })?.isFile() || existsSync(join(dotGit, "HEAD"));
}

/** `env` reaches every git call, as credentials must. */
export async function openRepository(root: string, env?: Record<string, string>): Promise<Repository> {
  const git = new Git(root, env);
  const args = ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir"];
  const { code, stdout, stderr } = await git.run(args);
  if (code !== 0 && stderr.includes("not a git repository")) {
    throw new UserError(
      `${root} is not a git repository`,
      "Runs are kept in git: run `git init` and make a first commit.",
    );
  }
  if (code !== 0) throw new GitError(args, stderr);
  const [gitDir = "", commonDir = ""] = stdout.toString().split("\n");
  return { git, root, gitDir, commonDir };
}

export async function hasOrigin(git: Git): Promise<boolean> {
  return (await git.maybe(["config", "remote.origin.url"])) !== undefined;
}
