// One sandbox, from laying it out to taking the step's work back.
import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { UserError } from "../../base/errors.js";
import { isInside } from "../../base/paths.js";
import { Git } from "../../clients/git/git.js";
import { readGitSettings } from "../../clients/git/private-folder.js";
import { openRepository } from "../../clients/git/repository.js";
import type { Needs } from "../steps/context.js";
import { findLauncher } from "./bubblewrap.js";
import { stageOutputs, stageOwnOutputs } from "./declared-paths.js";
import type { Grants } from "./grants.js";
import { settingsMounts } from "./home.js";
import { discardFolder } from "./leftovers.js";
import { cacheMounts, readableMounts } from "./machine-mounts.js";
import { type Mount, readOnly, writable } from "./mounts.js";
import { noteSandbox } from "./open-notes.js";
import { PrivateGit } from "./private-git.js";
import type { Registries } from "./registries.js";
import { Supervisor } from "./supervisor.js";
import { WorkspaceGuard } from "./workspace-guard.js";

export interface OpenSandbox {
  supervisor: Supervisor;
  mounts: Mount[];
  /** Files of the workspace that read as empty. */
  emptied: string[];
  /** Ends every process, and takes the work back. Gives notes for the report, and throws what fails the step. */
  close(): Promise<string[]>;
}

/** `standIn` is a folder that is seen in the workspace's place. Nothing comes back from it. */
export async function openSandbox(
  given: Grants,
  registries: Registries,
  needs: Needs,
  standIn?: string,
): Promise<OpenSandbox> {
  const grants = standIn ? { ...given, writes: false } : given;
  const { machine, writes, limits } = grants;
  const { env, home, workspace, checkout } = machine;
  const launcher = findLauncher(env, checkout);
  if (writes) lookLastIn(workspace);
  const folder = mkdtempSync(join(tmpdir(), "baton-sandbox-"));
  const outer = new Git(workspace);
  const reading = readGitSettings(outer);
  const guard = new WorkspaceGuard({ git: outer, root: workspace }, grants, reading);
  let forget: (() => void) | undefined;
  const tidy = () => {
    forget?.();
    guard.release();
    discardFolder(folder);
  };
  try {
    const opening = openRepository(workspace);
    const [repo, settings, covers, caches, readable] = await Promise.all([
      opening,
      reading,
      guard.covers(folder),
      cacheMounts(launcher.bubblewrap, grants),
      readableMounts(grants, needs, opening),
    ]);
    const git = new PrivateGit(repo, folder);
    // HOME keeps its path, so that tools find their installations in it.
    const own = new Map([
      ["/tmp", join(folder, "tmp")],
      [home, join(folder, "home")],
    ]);
    for (const source of own.values()) mkdirSync(source);
    const declared = needs.apart ? [] : grants.outputs;
    const isOutside = (path: string) => ![workspace, ...grants.writable].some((place) => isInside(path, place));
    const outputs = [
      stageOutputs(declared.filter(isOutside), own, folder),
      stageOwnOutputs(writes ? [] : declared, workspace, folder),
    ];
    const mounts: Mount[] = [
      ...[...own].map(([path, source]) => writable(path, source)),
      { kind: "empty", path: "/var/tmp" },
      ...settingsMounts(registries, join(folder, "home"), folder),
      ...readable,
      ...caches,
      ...outputs.flatMap((staged) => staged.mounts),
      ...[...grants.writable, ...(needs.writable ?? [])].map((path) => writable(path)),
      ...(standIn
        ? grants.places.map((path) => writable(path, standIn))
        : [writes ? writable(workspace) : readOnly(workspace)]),
      ...covers.mounts,
      ...git.mounts,
    ];
    const tools = { mounts: readable, path: env.PATH };
    const supervisor = await Supervisor.start(launcher, mounts, async () => {
      const { head, branch, refs } = await git.fill(settings, grants);
      if (!writes) return;
      const before = { head, branch, refs: [...refs] };
      const place = { folder, workspace, isShared: grants.isShared, obeyed: await guard.obeyed() };
      forget = noteSandbox(grants.runFolder, { ...place, before, branches: [...limits.branches], tools });
    });
    const close = async () => {
      await supervisor.close();
      for (const staged of outputs) staged.deliver();
      return writes ? takeBack(git.bringBack(launcher, tools, limits), guard) : [];
    };
    return { supervisor, mounts, emptied: covers.emptied, close: () => close().finally(tidy) };
  } catch (error) {
    tidy();
    throw error;
  }
}

/** `npm run` and virtual environments put a project's folders first on PATH. A `git` left there must not be Baton's. */
function lookLastIn(workspace: string): void {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const isWritten = (folder: string) => !isAbsolute(folder) || isInside(folder, workspace);
  process.env.PATH = [...folders.filter((folder) => !isWritten(folder)), ...folders.filter(isWritten)].join(delimiter);
}

/** The guard acts even if the step's git work is refused, and after it: the index may name an ignored repository. */
async function takeBack(work: Promise<string[]>, guard: WorkspaceGuard): Promise<string[]> {
  await work.catch(() => {});
  const left = await guard.disarm();
  if (left.length === 0) return work;
  const hint = "Keep a repository in /tmp or an ignored folder, and edit Baton's own files in a worktree.";
  throw new UserError(`the step left ${left.join(", ")}, which git or Baton would obey outside the sandbox`, hint);
}
