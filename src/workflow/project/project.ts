import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isRepository } from "../../clients/git/repository.js";
import { bundledFiles } from "../../generated/bundled.js";
import { withMcpFile } from "../language/mcp-servers.js";
import { BUILTIN, type ReadFile } from "../language/paths.js";
import { DEFAULT_SETTINGS, parseSettings } from "../language/settings.js";
import type { Settings } from "../language/settings-model.js";
import { filesUnder, readTextIfPresent } from "./files.js";

export interface Project {
  /** The top of the repository. Outside one, the nearest folder with settings, else `cwd`. */
  root: string;
  cwd: string;
  settings: Settings;
  read: ReadFile;
  /** The paths of the files under a folder, in order. */
  list(folder: string): string[];
}

export const SETTINGS_FILES = ["baton.yaml", "baton.yml"];

/** Throws if the settings have a mistake. */
export async function openProject(cwd = process.cwd()): Promise<Project> {
  const project = locateProject(cwd);
  const file = settingsFileOf(project.read);
  const settings = file ? parseSettings(file.text, file.path) : project.settings;
  return { ...project, settings: withMcpFile(settings, project.read) };
}

/** The project with default settings, for a caller that reports on the real ones itself. */
export function locateProject(from = process.cwd()): Project {
  const cwd = realpathSync(from);
  // Looking for `.git` finds linked worktrees and submodules too, and spares every command a git process.
  const root = nearest(cwd, isRepository) ?? nearest(cwd, hasSettings) ?? cwd;
  const read: ReadFile = (path) =>
    path.startsWith(BUILTIN)
      ? bundledFiles.get(path.slice(BUILTIN.length))
      : readTextIfPresent(resolve(root, path), path);
  return { root, cwd, settings: DEFAULT_SETTINGS, read, list: (folder) => filesUnder(root, folder) };
}

export function settingsFileOf(read: ReadFile): { path: string; text: string } | undefined {
  for (const path of SETTINGS_FILES) {
    const text = read(path);
    if (text !== undefined) return { path, text };
  }
  return undefined;
}

function hasSettings(folder: string): boolean {
  return SETTINGS_FILES.some((name) => existsSync(join(folder, name)));
}

function nearest(folder: string, fits: (folder: string) => boolean): string | undefined {
  if (fits(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), fits);
}
