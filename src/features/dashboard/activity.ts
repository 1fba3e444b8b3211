// An attempt's activity, as the page shows it.

import { mapStrings } from "../../base/secrets/masks.js";
import { printable } from "../../base/text/plain.js";
import type { TimedActivity } from "../../engine/activity.js";
import { type AttemptId, LiveReader } from "../../runtime/activity/live-file.js";
import { parseActivity, readOn } from "../../runtime/activity/read.js";
import { toLines } from "../../runtime/activity/recorder.js";
import type { Run } from "../../runtime/journal/run.js";
import { latestActivity } from "./latest-activity.js";
import type { ActivityPage } from "./model.js";

/** Of a flood, only the latest. */
export function activityAfter(run: Run, id: AttemptId, offset: number): ActivityPage {
  const reader = new LiveReader(run.journal.folder, id, offset);
  try {
    const gap: TimedActivity[] = reader.skipAhead() ? [{ kind: "gap", at: Date.now() }] : [];
    return { events: mapStrings(latestActivity([...gap, ...readOn(reader)]), printable), offset: reader.offset };
  } finally {
    reader.close();
  }
}

/** Stored lines, less any that is no event. */
export function printableActivity(lines: string): string {
  return toLines(mapStrings(parseActivity(lines), printable));
}
