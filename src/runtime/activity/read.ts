// Reads an attempt's activity: from its result, or from the live file while it has none.

import type { TimedActivity } from "../../engine/activity.js";
import type { Result } from "../../engine/events.js";
import type { World } from "../../engine/state.js";
import { isActivity } from "../../generated/activity-format.js";
import { parseJson } from "../../workflow/language/values.js";
import type { RunFolder } from "../journal/folder.js";
import { type AttemptId, LiveReader } from "./live-file.js";

/** Anyone who can push may have written a stored line. */
export function parseActivity(lines: string): TimedActivity[] {
  return lines.split("\n").flatMap((line) => {
    const event = line === "" ? undefined : parseJson(line);
    return isActivity(event) ? [event as TimedActivity] : [];
  });
}

/** Whether the attempt's executor was lost before it could record what the attempt did. */
export function isUnrecorded({ error, command, activity, brief }: Result): boolean {
  return error?.cause === "interrupted" && (command ?? activity ?? brief) === undefined;
}

export function storedActivity({ activity }: Result, read: World["read"]): TimedActivity[] {
  return activity === undefined ? [] : parseActivity(read(activity));
}

/** The events that the reader has not given yet. */
export function readOn(reader: LiveReader): TimedActivity[] {
  const parts: TimedActivity[][] = [];
  // A step that prints without pause must not keep its reader here.
  for (let segments = 0; segments < 4; segments++) {
    const { lines, hasGap } = reader.read();
    const events = parseActivity(lines);
    if (hasGap) parts.push([{ kind: "gap", at: events[0]?.at ?? Date.now() }]);
    if (lines === "") break;
    parts.push(events);
  }
  return parts.flat();
}

/** What an attempt has done so far, or had done when its executor was killed. */
export function liveActivity(folder: RunFolder, id: AttemptId): TimedActivity[] {
  const reader = new LiveReader(folder, id);
  try {
    return readOn(reader);
  } finally {
    reader.close();
  }
}
