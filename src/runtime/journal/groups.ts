// The process groups of a run's steps, kept on disk so that they can be ended even after a crash.
import { endGroup, identify, ownsGroup, type ProcessId } from "../../base/processes.js";
import type { RunFolder } from "./folder.js";

const FILE = "groups";

/** Notes groups as they start, and strikes them out once nothing of them is left. */
export class GroupRecord {
  private readonly exited: ProcessId[] = [];

  constructor(private readonly folder: RunFolder) {}

  /** Returns the call for when the group's leader has exited. */
  note(group: number): () => void {
    const leader = identify(group);
    this.folder.append(FILE, `${group} ${leader.started}`);
    return () => this.exited.push(leader);
  }

  /** Apart from the exit, so that the next step need not wait for it. */
  strikeOutEnded(): void {
    const ended = this.exited.splice(0).filter((leader) => !ownsGroup(leader));
    if (ended.length > 0) this.folder.append(FILE, ended.map(({ pid }) => pid).join("\n"));
  }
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
