// Keeps Baton's own file tools inside the workspace and the step's declared outputs.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { codeOf } from "../../base/errors.js";
import type { Call } from "./call.js";

/** A tool call that the step is not allowed to make. */
export class Refusal extends Error {}

/** The real place that a model's path leads to. Act on the result, never on the path as given. */
export function confine(call: Call, path: string, access: "read" | "write"): string {
  const workspace = realpathSync(call.context.cwd);
  const target = realPlace(resolve(workspace, path));
  // An output inside the workspace adds nothing, and a link there must not lead out of it.
  const outputs = call.outputs.filter((output) => !isInside(output, call.context.cwd));
  const others = [...outputs, ...(access === "read" && call.valuesFolder ? [call.valuesFolder] : [])];
  if (others.some((place) => isInside(target, realPlace(place)))) return target;
  return inWorkspace(workspace, path);
}

/** The real place that a path leads to, if that is one of the workspace's own files. */
export function inWorkspace(folder: string, path: string): string {
  const workspace = realpathSync(folder);
  const target = realPlace(resolve(workspace, path));
  if (!isInside(target, workspace)) throw new Refusal(`${path} is outside the workspace`);
  // Git's own folder holds hooks that would run as commands, and on a runner a token.
  if (relative(workspace, target).toLowerCase().split(sep).includes(".git")) {
    throw new Refusal(`${path} is inside git's own folder`);
  }
  return target;
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Like realpath, for a file that may not exist yet. A link to nothing leads to where writing would create it. */
function realPlace(path: string, linksLeft = 40): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || linksLeft === 0) throw error;
  }
  const parent = realPlace(dirname(path), linksLeft);
  const place = join(parent, basename(path));
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPlace(resolve(parent, readlinkSync(place)), linksLeft - 1) : place;
}
