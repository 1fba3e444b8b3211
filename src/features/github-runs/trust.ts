// Anyone who can push can write a journal, so the workflow and the team that one carries must be in the repository too.
import { isAbsolute } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Git } from "../../clients/git/git.js";
import { fileHistory, isShallow } from "../../clients/git/history.js";
import { commitsChanging, listTree, readBlobs } from "../../clients/git/history-files.js";
import { isAncestor } from "../../clients/git/refs.js";
import { fetchCommits } from "../../clients/git/remote-branch.js";
import type { Pin, Pinned } from "../../runtime/journal/pin.js";
import { BUILTIN } from "../../workflow/language/paths.js";
import { cleanText } from "../../workflow/language/source.js";
import { type Project, SETTINGS_FILES } from "../../workflow/project/project.js";
import { surveyCommit } from "../../workflow/project/project-at-commit.js";
import { TEAM_FOLDERS } from "../../workflow/team/definitions.js";
import { gatherTeam } from "../../workflow/team/team.js";
import type { ProjectContext } from "./project-context.js";

const TEAM_SOURCES = [...SETTINGS_FILES, ...TEAM_FOLDERS];
/** A run that is older than this many edits of those must adopt the team as it is now. */
const MOST_TEAM_EDITS = 100;

/** Whether the pinned personas and skills are, all together, what `commit` or one before it gives the workflow. */
export async function isTrustedTeam({ git, project, sha }: ProjectContext, { pin, workflow }: Pinned, commit: string) {
  const gives = (source: Project) =>
    isDeepStrictEqual(JSON.parse(JSON.stringify(gatherTeam(source, workflow))), pin.team);
  if (commit === sha && gives(project)) return true;
  await fetchHistory(git, commit);
  const edits = await commitsChanging(git, commit, TEAM_SOURCES, MOST_TEAM_EDITS);
  return [commit, ...edits].some((one) => gives(surveyCommit(project, git, one, TEAM_SOURCES).project));
}

/** Whether a commit is in the history of the one that GitHub started the job on. */
export async function isInHistory({ git, sha }: ProjectContext, commit: string): Promise<boolean> {
  if (commit === sha) return true;
  await fetchHistory(git, sha);
  return isAncestor(git, commit, sha);
}

/** The first pinned file whose text is in no commit up to `commit`. */
export async function findUntrustedFile(
  { git, project, sha }: ProjectContext,
  pin: Pin,
  commit: string,
): Promise<string | undefined> {
  const holds = async (versions: { blob: string }[], text: string) => {
    const blobs = versions.map(({ blob }) => blob);
    return (await readBlobs(git, blobs)).some((bytes) => cleanText(bytes.toString()) === text);
  };
  for (const [path, text] of Object.entries(pin.files)) {
    // No run's work has been checked out yet, so the project's files are those of the job's commit.
    if ((commit === sha || path.startsWith(BUILTIN)) && project.read(path) === text) continue;
    if (path.startsWith(BUILTIN) || isAbsolute(path) || path.startsWith("../")) return path;
    if (await holds(listTree(git, commit, [path]), text)) continue;
    await fetchHistory(git, commit);
    if (!(await holds(await fileHistory(git, path, commit), text))) return path;
  }
  return undefined;
}

async function fetchHistory(git: Git, commit: string): Promise<void> {
  if (await isShallow(git)) await fetchCommits(git, "origin", [commit], { whole: true });
}
