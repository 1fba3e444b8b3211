// A worktree and its repository name each other by path. A person may move, copy or delete either.
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { realPlace } from "../../base/paths.js";
import { unlessGone } from "../../base/unless-gone.js";
import type { Repository } from "./repository.js";
import { statOf } from "./trees.js";

const textOf = (file: string) => unlessGone(() => readFileSync(file, "utf8"))?.trim() ?? "";

/** The folder in which this repository keeps that worktree's HEAD and index. */
function recordOf({ commonDir }: Repository, worktree: string): string | undefined {
  const [records, wanted] = [join(commonDir, "worktrees"), realPlace(worktree)];
  return (unlessGone(() => readdirSync(records, { withFileTypes: true })) ?? [])
    .flatMap((entry) => (entry.isDirectory() ? join(records, entry.name) : []))
    .find((record) => dirname(resolve(record, textOf(join(record, "gitdir")))) === wanted);
}

/**
 * Whether the worktree is there, and this repository's to change. A copy of the repository knows it too, and must leave
 * it to the original. One that was moved takes it along.
 */
export function ownsWorktree(repo: Repository, worktree: string): boolean {
  if (!statOf(worktree, ".git")?.isFile()) return existsSync(worktree);
  const link = join(worktree, ".git");
  const named = resolve(realpathSync(worktree), textOf(link).replace(/^gitdir: /, ""));
  if (existsSync(named)) return dirname(dirname(realpathSync(named))) === realpathSync(repo.commonDir);
  const record = recordOf(repo, worktree);
  if (record) writeFileSync(link, `gitdir: ${record}\n`);
  return true;
}

/** For one that is gone or another's. Git would go on keeping its branch for it. */
export function forgetWorktree(repo: Repository, worktree: string): void {
  const record = recordOf(repo, worktree);
  if (record) rmSync(record, { recursive: true, force: true });
}
