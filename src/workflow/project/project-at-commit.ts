// A project whose files are read from a commit, with nothing checked out.
import { isAbsolute } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Git } from "../../clients/git/git.js";
import { listTree, readBlob } from "../../clients/git/history-files.js";
import { MAX_FILE_BYTES } from "../language/limits.js";
import { BUILTIN, type ReadFile } from "../language/paths.js";
import { DEFAULT_SETTINGS } from "../language/settings.js";
import { cleanText } from "../language/source.js";
import { checkProject } from "./check.js";
import type { Project } from "./project.js";

type Listing = ReturnType<typeof listTree>;

/** Whether a path is one that a commit could hold. */
export function isInside(path: string): boolean {
  return !path.startsWith(BUILTIN) && !isAbsolute(path) && !path.startsWith("../");
}

/** The settings stay today's. With `listing` it has no files but those, and git is not asked for each. */
export function projectAt(project: Project, git: Git, commit: string, listing?: Listing): Project {
  const texts = new Map<string, string | undefined>();
  const load: ReadFile = (path) => {
    const file = (listing ?? listTree(git, commit, [path])).find((found) => found.path === path && found.regular);
    if (file && file.size > MAX_FILE_BYTES) throw new UserError(`${path} is larger than 2 MiB`);
    return file && cleanText(readBlob(git, file.blob).toString());
  };
  const read: ReadFile = (path) => {
    if (!isInside(path)) return project.read(path);
    if (!texts.has(path)) texts.set(path, load(path));
    return texts.get(path);
  };
  const list = (folder: string) => {
    if (!isInside(folder)) return project.list(folder);
    return (listing ?? listTree(git, commit, [folder]))
      .map(({ path }) => path)
      .filter((path) => path.startsWith(`${folder}/`));
  };
  return { ...project, read, list };
}

/** The project with that commit's settings too, and the paths of its files. With `within`, it has only those. */
export function surveyCommit(now: Project, git: Git, commit: string, within: string[] = []) {
  const listing = listTree(git, commit, within).filter(({ regular, size }) => regular && size <= MAX_FILE_BYTES);
  const { project } = checkProject({ ...projectAt(now, git, commit, listing), settings: DEFAULT_SETTINGS });
  return { project, paths: listing.map(({ path }) => path) };
}
