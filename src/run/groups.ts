// The process groups of a run's steps, kept on disk so that they can be ended even after a crash.
import { endGroup, identify, ownsGroup, type ProcessId } from "../system/processes.js";
import type { RunFolder } from "./folder.js";

const FILE = "groups";

/** Returns the call that strikes the group out, if nothing of it is left by then. */
export function noteGroup(folder: RunFolder, group: number): () => void {
  const leader = identify(group);
  folder.append(FILE, `${group} ${leader.started}`);
  return () => {
    if (!ownsGroup(leader)) folder.append(FILE, String(group));
  };
}

export function recordedGroups(folder: RunFolder): ProcessId[] {
  const groups = new Map<number, string>();
  for (const [, pid, started] of folder.read(FILE).matchAll(/^(\d+)(?: (.*))?\n/gm)) {
    if (started === undefined) groups.delete(Number(pid));
    else groups.set(Number(pid), started);
  }
  return [...groups]
    .map(([pid, started]) => ({ pid, started }))
    .filter((leader) => leader.pid > 1 && ownsGroup(leader));
}

export async function endLeftovers(folder: RunFolder): Promise<void> {
  await Promise.all(recordedGroups(folder).map(({ pid }) => endGroup(pid)));
  folder.remove(FILE);
}
