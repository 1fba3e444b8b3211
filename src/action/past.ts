import type { Git } from "../git/git.js";
import { listTree, readBlob } from "../git/history-files.js";
import { MAX_FILE_BYTES } from "../language/limits.js";
import { BUILTIN, type ReadFile } from "../language/paths.js";
import { DEFAULT_SETTINGS } from "../language/settings.js";
import { cleanText } from "../language/source.js";
import { checkProject } from "../project/check.js";
import type { Project } from "../project/project.js";

/** The project as a commit holds it, and the paths of its files. With `within`, it has no files but those. */
export function projectAt(git: Git, now: Project, commit: string, within: string[] = []) {
  const tree = listTree(git, commit, within).filter(({ regular, size }) => regular && size <= MAX_FILE_BYTES);
  const blobs = new Map(tree.map(({ path, blob }) => [path, blob]));
  const texts = new Map<string, string>();
  const read: ReadFile = (path) => {
    if (path.startsWith(BUILTIN)) return now.read(path);
    const blob = blobs.get(path);
    if (blob && !texts.has(path)) texts.set(path, cleanText(readBlob(git, blob).toString()));
    return texts.get(path);
  };
  const { project } = checkProject({ ...now, settings: DEFAULT_SETTINGS, read });
  return { project, paths: [...blobs.keys()] };
}
