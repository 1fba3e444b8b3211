// Since when an agent, or code of its that nobody has approved, may have written in this clone's workspace. A step can
// set any time of a file but that of its last change of status, so that one tells which files it may have written.
import type { Stats } from "node:fs";
import type { Run } from "../journal/run.js";

const NOTE = "exposed";

export function exposedSince({ journal, workspace }: Run): number | undefined {
  const [since, ...folder] = journal.folder.read(NOTE).split(" ");
  return folder.join(" ") === workspace ? Number(since) : undefined;
}

/** Call it before the step acts. */
export function noteExposure(run: Run): void {
  const { journal, workspace } = run;
  if (exposedSince(run) !== undefined) return;
  journal.writing(() => journal.folder.write(NOTE, `${Date.now() + 1} ${workspace}`, { durably: true }));
}

/** For when a person has vouched for all that was written. */
export function endExposure({ journal }: Run): void {
  journal.writing(() => journal.folder.remove(NOTE));
}

export function hasChangedSince({ ctimeMs }: Stats, since: number): boolean {
  // Some file systems keep whole seconds.
  return ctimeMs + (ctimeMs % 1000 === 0 ? 1000 : 0) > since;
}
