// The project as it was before any agent wrote, for a program that holds what agents must not.
import { constants, mkdirSync, mkdtempSync, readlinkSync, symlinkSync } from "node:fs";
import { copyFile, open, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Git } from "../../clients/git/git.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { fetchDefaultBranch } from "../../clients/git/remote-branch.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { ignoredFiles, writeOut } from "../../clients/git/workspace-files.js";
import { readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { exposedSince, hasChangedSince } from "./exposure.js";
import { removeFolder } from "./leftovers.js";

/** Where dependencies are that the run's own `prepare` did not install. */
const DEPENDENCIES = ["node_modules", "vendor", ".venv", "venv"];

/** Gives a new folder. `isMounted` says that it will be seen in the workspace's place. */
export async function makeUntouchedCopy(run: Run, isMounted: boolean): Promise<string> {
  const { repo } = run.environment;
  const { base, origin } = run.state.start;
  const folder = mkdtempSync(join(tmpdir(), "baton-untouched-"));
  try {
    const isDoubtful = origin.agentBranch !== undefined || origin.untrusted;
    const { commit } = isDoubtful ? await fetchDefaultBranch(repo.git, "origin") : base;
    await writeOut(await workspaceGit(repo, repo.root), commit, folder);
    const { installed = [], copied = [] } = readLocalWorkspace(run.journal.folder) ?? {};
    const found = (await ignoredFiles(new Git(run.workspace))).filter((path) => DEPENDENCIES.includes(basename(path)));
    for (const path of new Set([...installed, ...copied, ...found].map((path) => path.replace(/\/$/, "")))) {
      // A virtual environment names the workspace in its scripts.
      const leadsBack = !isMounted && statOf(run.workspace, `${path}/pyvenv.cfg`);
      if (leadsBack || obstacleTo(run.workspace, path) || obstacleTo(folder, path) || statOf(folder, path)) continue;
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      await copyUnchanged(run.workspace, folder, path, exposedSince(run) ?? Date.now());
    }
    return folder;
  } catch (error) {
    removeFolder(folder);
    throw error;
  }
}

/** A copy and not a link, since the step's own agent is about to write. */
async function copyUnchanged(from: string, to: string, path: string, since: number): Promise<void> {
  const [source, target] = [join(from, path), join(to, path)];
  const stats = statOf(from, path);
  if (stats?.isDirectory()) {
    mkdirSync(target);
    for (const name of await readdir(source)) await copyUnchanged(from, to, `${path}/${name}`, since);
  } else if (!stats || hasChangedSince(stats, since)) return;
  else if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
  else if (stats.isFile()) {
    // Another agent may be at work, so the file that is checked must be the very one that was read.
    const file = await open(source, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      await copyFile(`/proc/self/fd/${file.fd}`, target, constants.COPYFILE_FICLONE);
      if (hasChangedSince(await file.stat(), since)) removeFolder(target);
    } finally {
      await file.close();
    }
  }
}
