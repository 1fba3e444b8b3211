// Holds a pull request back for a person when the run's work touches protected paths.
import { createHash } from "node:crypto";
import { relative, resolve } from "node:path";
import { configValue } from "../../clients/git/facts.js";
import type { Git } from "../../clients/git/git.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { fetchBranch } from "../../clients/git/publish.js";
import { type Change, changesBetween, pathsBetween } from "../../clients/git/trees.js";
import type { Outcome } from "../../engine/task.js";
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
  const isApproved = run.state.waits.some(({ about, decision }) => about === digest && decision?.choice === "approve");
  if (own.length === 0 || isApproved) return undefined;
  const message =
    `The work changes protected paths: ${named(own.map(({ path }) => path))}. Push it? ` +
    "To push such changes unasked, name them in the step's `allow_paths`.";
  return { output: "", error: { message, retryable: false, needsApproval: digest } };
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
