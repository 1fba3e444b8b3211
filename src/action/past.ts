import type { Git } from "../clients/git/git.js";
import { listTree, readBlob } from "../clients/git/history-files.js";
import { MAX_FILE_BYTES } from "../workflow/language/limits.js";
import { BUILTIN, type ReadFile } from "../workflow/language/paths.js";
import { DEFAULT_SETTINGS } from "../workflow/language/settings.js";
import { cleanText } from "../workflow/language/source.js";
import { checkProject } from "../workflow/project/check.js";
import type { Project } from "../workflow/project/project.js";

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
