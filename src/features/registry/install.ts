// Works out what installing, updating or importing a package would change. Nothing is written here.

import { UserError } from "../../base/errors.js";
import { mergeTexts } from "../../clients/git/history-text.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { isRepository } from "../../clients/git/repository.js";
import { actionFiles } from "../../workflow/compile/bundle.js";
import { activeEntries, changesFor, recompile, survey, usesCompiledFiles } from "../../workflow/compile/project.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import { WORKFLOWS_FOLDER } from "../../workflow/language/paths.js";
import { diffWorkflows, type WorkflowDiff } from "../../workflow/plan/diff.js";
import type { Project } from "../../workflow/project/project.js";
import { isWorkflowPath, listWorkflows } from "../../workflow/project/workflows.js";
import { projectWith } from "../versions/load.js";
import { entryOf, inspectPackage } from "./collect.js";
import type { Entry, Release } from "./index-file.js";
import { formatLock, LOCK_FILE, type Lock, type Locked, readLock } from "./lock.js";
import { type Origin, registryOrigin } from "./originals.js";
import { hashOf, installedPath, type Package, refusal, sha256, sortedPaths } from "./package.js";
import { type Registry, readRelease } from "./registry.js";
import { removableFiles } from "./remove.js";

export interface Installation {
  name: string;
  entry: string;
  locked: Locked;
  /** What was installed before. */
  previous?: Locked;
  /** The workflow as it will be here, with local edits. After a conflict, as it was published. */
  workflow: Workflow;
  /** Sub-workflows that become workflows of this project too, and so may be started by their own triggers. */
  companions: Workflow[];
  /** From the workflow as it is now, if there is one. */
  diff?: WorkflowDiff;
  /** Empty when there is nothing to do. */
  changes: FileChanges;
  /** Files whose local edits are kept. */
  merged: string[];
  /** Files whose local edits clash with the new version. `changes` holds both sides. */
  conflicts: string[];
}

export function planRelease(
  project: Project,
  registry: Registry,
  entry: Entry,
  release: Release,
): Promise<Installation> {
  const { name, builtin } = entry;
  const locked = readLock(project.read).get(name);
  const isSameRelease = locked?.version === release.version && locked.registry === registry.address.name;
  // A built-in changes with Baton itself.
  if (isSameRelease && !builtin && locked.sha256 !== release.sha256) {
    const why = `${LOCK_FILE} pins it to the hash ${locked.sha256}, and ${registry.label} now gives ${release.sha256}`;
    throw refusal(`${name}@${release.version}`, why);
  }
  return planInstall(project, readRelease(registry, name, release), registryOrigin(project.root, registry, entry));
}

export async function planInstall(project: Project, pkg: Package, origin: Origin): Promise<Installation> {
  const { name, version, files } = pkg;
  const published = inspectPackage(pkg).workflow;
  const entry = entryOf(name);
  const lock = readLock(project.read);
  const previous = lock.get(name);
  const hashes = Object.fromEntries(sortedPaths(files).map((path) => [path, sha256(files.get(path) ?? "")]));
  const locked: Locked = { version, registry: origin.registry, sha256: hashOf(files), files: hashes };
  requireFreeName(project, name);

  const changes = new Map<string, string | null>();
  const merged: string[] = [];
  const conflicts: string[] = [];
  for (const [path, theirs] of files) {
    const target = installedPath(path);
    const ours = project.read(target);
    const installed = previous?.files[path];
    if (ours === theirs) continue;
    if (ours === undefined || sha256(ours) === installed) changes.set(target, theirs);
    else if (isInstalled(lock, path, sha256(theirs))) merged.push(target);
    else if (previous === undefined || installed === undefined) throw inTheWay(name, target);
    else {
      // With no original to compare with, every difference is a conflict, so that nothing is lost.
      const base = (await origin.original(path, previous)) ?? "";
      const { text, conflict } = await mergeTexts(withNewVersionLine({ ours, base, theirs }), `${name}@${version}`);
      changes.set(target, text);
      (conflict ? conflicts : merged).push(target);
    }
  }
  const dropped = Object.keys(previous?.files ?? {}).filter((path) => !files.has(path));
  for (const path of removableFiles(projectWith(project, changes), lock, name, dropped)) changes.set(path, null);

  const after = projectWith(project, changes);
  const workflow = loadWorkflow(entry, after.read).workflow;
  // Edits can merge line by line and still not fit together, as when one adds a step that needs another that is gone.
  if (!workflow && conflicts.length === 0) conflicts.push(...(merged.length > 0 ? merged : [entry]));
  const entries = [...files.keys()].map(installedPath).filter(isWorkflowPath);
  for (const [path, text] of workflow ? compiled(after, entries, changes) : []) changes.set(path, text);
  const lockText = formatLock(new Map([...lock, [name, locked]]));
  if (lockText !== project.read(LOCK_FILE)) changes.set(LOCK_FILE, lockText);

  const before = previous && loadWorkflow(entry, project.read).workflow;
  return {
    name,
    entry,
    locked,
    previous,
    workflow: workflow ?? published,
    companions: entries
      .filter((path) => path !== entry)
      .flatMap((path) => loadWorkflow(path, after.read).workflow ?? []),
    diff: before && diffWorkflows(before, workflow ?? published),
    changes,
    merged: merged.filter((path) => !conflicts.includes(path)),
    conflicts,
  };
}

/** A repository that has workflows of its own and no compiled files runs them some other way, and is left so. */
function compiled(after: Project, entries: string[], changes: FileChanges): [string, string | null][] {
  if (usesCompiledFiles(after)) {
    const sources = [...changes.keys()].filter((path) => path.startsWith(`${WORKFLOWS_FOLDER}/`));
    // A part is not compiled itself, but what uses it is.
    const users = listWorkflows(after).filter(
      ({ entry, builtin }) => !builtin && sources.some((path) => path in loadWorkflow(entry, after.read).files),
    );
    const due = new Set([...entries, ...sources.filter(isWorkflowPath), ...users.map(({ entry }) => entry)]);
    return [...due].flatMap((entry) => [...recompile(after, entry)]);
  }
  const isFirst = listWorkflows(after).every(({ builtin }) => builtin) && isRepository(after.root);
  if (!isFirst) return [];
  const { files } = survey(after, [...activeEntries(after), ...entries]);
  return [...changesFor(files), ...(after.settings.github.action ? [] : actionFiles(after.root))];
}

/** Whether this very file came with some package already, so that what differs from it on disk is a local edit. */
function isInstalled(lock: Lock, path: string, hash: string): boolean {
  return [...lock.values()].some(({ files }) => files[path] === hash);
}

function requireFreeName(project: Project, name: string): void {
  const namesake = listWorkflows(project).find(
    (other) =>
      !other.builtin &&
      other.entry !== entryOf(name) &&
      (other.name === name || loadWorkflow(other.entry, project.read).workflow?.name === name),
  );
  if (namesake) throw inTheWay(name, namesake.entry);
}

function inTheWay(name: string, path: string): UserError {
  return new UserError(
    `${path} already exists, and ${name} would replace it`,
    "Nothing was written. Move it away or, if another package brought it, update that one first.",
  );
}

/** `version` changes in every update, and git would call an edit to the line beside it a conflict. */
function withNewVersionLine({ ours, base, theirs }: { ours: string; base: string; theirs: string }) {
  const line = /^version:.*$/m;
  const [mine, old, next] = [ours, base, theirs].map((text) => line.exec(text)?.[0]);
  if (next === undefined || mine !== old) return { ours, base, theirs };
  return { ours: ours.replace(line, () => next), base: base.replace(line, () => next), theirs };
}
