// An approver is shown a diff, which leaves out ignored files. If an agent may have changed one, a step that would
// leave the sandbox on the strength of that approval first asks about those too.
import { createHash } from "node:crypto";
import { readdirSync, rmSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { count } from "../../base/text/amounts.js";
import { readStatus } from "../../clients/git/checkout.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { foldersAbove, onDisk, splitFields } from "../../clients/git/paths.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { submodulesOf } from "../../clients/git/worktrees.js";
import { isApproved } from "../../engine/state.js";
import type { Outcome } from "../../engine/task.js";
import { readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { atOrUnder, declaredPaths, named, PYTHON_CACHE } from "../workspace/files.js";
import { endExposure, exposedSince, hasChangedSince } from "./exposure.js";

/** Nearly every test run writes these, and their tools make them again. They can hold code, so they are not let be. */
const CACHE = new RegExp(`${PYTHON_CACHE.source}|(^|/)node_modules/\\.(cache|vite|vite-temp|vitest)/`);

const MOST_IN_GROUP = 3;

/** Steps that start together share one look, or one would take another's files for an agent's. */
const looking = new WeakMap<Run, Promise<Outcome | undefined>>();

/** Nothing if the step may act. */
export function holdForUnseenFiles(run: Run): Promise<Outcome | undefined> {
  const look = looking.get(run) ?? judge(run).finally(() => looking.delete(run));
  looking.set(run, look);
  return look;
}

async function judge(run: Run): Promise<Outcome | undefined> {
  const since = exposedSince(run);
  if (since === undefined) return undefined;
  const folder = run.workspace;
  const isOwn = !readLocalWorkspace(run.journal.folder)?.visit;
  const isDeclared = atOrUnder(declaredPaths(run, folder));
  const stamps: string[] = [];
  // By folder, so that a thousand files in one cannot crowd out the others.
  const groups = new Map<string, string[]>();
  for (const place of await placesInNoDiff(run, since)) {
    const changed = [...changedAt(folder, place, since)].filter(([path]) => !isDeclared(path));
    const kept = changed.filter(([path, stats]) => !(isOwn && stats && CACHE.test(path) && remove(folder, path)));
    for (const [path, stats] of kept) {
      const group = path === place ? dirname(place) : place;
      stamps.push(`${path} ${stats?.ctimeMs}`);
      groups.get(group)?.push(path) ?? groups.set(group, [path]);
    }
  }
  const digest = createHash("sha256").update(JSON.stringify(stamps.sort())).digest("hex");
  if (stamps.length === 0 || isApproved(run.state, digest)) return void endExposure(run);
  const shown = [...groups].flatMap(([group, paths]) =>
    paths.length > MOST_IN_GROUP ? `${count(paths.length, "file")} in ${group}/` : paths,
  );
  const message =
    `An agent or its code may have changed files in ${folder} that no diff shows: ${named(shown)}. ` +
    "Run steps outside the sandbox with them? To have such files shown instead, name them in `artifacts`.";
  return { output: "", error: { message, retryable: false, needsApproval: digest } };
}

/** Paths of the workspace, none of which is inside another. */
async function placesInNoDiff(run: Run, since: number): Promise<string[]> {
  const git = await workspaceGit(run.environment.repo, run.workspace);
  const [status, submodules] = await Promise.all([readStatus(git), submodulesOf(git)]);
  const { older = [], copied = [], installed = [], visit } = readLocalWorkspace(run.journal.folder) ?? {};
  const all = [
    ...status.ignored,
    ...status.nested,
    ...submodules.map(({ path }) => path),
    ...older,
    ...copied,
    ...installed,
    // In a checkout, a file that holds a person's edits is in no diff either.
    ...(visit && visit.since <= since ? visit.theirs : []),
    ...(visit ? (run.state.snapshots.at(-1)?.leftBehind ?? []) : []),
  ];
  const places = new Set(all.map((path) => path.replace(/\/$/, "")));
  const isOutermost = (path: string) => !foldersAbove(path).some((above) => places.has(above));
  return [...places].filter((path) => isOutermost(path) && !obstacleTo(run.workspace, path)).sort();
}

/** Follows no link. What cannot be looked into counts as changed, and has no stats. */
function* changedAt(folder: string, path: string, since: number): Generator<[string, Stats | undefined]> {
  let names: string[] = [];
  try {
    const stats = statOf(folder, path);
    if (stats?.isDirectory()) names = readdirSync(onDisk(folder, path), "buffer").flatMap(splitFields);
    else if (stats && hasChangedSince(stats, since)) yield [path, stats];
  } catch {
    yield [path, undefined];
  }
  for (const name of names) yield* changedAt(folder, `${path}/${name}`, since);
}

function remove(folder: string, path: string): boolean {
  try {
    rmSync(onDisk(folder, path));
    return true;
  } catch {
    return false;
  }
}
