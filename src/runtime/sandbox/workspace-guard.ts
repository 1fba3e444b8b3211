// A workspace is writable, and yet holds things that a step must not read, and things that git or Baton would later
// run or obey outside the sandbox.
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isInside, realPlace } from "../../base/paths.js";
import { filesUnder } from "../../clients/git/checkout.js";
import type { Setting } from "../../clients/git/private-folder.js";
import type { Repository } from "../../clients/git/repository.js";
import { ignoredFiles, visibleFiles } from "../../clients/git/workspace-files.js";
import { SETTINGS_FILES } from "../../workflow/project/project.js";
import { type Mount, readOnly, writable } from "./mounts.js";

const ENV_FILE = /^\.env(rc|\..*)?$/;
const RUNS_A_PROGRAM = /^(filter\..*|diff\..*\.(textconv|command)|merge\..*\.driver|core\.fsmonitor)$/;

export interface GuardOptions {
  /** A folder of Baton's own, for the copies that the step gets. */
  folder: string;
  settings: Promise<Setting[]>;
  /** Whether it may hold ignored files that the run did not ask for. */
  isCheckout: boolean;
  /** Whether a person works here too. */
  isShared: boolean;
  /** Patterns of the ignored files that the workflow asks for. */
  copy: string[];
  /** Files that were hidden from an earlier step, which may since have stopped ignoring them. New ones are added. */
  hidden: Set<string>;
}

export interface WorkspaceGuard {
  mounts: Mount[];
  /** The files that read as empty. */
  emptied: string[];
  /** For when the step has ended. Renames what it must not leave, and says what that was. */
  disarm(): Promise<string[]>;
}

export async function guardWorkspace({ git, root }: Repository, options: GuardOptions): Promise<WorkspaceGuard> {
  const { folder, isCheckout, isShared, copy, hidden } = options;
  const [files, ignored, settings] = await Promise.all([
    visibleFiles(git),
    isCheckout ? ignoredFiles(git) : [],
    options.settings,
  ]);
  const inside = (paths: string[]) =>
    paths
      .filter((path) => existsSync(resolve(root, path)))
      .map((path) => realPlace(resolve(root, path)))
      .filter((path) => isInside(path, root) && path !== root && !isInside(path, join(root, ".git")));
  const isFile = (path: string) => statSync(path).isFile();

  for (const path of ignored) if (ENV_FILE.test(basename(path))) hidden.add(path);
  const copied = isCheckout && hidden.size > 0 ? await filesUnder(git, copy, { globs: true }) : [];
  const secret = inside([...hidden].filter((path) => isCheckout && !copied.includes(path))).filter(isFile);
  const empty = join(folder, "empty");
  writeFileSync(empty, "");

  const obeyed = (listed: string[]) => [
    ...nestedRepositories(root, listed),
    ...(isShared ? SETTINGS_FILES.filter((name) => isThere(join(root, name))) : []),
  ];
  const before = obeyed(files);
  const named = settings.flatMap(({ name, value, file }) => [
    ...(file ? [file] : []),
    ...(RUNS_A_PROGRAM.test(name) ? value.split(/[\s"']+/).filter(Boolean) : []),
  ]);
  const covers = [
    ...secret.map((path) => readOnly(path, empty)),
    ...[...inside(before), ...(isCheckout ? inside(named).filter(isFile) : [])].map((path) => readOnly(path)),
    ...copyOfHooks(root, settings, files, options),
  ];
  // A folder that is a mount cannot be renamed, which would take the cover away with it.
  const parents = new Set(covers.flatMap(({ path }) => foldersAbove(relative(root, path))));
  return {
    mounts: [...[...parents].map((parent) => writable(join(root, parent))), ...covers],
    emptied: secret.map((path) => relative(root, path)),
    async disarm() {
      const left = obeyed(await visibleFiles(git)).filter((path) => !before.includes(path));
      const suffix = `.disabled-${randomBytes(2).toString("hex")}`;
      for (const path of left) renameSync(join(root, path), join(root, path + suffix));
      return left.map((path) => `${path} (now ${path}${suffix})`);
    },
  };
}

/** Hooks that are kept in the tree run inside the sandbox as usual. Where a change would go unseen, it is dropped. */
function copyOfHooks(root: string, settings: Setting[], files: string[], options: GuardOptions): Mount[] {
  const setting = settings.findLast(({ name }) => name === "core.hookspath")?.value;
  const hooks = setting && !setting.startsWith("~") && realPlace(resolve(root, setting));
  if (!hooks || hooks === root || !isInside(hooks, root) || isInside(hooks, join(root, ".git"))) return [];
  const isIgnored = !files.some((file) => file.startsWith(`${relative(root, hooks)}/`));
  if (!options.isShared && !isIgnored) return [];
  const copy = mkdtempSync(join(options.folder, "hooks-"));
  mkdirSync(hooks, { recursive: true });
  cpSync(hooks, copy, { recursive: true, verbatimSymlinks: true });
  return [writable(hooks, copy)];
}

/** Git obeys the settings of a repository that it finds in the tree, and those can name commands. */
function nestedRepositories(root: string, files: string[]): string[] {
  const places = new Set(files.flatMap((file) => [file.replace(/\/$/, ""), ...foldersAbove(file)]));
  return [...places]
    .map((place) => join(place, ".git"))
    .filter((path) => isThere(join(root, path)) && realPlace(join(root, dirname(path))) === join(root, dirname(path)));
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === "." ? [] : [parent, ...foldersAbove(parent)];
}

function isThere(path: string): boolean {
  return (
    existsSync(dirname(path)) && statSync(dirname(path)).isDirectory() && !!lstatSync(path, { throwIfNoEntry: false })
  );
}
