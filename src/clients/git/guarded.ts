// Git for folders that steps write to. A step's files must not make Baton's own git run anything, or hide anything.
import { join } from "node:path";
import { Git } from "./git.js";
import type { Repository } from "./repository.js";

type Config = [key: string, value: string][];

const INERT: Config = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
  ["submodule.recurse", "false"],
];

/** The variables that add these settings to those which `env` gives git. */
export function settingVariables(env: Record<string, string | undefined>, config: Config): Record<string, string> {
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const variables = config.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: `${first + config.length}` };
}

/** The same git with more settings, which also reach every git that it starts. */
export function configured(git: Git, config: Config, cwd = git.cwd): Git {
  return new Git(cwd, { ...git.env, ...settingVariables(git.environment(), config) });
}

async function filtersOf(git: Git): Promise<Config> {
  const listing = await git.maybe(["config", "-z", "--get-regexp", "^filter\\..*\\.(clean|smudge|process)$"]);
  return [...(listing ?? "").matchAll(/([^\n\0]+)\n([^\0]+)\0/g)].map(([, key = "", command = ""]) => [key, command]);
}

/**
 * Runs no hook and no monitor. The person's filters still run, since LFS and encryption depend on them, but they start
 * outside the workspace: a script that one names is the person's own copy, and never one that a step could edit.
 */
export async function workspaceGit({ git, root, commonDir }: Repository, folder: string): Promise<Git> {
  const from = folder === root ? commonDir : root;
  const namesWorkspace = (command: string) => command.replaceAll(commonDir, "").includes(`${folder}/`);
  const filters = (await filtersOf(git)).map(([key, command]): Config[number] => [
    key,
    namesWorkspace(command) ? "" : `cd "$BATON_FILTER_FOLDER" && ${command}`,
  ]);
  return configured(new Git(folder, { ...git.env, BATON_FILTER_FOLDER: from }), [...INERT, ...filters]);
}

/** For a repository inside a workspace, whose settings a step may have written. No filter runs. */
export async function nestedGit(git: Git, path: string): Promise<Git> {
  const nested = new Git(join(git.cwd, path), git.env);
  const off = (await filtersOf(nested)).flatMap(
    ([key]): Config => [
      [key, ""],
      [key.replace(/\w+$/, "required"), "false"],
    ],
  );
  return configured(nested, off);
}

/** For comparing and merging trees. It sees no working files, so no `.gitattributes` can hide a change or name a driver. */
export function objectsGit({ git, commonDir }: Repository): Git {
  const env = { GIT_DIR: commonDir, GIT_WORK_TREE: commonDir, GIT_INDEX_FILE: join(commonDir, "baton-no-index") };
  return configured(new Git(commonDir, { ...git.env, ...env, GIT_ATTR_NOSYSTEM: "1" }), [
    ...INERT,
    ["core.attributesFile", "/dev/null"],
    ["core.quotePath", "false"],
  ]);
}
