// Git reads a remote's relative path, such as `../origin.git`, from the folder that it runs in.
import { resolve } from "node:path";
import type { Environment } from "../../base/process-spec.js";
import { settingVariables } from "../../clients/git/guarded.js";
import { readGitSettings, type Setting } from "../../clients/git/private-folder.js";
import type { Repository } from "../../clients/git/repository.js";

const settingsOf = new WeakMap<Repository, Promise<Setting[]>>();

/** Makes each such path mean in a worktree what it means in the checkout. */
export async function remoteVariables(env: Environment, repo: Repository, folder: string): Promise<Environment> {
  if (folder === repo.root) return {};
  const settings = settingsOf.get(repo) ?? readGitSettings(repo.git);
  settingsOf.set(repo, settings);
  const relative = (await settings).filter(
    ({ name, value }) => /^remote\..*\.(push)?url$/.test(name) && /^\.\.?\/./.test(value),
  );
  if (relative.length === 0) return {};
  return settingVariables(
    env,
    relative.map(({ value }) => [`url.${resolve(repo.root, value)}.insteadOf`, value]),
  );
}
