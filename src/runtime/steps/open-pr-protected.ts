// Holds a pull request back for a person: its work touches protected paths, or a private workflow would publish it.
import { createHash } from "node:crypto";
import { relative, resolve } from "node:path";
import { configValue } from "../../clients/git/facts.js";
import type { Git } from "../../clients/git/git.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { fetchBranch } from "../../clients/git/publish.js";
import { type Change, changesBetween, pathsBetween } from "../../clients/git/trees.js";
import type { GitHub } from "../../clients/github/client.js";
import { isPrivateRepository } from "../../clients/github/repository.js";
import { isApproved } from "../../engine/state.js";
import type { Outcome } from "../../engine/task.js";
import { isPrivate } from "../../workflow/language/tree.js";
import { protectedAmong } from "../../workflow/sandbox/protected-paths.js";
import type { Run } from "../journal/run.js";
import { named } from "../workspace/files.js";

/** Nothing if `commit` may be pushed. An approval is for the exact contents that were asked about. */
export async function holdForProtectedPaths(
  run: Run,
  git: Git,
  { commit, base, allowed }: { commit: string; base: string; allowed: string[] },
): Promise<Outcome | undefined> {
  const changes = await protectedChanges(run, commit, allowed);
  if (changes.length === 0) return undefined;
  // What the run merged from the base branch is not its own work.
  const baseTip = await fetchBranch(git, base);
  const fresh = baseTip && new Set(await pathsBetween(objectsGit(run.environment.repo), baseTip, commit));
  const own = changes.filter(({ path }) => !fresh || fresh.has(path));
  const digest = createHash("sha256")
    .update(JSON.stringify(own.map(({ path, mode, id }) => [path, mode, id])))
    .digest("hex");
  if (own.length === 0 || isApproved(run.state, digest)) return undefined;
  const message =
    `The work changes protected paths: ${named(own.map(({ path }) => path))}. Push it? ` +
    "To push such changes unasked, name them in the step's `allow_paths`.";
  return { output: "", error: { message, retryable: false, needsApproval: digest } };
}

/** The fix of a weakness shows the weakness. `tree` is what would be pushed. */
export async function holdIfPrivate(run: Run, github: GitHub, tree: string): Promise<Outcome | undefined> {
  if (!isPrivate(run.state.workflow) || isApproved(run.state, tree) || (await isPrivateRepository(github)))
    return undefined;
  const message = "This workflow is private, and anyone could read its pull request. Open it?";
  return { output: "", error: { message, retryable: false, needsApproval: tree } };
}

async function protectedChanges(
  { environment, state, pinned }: Run,
  commit: string,
  allowed: string[],
): Promise<Change[]> {
  const { repo } = environment;
  const [changes, hooks] = await Promise.all([
    changesBetween(objectsGit(repo), state.start.base.commit, commit),
    configValue(repo.git, "core.hooksPath"),
  ]);
  const also = [...Object.keys(pinned.pin.files), ...(hooks ? [relative(repo.root, resolve(repo.root, hooks))] : [])];
  const paths = new Set(
    protectedAmong(
      changes.map(({ path }) => path),
      allowed,
      also,
    ),
  );
  return changes.filter(({ path }) => paths.has(path));
}
