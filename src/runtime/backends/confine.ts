// Keeps Baton's own file tools inside the workspace and the step's declared outputs.
import { realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { isInside, realPlace } from "../../base/paths.js";
import type { Call } from "./call.js";

/** A tool call that the step is not allowed to make. */
export class Refusal extends Error {}

/** The real place that a model's path leads to. Act on the result, never on the path as given. */
export function confine(call: Call, path: string, access: "read" | "write"): string {
  const workspace = realpathSync(call.context.cwd);
  const target = realPlace(resolve(workspace, path));
  // An output inside the workspace adds nothing, and a link there must not lead out of it.
  const outputs = call.outputs.filter((output) => !isInside(output, call.context.cwd));
  const others = [
    ...outputs,
    ...(call.context.sharedFolders ?? []),
    ...(access === "read" && call.valuesFolder ? [call.valuesFolder] : []),
  ];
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
