// The bubblewrap command, and what this machine has for it.
import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { promisify } from "node:util";
import { UserError } from "../../base/errors.js";
import { findOnPath, isInside } from "../../base/paths.js";
import type { Environment } from "../../base/process-spec.js";
import { type Mount, mountArguments } from "./mounts.js";
import { systemMounts } from "./system.js";

export interface Launcher {
  bubblewrap: string;
  bash: string;
}

export class SandboxFailed extends UserError {
  constructor(readonly reason: string) {
    super(`the sandbox did not start: ${reason}`, "`baton doctor` says how to mend it.");
  }
}

/** Throws SandboxFailed. `npm run` puts a project's own folders on PATH, and an agent can write there. */
export function findLauncher(env: Environment, checkout: string): Launcher {
  if (process.platform !== "linux") throw new SandboxFailed("it needs Linux");
  const find = (name: string) => {
    const program = findOnPath(name, env.PATH).find((path) => !isInside(path, checkout));
    if (!program) throw new SandboxFailed(`${name} is not on PATH`);
    return realpathSync(program);
  };
  return { bubblewrap: find("bwrap"), bash: find("bash") };
}

/** Start it with an empty environment: the sandbox's first process shows its own to every other. */
export function bubblewrapArguments(mounts: Mount[], command: string[]): string[] {
  return [
    ...["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"],
    ...mountArguments([...systemMounts(), ...mounts]),
    ...["--remount-ro", "/", "--chdir", "/", "--", ...command],
  ];
}

const overlays = new Map<string, Promise<boolean>>();

/** It takes bubblewrap 0.11, and a kernel and a file system that allow it. */
export function canOverlay(bubblewrap: string, folders: string[]): Promise<boolean> {
  const args = bubblewrapArguments(
    folders.map((path) => ({ kind: "overlay", path })),
    ["/bin/sh", "-c", ":"],
  );
  const key = folders.join("\0");
  const answer =
    overlays.get(key) ??
    promisify(execFile)(bubblewrap, args, { env: {} }).then(
      () => true,
      () => false,
    );
  overlays.set(key, answer);
  return answer;
}
