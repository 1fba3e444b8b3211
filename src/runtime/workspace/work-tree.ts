import { readStatus, withFiles } from "../../clients/git/checkout.js";
import { Git } from "../../clients/git/git.js";
import { readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";

/** The run's work as it stands: the commit that it has reached, and that commit's files with its uncommitted work. */
export async function workSoFar(run: Run): Promise<{ head: string; tree: string }> {
  const git = new Git(run.workspace, run.environment.repo.git.env);
  const { head = run.state.start.base.commit, changed, untracked } = await readStatus(git);
  const older = new Set(readLocalWorkspace(run.journal.folder)?.older);
  const paths = [...changed, ...untracked.filter((path) => !older.has(path))];
  return { head, tree: await withFiles(git, paths, async (tree) => tree) };
}
