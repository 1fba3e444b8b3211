// A workspace is writable, and yet holds things that a step must not read, and things that git or Baton would later
// run or obey outside the sandbox. This finds both.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isInside, realPlace } from "../../base/paths.js";
import { filesUnder } from "../../clients/git/checkout.js";
import { onDisk } from "../../clients/git/paths.js";
import type { Setting } from "../../clients/git/private-folder.js";
import type { Repository } from "../../clients/git/repository.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { ignoredFiles, visibleFiles } from "../../clients/git/workspace-files.js";
import { WORKFLOWS_FOLDER } from "../../workflow/language/paths.js";
import { packageRoot } from "../../workflow/project/package-root.js";
import { SETTINGS_FILES } from "../../workflow/project/project.js";
import { ENV_FILE } from "../secrets/env-files.js";
import type { Grants } from "./grants.js";

const RUNS_A_PROGRAM = /^(filter\..*|diff\..*\.(textconv|command)|merge\..*\.driver|core\.fsmonitor)$/;

/** Paths are relative to the workspace. */
export interface Survey {
  /** Files that are to read as empty. */
  secret: string[];
  /** What git or Baton obeys. A step may add nothing to these. */
  obeyed: string[];
  /** Those, Baton's own program, a runner's local actions, and the scripts that the person's git settings name. No link is on the way to one. */
  frozen: string[];
  /** A folder of hooks in which a change would go unseen. */
  hooks?: string;
}

export async function surveyWorkspace(
  repo: Pick<Repository, "git" | "root">,
  grants: Grants,
  reading: Promise<Setting[]>,
): Promise<Survey> {
  const { git, root } = repo;
  const { isCheckout, isShared, copy, hidden } = grants;
  const [files, ignored, settings] = await Promise.all([
    visibleFiles(git),
    isCheckout ? ignoredFiles(git) : [],
    reading,
  ]);
  const isOwn = (path: string) => isInside(path, root) && path !== root && !isInside(path, join(root, ".git"));
  const placesOf = (paths: string[]) =>
    paths
      .flatMap((path) => (existsSync(resolve(root, path)) ? realpathSync(resolve(root, path)) : []))
      .filter(isOwn)
      .map((path) => relative(root, path));
  const isFile = (path: string) => statSync(join(root, path)).isFile();

  // An earlier step may have stopped git from ignoring one.
  for (const path of ignored) if (ENV_FILE.test(basename(path))) hidden.add(path);
  const copied = isCheckout && hidden.size > 0 ? await filesUnder(git, copy, { globs: true }) : [];
  const named = settings.flatMap(({ name, value, file }) => [
    ...(file ? [file] : []),
    ...(RUNS_A_PROGRAM.test(name) ? value.split(/[\s"']+/).filter(Boolean) : []),
  ]);
  const obeyed = obeyedIn(root, files, isShared);
  const setting = settings.findLast(({ name }) => name === "core.hookspath")?.value;
  const hooks = setting && !setting.startsWith("~") ? realPlace(resolve(root, setting)) : root;
  const showsInDiff = !isShared && files.some((file) => file.startsWith(`${relative(root, hooks)}/`));
  return {
    secret: placesOf([...hidden].filter((path) => isCheckout && !copied.includes(path))).filter(isFile),
    obeyed,
    frozen: [
      ...placesOf(obeyed),
      ...(isCheckout ? [...placesOf(named).filter(isFile), ...placesOf([...ownProgram(), ...grants.actions])] : []),
    ],
    hooks: isOwn(hooks) && !showsInDiff ? relative(root, hooks) : undefined,
  };
}

/** Baton may run from the workspace: as a vendored action, or from node_modules. */
function ownProgram(): string[] {
  return [packageRoot(), dirname(process.argv[1] ?? "/")];
}

/** `files` are those that git sees. Baton reads its settings and workflows from a person's checkout, committed or not. */
export function obeyedIn(root: string, files: string[], isShared: boolean): string[] {
  const own = isShared ? [...SETTINGS_FILES, WORKFLOWS_FOLDER].flatMap((path) => yamlFilesAt(root, path)) : [];
  return [...nestedRepositories(root, files), ...own];
}

/** A link counts, since it may lead to one. */
function yamlFilesAt(root: string, path: string): string[] {
  const stats = statOf(root, path);
  if (stats?.isDirectory())
    return readdirSync(join(root, path)).flatMap((name) => yamlFilesAt(root, `${path}/${name}`));
  return stats && (stats.isSymbolicLink() || /\.ya?ml$/i.test(path)) ? [path] : [];
}

/** Git obeys the settings of a repository that it finds in the tree, and those can name commands. */
function nestedRepositories(root: string, files: string[]): string[] {
  const places = new Set<string>();
  const folders = new Set<string>();
  for (const file of files) {
    for (let place = file.replace(/\/$/, ""); place !== "." && !places.has(place); place = dirname(place)) {
      places.add(place);
      folders.add(dirname(place));
    }
  }
  // A step may have put a folder in the place of a tracked file, so only what is seen to be a file is passed over.
  for (const folder of folders) for (const file of plainFilesIn(root, folder)) places.delete(file);
  return [...places]
    .map((place) => `${place}/.git`)
    .filter((path) => existsSync(onDisk(root, path)) && !obstacleTo(root, path));
}

/** Some or all of them: not those whose names are not UTF-8, and none of a folder that cannot be listed. */
function plainFilesIn(root: string, folder: string): string[] {
  try {
    return readdirSync(onDisk(root, folder), { withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.includes("\ufffd"))
      .map(({ name }) => (folder === "." ? name : `${folder}/${name}`));
  } catch {
    return [];
  }
}
