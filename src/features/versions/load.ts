// Loads a workflow as a commit holds it, with its sub-workflows from that same commit.

import { UserError } from "../../base/errors.js";
import type { Git } from "../../clients/git/git.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { renderDiagnostics } from "../../workflow/language/diagnostic-text.js";
import { type Loaded, loadWorkflow } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Project } from "../../workflow/project/project.js";
import { projectAt } from "../../workflow/project/project-at-commit.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { findVersion, type History, readVersions } from "./history.js";

export type Valid = Loaded & { workflow: Workflow };

/** The project as it would be after these changes. */
export function projectWith(project: Project, changes: FileChanges): Project {
  return { ...project, read: (path) => (changes.has(path) ? (changes.get(path) ?? undefined) : project.read(path)) };
}

export function loadAt(project: Project, git: Git, { commit, path }: { commit: string; path: string }): Loaded {
  return loadWorkflow(path, projectAt(project, git, commit).read);
}

export async function loadVersion(project: Project, history: History, version: string): Promise<Loaded> {
  return loadAt(project, history.git, await findVersion(history, version));
}

/** Throws with the mistakes of a workflow that did not load. `what` names it. */
export function requireValid(loaded: Loaded, what: string): Valid {
  const { workflow, diagnostics } = loaded;
  if (workflow) return { ...loaded, workflow };
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  throw new UserError(`${what} is not a valid workflow`, `\n${renderDiagnostics(errors)}`);
}

/**
 * Like `requireWorkflow`, but also takes `name@version` and `name@revision`.
 * `project` then reads that commit, so personas and skills can be taken from it too.
 */
export async function requireVersioned(project: Project, given: string): Promise<{ loaded: Valid; project: Project }> {
  // The revision may hold an @ of its own, as in `main@{1}`. A path may too, and then it ends as a file's name does.
  const [, name, version] = /^(.+?)@(?!.*\.ya?ml$)(.+)$/i.exec(given) ?? [];
  if (!name || !version) return { loaded: requireWorkflow(project, given), project };
  const history = await readVersions(project, name);
  if (history.versions.length === 0) {
    const loaded = requireWorkflow(project, name);
    if (loaded.workflow.version === version) return { loaded, project };
  }
  const { commit, path } = await findVersion(history, version);
  const then = projectAt(project, history.git, commit);
  return { loaded: requireValid(loadWorkflow(path, then.read), given), project: then };
}
