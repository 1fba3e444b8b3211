// Works out what goes with a workflow that is deleted, or with a version that is replaced.

import { UserError } from "../../base/errors.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { recompile } from "../../workflow/compile/project.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import { BUILTIN } from "../../workflow/language/paths.js";
import type { Project } from "../../workflow/project/project.js";
import { isInside } from "../../workflow/project/project-at-commit.js";
import { isWorkflowPath, listWorkflows } from "../../workflow/project/workflows.js";
import { gatherTeam, teamFiles } from "../../workflow/team/team.js";
import { findCaseFile } from "../testing/case-file.js";
import { projectWith } from "../versions/load.js";
import { entryOf, testsOf } from "./collect.js";
import { formatLock, LOCK_FILE, type Lock, readLock } from "./lock.js";
import { installedPath, sha256 } from "./package.js";

/** The workflow, its tests and its compiled file; for an installed one, its line in the lock and what came with it. */
export function planDelete(project: Project, entry: string): FileChanges {
  if (entry.startsWith(BUILTIN)) {
    throw new UserError(
      `${entry} is part of Baton, and cannot be deleted`,
      "`github.builtins` in baton.yaml says which ones run on GitHub.",
    );
  }
  if (!isInside(entry)) throw new UserError(`${entry} is outside this project`);
  if (!/\.ya?ml$/i.test(entry) || !(isWorkflowPath(entry) || loadWorkflow(entry, project.read).workflow)) {
    throw new UserError(`${entry} is not a workflow`);
  }
  const user = usesOf(project).find((other) => other.entry !== entry && other.files.includes(entry));
  if (user) throw new UserError(`${user.entry} uses ${entry}`, "Remove that step first.");

  const own = [entry, findCaseFile(project, entry)?.path ?? []].flat();
  const changes = new Map<string, string | null>(own.map((path) => [path, null]));
  const lock = readLock(project.read);
  for (const [name, { files }] of [...lock].filter(([name]) => entryOf(name) === entry)) {
    for (const path of removableFiles(projectWith(project, changes), lock, name, Object.keys(files)))
      changes.set(path, null);
    const rest = new Map([...lock].filter(([other]) => other !== name));
    changes.set(LOCK_FILE, rest.size > 0 ? formatLock(rest) : null);
  }
  return new Map([...changes, ...recompile(projectWith(project, changes), entry)]);
}

/** Of these files of an installed package, where those are that nobody has edited and nothing else needs. */
export function removableFiles(project: Project, lock: Lock, name: string, paths: string[]): string[] {
  const unedited = paths.filter((path) => {
    const text = project.read(installedPath(path));
    const shared = [...lock].some(([other, { files }]) => other !== name && Object.hasOwn(files, path));
    return text !== undefined && !shared && sha256(text) === lock.get(name)?.files[path];
  });
  const candidates = unedited.map(installedPath);
  if (candidates.length === 0) return [];
  const needed = usesOf(project).flatMap(({ entry, files }) => (candidates.includes(entry) ? [] : files));
  const goesWith = (path: string, used: string) =>
    path === used ||
    path === testsOf(used) ||
    (used.endsWith("/SKILL.md") && path.startsWith(used.replace(/SKILL\.md$/, "")));
  return candidates.filter((path) => !needed.some((used) => goesWith(path, used)));
}

/** The files that each of the project's own workflows is made of. */
function usesOf(project: Project): { entry: string; files: string[] }[] {
  return listWorkflows(project).flatMap(({ entry, builtin }) => {
    if (builtin) return [];
    const { workflow, files } = loadWorkflow(entry, project.read);
    return { entry, files: [...Object.keys(files), ...(workflow ? teamFiles(gatherTeam(project, workflow)) : [])] };
  });
}
