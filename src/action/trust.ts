// Anyone who can push can write a journal, so the workflow that one carries must be found in the repository too.
import { isAbsolute } from "node:path";
import { fileHistory, isShallow } from "../git/history.js";
import { listTree, readBlobs } from "../git/history-files.js";
import { fetchCommits } from "../git/remote-branch.js";
import { BUILTIN } from "../language/paths.js";
import { cleanText } from "../language/source.js";
import type { Pin } from "../run/pin.js";
import type { Session } from "./session.js";

/** The first pinned file that is not, and never was, so in the history of `commit`. */
export async function strangerIn(
  { git, project, sha }: Session,
  pin: Pin,
  commit: string,
): Promise<string | undefined> {
  const holds = async (blobs: string[], text: string) =>
    (await readBlobs(git, blobs)).some((bytes) => cleanText(bytes.toString()) === text);
  for (const [path, text] of Object.entries(pin.files)) {
    // No run's work has been checked out yet.
    if ((commit === sha || path.startsWith(BUILTIN)) && project.read(path) === text) continue;
    if (path.startsWith(BUILTIN) || isAbsolute(path) || path.startsWith("../")) return path;
    if (
      await holds(
        listTree(git, commit, [path]).map(({ blob }) => blob),
        text,
      )
    )
      continue;
    if (await isShallow(git)) await fetchCommits(git, "origin", [commit], { whole: true });
    const versions = await fileHistory(git, path, commit);
    if (
      !(await holds(
        versions.map(({ blob }) => blob),
        text,
      ))
    )
      return path;
  }
  return undefined;
}
