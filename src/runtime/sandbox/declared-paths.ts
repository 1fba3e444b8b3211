// A step's declared paths outside its workspace. Their folders may hold anything of the person's, so the step gets
// empty ones, and only the declared paths are copied in and out.
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isInside, realPlace } from "../../base/paths.js";
import { plainFilesAt } from "./leftovers.js";
import { type Mount, outermost, writable } from "./mounts.js";

/** `own` has the step's own folders, such as its HOME, by their paths inside. Call `deliver` once it has ended. */
export function stageOutputs(paths: string[], own: Map<string, string>, parent: string) {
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
