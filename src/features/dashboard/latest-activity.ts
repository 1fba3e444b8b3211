// The server sends, and the page holds, only the latest of a step's activity. Both compile this file.
import type { TimedActivity } from "../../engine/activity.js";

const MOST_EVENTS = 1000;
const MOST_CHARACTERS = 30_000;

/** A gap stands for what was left out. A line that was being redrawn is kept only if nothing has followed it. */
export function latestActivity(events: TimedActivity[]): TimedActivity[] {
  const kept: TimedActivity[] = [];
  let room = MOST_CHARACTERS;
  for (const event of events.toReversed()) {
    if (event.kind === "progress" && kept.length > 0) continue;
    if (event.kind === "gap" && kept.at(-1)?.kind === "gap") continue;
    const size = "text" in event ? event.text.length : 0;
    if (size > room || kept.length >= MOST_EVENTS) {
      if (event.kind === "output" && size > room && room > 0)
        kept.push({ ...event, text: lastLines(event.text, room) });
      if (kept.at(-1)?.kind !== "gap") kept.push({ kind: "gap", at: event.at });
      break;
    }
    kept.push(event);
    room -= size;
  }
  return kept.reverse();
}

function lastLines(text: string, most: number): string {
  const end = text.slice(-most);
  return end.slice(end.indexOf("\n") + 1);
}
