// Rolling back is a new commit that holds an old text.

import { UserError } from "../../base/errors.js";
import { commitOnly, restore, uncommittedAmong } from "../../clients/git/history.js";
import { listTree, readBlob } from "../../clients/git/history-files.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { recompile, writeChanges } from "../../workflow/compile/project.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import { cleanText } from "../../workflow/language/source.js";
import { diffWorkflows, type WorkflowDiff } from "../../workflow/plan/diff.js";
import type { Project } from "../../workflow/project/project.js";
import { findVersion, type History } from "./history.js";
import { loadAt, projectWith, requireValid } from "./load.js";

export interface Rollback {
  name: string;
  /** The commit whose text comes back. */
  from: string;
  message: string;
  /** Empty when the file has that text already. */
  changes: FileChanges;
  diff: WorkflowDiff;
  /** Sub-workflows that differed at that commit. They stay as they are, since other workflows may use them. */
  kept: string[];
}

export async function planRollback(project: Project, history: History, version: string): Promise<Rollback> {
  const { git, entry, versions } = history;
  const target = await findVersion(history, version);
  await requireClean(history, [entry]);
  const [file] = listTree(git, target.commit, [target.path]);
  const text = renamed(file ? readBlob(git, file.blob).toString() : "", versions[0]?.name);
  const after = projectWith(project, new Map([[entry, cleanText(text)]]));
  const { workflow, files } = requireValid(loadWorkflow(entry, after.read), `${entry} at ${version}`);
  const same = cleanText(text) === project.read(entry);
  const changes = new Map(same ? [] : [[entry, text], ...recompile(after, entry)]);
  await requireClean(history, [entry, ...changes.keys()]);

  const then = loadAt(project, git, target).files;
  return {
    name: workflow.name,
    from: target.commit,
    message: `Roll back ${workflow.name} to ${workflow.version ?? target.commit.slice(0, 7)}\n\nRestores ${entry} from commit ${target.commit}.`,
    changes,
    diff: diffWorkflows(loadWorkflow(entry, project.read).workflow, workflow),
    kept: Object.keys(files).filter((path) => path !== entry && then[path] !== files[path]),
  };
}

/** Gives the new commit. If git refuses it, as a hook may, the files are put back. */
export async function applyRollback({ git }: History, { changes, message }: Rollback): Promise<string> {
  const paths = [...changes.keys()];
  writeChanges(git.cwd, changes);
  try {
    return await commitOnly(git, paths, message);
  } catch (error) {
    await restore(git, paths);
    throw error;
  }
}

async function requireClean({ git }: History, paths: string[]): Promise<void> {
  const [dirty] = await uncommittedAmong(git, paths);
  if (dirty !== undefined) {
    throw new UserError(`${dirty} has uncommitted edits, which a rollback would lose`, "Commit or stash them first.");
  }
}

/** A workflow that has been renamed since keeps today's name: its runs and its compiled file go by it. */
function renamed(text: string, name: string | undefined): string {
  return name === undefined ? text : text.replace(/^(\uFEFF?name: +["']?)[a-z0-9-]+/m, (_, start) => start + name);
}
