// What a sandbox reads of this machine beside the system: its toolchains and caches, and what the step was granted.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { findOnPath, isInside } from "../../base/paths.js";
import { stateFolder } from "../../base/state-folder.js";
import type { Repository } from "../../clients/git/repository.js";
import type { Needs } from "../steps/context.js";
import { canOverlay } from "./bubblewrap.js";
import type { Grants } from "./grants.js";
import { type Mount, outermost, readOnly } from "./mounts.js";
import { CACHES } from "./registries.js";
import { SYSTEM_FOLDERS } from "./system.js";
import { programFolders, toolchainFolders } from "./toolchains.js";

/** A step starts with the person's package caches, and what it writes there is thrown away. */
export async function cacheMounts(bubblewrap: string, { machine }: Grants): Promise<Mount[]> {
  const caches = CACHES.map((name) => join(machine.home, name)).filter((path) => existsSync(path));
  const works = caches.length > 0 && (await canOverlay(bubblewrap, caches));
  return works ? caches.map((path) => ({ kind: "overlay", path })) : [];
}

/** The toolchains are looked for while git is still `opening` the repository. */
export async function readableMounts(grants: Grants, needs: Needs, opening: Promise<Repository>): Promise<Mount[]> {
  const { machine } = grants;
  const { env, home, workspace, checkout } = machine;
  const programs = [...grants.programs, ...(needs.program ? [needs.program] : [])]
    .flatMap((name) => (name.includes("/") ? name : findOnPath(name, env.PATH).slice(0, 1)))
    .flatMap((program) => programFolders(program, machine));
  const tools = [...toolchainFolders(machine), ...programs];
  const { commonDir, gitDir } = await opening;
  const granted = [...grants.readable, ...(needs.readable ?? [])].filter(
    (path) => ![workspace, ...grants.outputs].some((place) => isInside(path, place)),
  );
  // These may lie in a folder that is readable, such as /usr/src or /opt. A runner keeps its own key beside its work.
  const runner = env.RUNNER_WORKSPACE ? [dirname(dirname(env.RUNNER_WORKSPACE))] : [];
  const isUnder = (path: string, folders: string[]) => folders.some((above) => above !== path && isInside(path, above));
  const unseen = [
    ...[checkout, stateFolder(env), ...runner].filter((path) => isUnder(path, [...SYSTEM_FOLDERS, ...tools])),
    ...(isUnder(commonDir, [...SYSTEM_FOLDERS, ...tools, ...granted]) ? [commonDir] : []),
  ].filter((path) => path !== workspace && path !== gitDir && existsSync(path));
  const isCovered = (path: string) => [home, ...unseen].some((folder) => isInside(path, folder));
  const wanted = [...tools, ...granted];
  const readable = [
    ...outermost(
      wanted.filter((path) => !isCovered(path)),
      SYSTEM_FOLDERS,
    ),
    ...outermost(wanted.filter(isCovered)),
  ];
  return [...unseen.map((path) => ({ kind: "empty", path }) as const), ...readable.map((path) => readOnly(path))];
}
