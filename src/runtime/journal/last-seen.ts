// When this clone's executor was last alive. After a crash that is all there is to say how long its steps had acted.
import { statSync, utimesSync } from "node:fs";
import { unlessGone } from "../../base/unless-gone.js";
import type { RunFolder } from "./folder.js";

/** Only its time changes, which needs no room on the disk. */
const FILE = "executors";

export function noteAlive(folder: RunFolder): void {
  const now = new Date();
  unlessGone(() => utimesSync(folder.at(FILE), now, now));
}

export function lastSeen(folder: RunFolder): number | undefined {
  const stat = statSync(folder.at(FILE), { throwIfNoEntry: false });
  return stat && Math.round(stat.mtimeMs);
}
