// One sandbox, from laying it out to taking the step's work back.
import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { findOnPath, isInside } from "../../base/paths.js";
import { readGitState } from "../../clients/git/private-folder.js";
import { openRepository } from "../../clients/git/repository.js";
import type { Needs } from "../steps/context.js";
import { canOverlay, findLauncher } from "./bubblewrap.js";
import { stageOutputs } from "./declared-paths.js";
import type { Grants } from "./grants.js";
import { fillHome } from "./home.js";
import { removeFolder } from "./leftovers.js";
import { type Mount, outermost, readOnly, writable } from "./mounts.js";
import { PrivateGit } from "./private-git.js";
import { CACHES, type Registries } from "./registries.js";
import { Supervisor } from "./supervisor.js";
import { SYSTEM_FOLDERS } from "./system.js";
import { programFolders, toolchainFolders } from "./toolchains.js";
import { guardWorkspace } from "./workspace-guard.js";

export interface OpenSandbox {
  supervisor: Supervisor;
  mounts: Mount[];
  /** Files of the workspace that read as empty. */
  emptied: string[];
  /** Ends every process, and takes the work back. Gives notes for the report, and throws what fails the step. */
  close(): Promise<string[]>;
}

export async function openSandbox(grants: Grants, registries: Registries, needs: Needs): Promise<OpenSandbox> {
  const folder = mkdtempSync(join(tmpdir(), "baton-sandbox-"));
  try {
    const sandbox = await openIn(folder, grants, registries, needs);
    return { ...sandbox, close: () => sandbox.close().finally(() => removeFolder(folder)) };
  } catch (error) {
    removeFolder(folder);
    throw error;
  }
}

async function openIn(folder: string, grants: Grants, registries: Registries, needs: Needs): Promise<OpenSandbox> {
  const { machine, writes, limits } = grants;
  const { env, home, workspace, checkout } = machine;
  const launcher = findLauncher(env, checkout);
  const caches = CACHES.map((name) => join(home, name)).filter((path) => existsSync(path));
  const [repo, hasOverlays] = await Promise.all([
    openRepository(workspace),
    caches.length > 0 && canOverlay(launcher.bubblewrap, caches),
  ]);
  const reading = readGitState(repo);
  const settings = reading.then((state) => state.settings);
  const [state, guard] = await Promise.all([reading, guardWorkspace(repo, { ...grants, folder, settings })]);
  if (state.branch) limits.branches.add(state.branch);
  const git = new PrivateGit(repo, state, folder);

  // HOME keeps its path, so that tools find their installations in it.
  const own = new Map([
    ["/tmp", join(folder, "tmp")],
    [home, join(folder, "home")],
  ]);
  for (const source of own.values()) mkdirSync(source);
  fillHome(join(folder, "home"), registries);
  const outputs = stageOutputs(
    grants.outputs.filter((path) => ![workspace, ...grants.writable].some((place) => isInside(path, place))),
    own,
    folder,
  );
  const tools = toolchainFolders(machine);
  const programs = [...grants.programs, ...(needs.program ? [needs.program] : [])]
    .flatMap((name) => (name.includes("/") ? name : findOnPath(name, env.PATH).slice(0, 1)))
    .flatMap((program) => programFolders(program, machine));
  const others = [...programs, ...grants.readable, ...(needs.readable ?? [])].filter(
    (path) => ![workspace, ...grants.outputs].some((place) => isInside(path, place)),
  );
  const readable = outermost([...tools, ...others], SYSTEM_FOLDERS);
  // A project may lie in a folder that is readable, such as /usr/src.
  const covered = (path: string, by: string[]) => by.some((place) => place !== path && isInside(path, place));
  const unseen = [
    ...(covered(checkout, [...SYSTEM_FOLDERS, ...tools]) && checkout !== workspace ? [checkout] : []),
    ...(covered(repo.commonDir, [...SYSTEM_FOLDERS, ...readable]) && repo.commonDir !== repo.gitDir
      ? [repo.commonDir]
      : []),
  ];
  const mounts: Mount[] = [
    ...[...own].map(([path, source]) => writable(path, source)),
    ...readable.map((path) => readOnly(path)),
    ...unseen.map((path) => ({ kind: "empty", path }) as const),
    ...(hasOverlays ? caches.map((path) => ({ kind: "overlay", path }) as const) : []),
    ...outputs.mounts,
    ...[...grants.writable, ...(needs.writable ?? [])].map((path) => writable(path)),
    writes ? writable(workspace) : readOnly(workspace),
    ...guard.mounts.map((mount) => (writes || mount.kind !== "write" ? mount : readOnly(mount.path, mount.source))),
    ...git.mounts,
  ];
  const supervisor = await Supervisor.start(launcher, mounts);

  const close = async () => {
    await supervisor.close();
    outputs.deliver();
    if (!writes) return [];
    const gitTools = { mounts: tools.map((path) => readOnly(path)), path: env.PATH };
    // The index comes first: it may name a repository in an ignored folder.
    const [work] = await Promise.allSettled([git.bringBack(launcher, gitTools, limits)]);
    const left = await guard.disarm();
    if (left.length > 0) {
      const hint = "Git or Baton would obey that outside the sandbox. Keep a repository in /tmp or an ignored folder.";
      throw new UserError(`the step left ${left.join(", ")}`, hint);
    }
    if (work.status === "rejected") throw work.reason;
    return work.value;
  };
  return { supervisor, mounts, emptied: guard.emptied, close };
}
