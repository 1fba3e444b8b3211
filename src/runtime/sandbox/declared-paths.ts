// A step's declared paths, where it could not write otherwise. Outside its workspace their folders may hold anything of
// the person's, so the step gets empty ones, and only the declared paths are copied in and out.
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isInside, realPlace } from "../../base/paths.js";
import { keepPlainFiles, plainFilesAt } from "./leftovers.js";
import { type Mount, outermost, writable } from "./mounts.js";

interface Staged {
  mounts: Mount[];
  /** Call it once the step has ended. */
  deliver(): void;
}

/** `own` has the step's own folders, such as its HOME, by their paths inside. */
export function stageOutputs(paths: string[], own: Map<string, string>, parent: string): Staged {
  const folders = new Map(own);
  const mounts: Mount[] = [];
  const staged = outermost(paths).map((path) => {
    const folder = folders.get(dirname(path)) ?? mkdtempSync(join(parent, "out-"));
    if (!folders.has(dirname(path))) mounts.push(writable(dirname(path), folder));
    folders.set(dirname(path), folder);
    mkdirSync(dirname(path), { recursive: true });
    if (existsSync(path)) cpSync(realPlace(path), join(folder, basename(path)), { recursive: true });
    return { path, folder };
  });
  const deliver = () => {
    for (const { path, folder } of staged) {
      const copy = join(folder, basename(path));
      plainFilesAt(folder, basename(path));
      if (existsSync(copy)) cpSync(copy, realPlace(path), { recursive: true });
    }
  };
  return { mounts, deliver };
}

/**
 * For a workspace that is read-only. A mount needs something to stand on, so a missing path is made as a file, and
 * taken away again if it stays empty. The step writes a copy.
 */
export function stageOwnOutputs(paths: string[], workspace: string, parent: string): Staged {
  const isPlain = (path: string) => findLinkedOutput([path], workspace) === undefined;
  const staged = outermost(paths.filter((path) => isInside(path, workspace) && isPlain(path))).map((path) => {
    const copy = join(mkdtempSync(join(parent, "out-")), "copy");
    const isNew = !existsSync(path);
    mkdirSync(dirname(path), { recursive: true });
    if (isNew) writeFileSync(path, "", { flag: "wx" });
    cpSync(path, copy, { recursive: true, verbatimSymlinks: true });
    return { path, copy, isNew };
  });
  const deliver = () => {
    for (const { path, copy, isNew } of staged.filter(({ path }) => isPlain(path))) {
      keepPlainFiles(copy);
      if (isNew && statSync(copy).size === 0) rmSync(path, { force: true });
      else cpSync(copy, path, { recursive: true });
    }
  };
  return { mounts: staged.map(({ path, copy }) => writable(path, copy)), deliver };
}

/** Baton itself reads and writes declared paths, so one in the workspace must not lead anywhere else. */
export function findLinkedOutput(paths: string[], workspace: string): string | undefined {
  const real = realPlace(workspace);
  const isLinked = (path: string) => {
    const place = realPlace(path);
    const isElsewhere = !isInside(place, real) || relative(real, place).split("/").includes(".git");
    return isElsewhere || lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  };
  const found = paths.find((path) => isInside(path, workspace) && isLinked(path));
  return found && relative(workspace, found);
}
