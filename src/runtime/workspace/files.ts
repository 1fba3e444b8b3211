// Single files of a workspace: whether they have changed, and which of them the steps declared.
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { filesUnder, readStatus } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { covering, onDisk } from "../../clients/git/paths.js";
import { statOf } from "../../clients/git/trees.js";
import type { Run } from "../journal/run.js";

const LARGEST_HASHED = 64 * 1024 * 1024;
const MOST_NAMED = 20;
const MOST_KEPT_BYTES = 4 * 1024 * 1024;

/** Every run of a Python project's tests leaves these. They are worth neither a worktree nor a copy. */
export const PYTHON_CACHE = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache)\//;

/** The same for the same contents and kind. A very large file goes by its size and its time, in whole seconds. */
export function signatureOf(folder: string, path: string): string {
  const stat = statOf(folder, path);
  if (!stat) return "absent";
  if (stat.isSymbolicLink()) return `link ${readlinkSync(onDisk(folder, path))}`;
  if (!stat.isFile()) return "other";
  const kind = stat.mode & 0o100 ? "program" : "file";
  if (stat.size > LARGEST_HASHED) return `${kind} ${stat.size} ${Math.floor(stat.mtimeMs / 1000)}`;
  return `${kind} ${createHash("sha256")
    .update(readFileSync(onDisk(folder, path)))
    .digest("base64url")}`;
}

export function signaturesOf(folder: string, paths: string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, signatureOf(folder, path)]));
}

function within(folder: string, paths: string[]): string[] {
  const inside = paths
    .map((path) => relative(folder, resolve(folder, path)))
    .filter((path) => path !== "" && !/^\.\.(\/|$)/.test(path) && !isAbsolute(path));
  return [...new Set(inside)];
}

export function atOrUnder(paths: string[]): (path: string) => boolean {
  return covering(paths.flatMap((path) => [path, `${path}/`]));
}

/** The paths in `folder` that steps named in `artifacts`. They travel even if git ignores them. */
export function artifactPaths({ state }: Run, folder: string): string[] {
  const results = [...state.instances.values()].map(({ attempts }) => attempts.at(-1)?.result);
  return within(
    folder,
    results.flatMap((result) => result?.artifacts ?? []),
  );
}

/** Those, and the paths in an `output` of a step or of the workflow. */
export function declaredPaths(run: Run, folder: string): string[] {
  const { instances, workflow, end } = run.state;
  const ofSteps = [...instances.values()].flatMap(({ step, attempts }) => {
    const { output, error } = attempts.at(-1)?.result ?? {};
    return step.output.type === "file" && typeof output === "string" && !error ? [output] : [];
  });
  const ofWorkflow = workflow.outputs.flatMap(({ name, type }) => {
    const value = end?.outputs?.[name];
    return type === "file" && typeof value === "string" ? [value] : [];
  });
  return within(folder, [...artifactPaths(run, folder), ...ofSteps, ...ofWorkflow]);
}

/**
 * A runner's folder goes with its job, so the declared files that git ignores are kept with a run's last work, if
 * small. Elsewhere they stay on the machine, and the snapshot names them.
 */
export async function declaredToKeep(
  run: Run,
  git: Git,
  onRunner: boolean,
): Promise<{ kept: string[]; lost: string[] }> {
  const paths = declaredPaths(run, git.cwd);
  const ignored =
    paths.length > 0 ? (await filesUnder(git, paths)).filter(covering((await readStatus(git)).ignored)) : [];
  const size = ignored.reduce((sum, path) => sum + (statOf(git.cwd, path)?.size ?? 0), 0);
  return onRunner && size <= MOST_KEPT_BYTES ? { kept: paths, lost: [] } : { kept: [], lost: ignored };
}

/** Paths for a message. */
export function named(paths: string[]): string {
  const more = paths.length > MOST_NAMED ? ` and ${count(paths.length - MOST_NAMED, "other")}` : "";
  return paths.slice(0, MOST_NAMED).map(oneLine).join(", ") + more;
}
