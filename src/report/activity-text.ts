// A step's activity as lines of text.
import { oneLine } from "../base/text/plain.js";
import type { Activity } from "../engine/activity.js";

const BRIEF_WIDTH = 200;

/** As `baton logs` shows it. Usage and a line that is being redrawn have none. */
function activityText(event: Activity): string | undefined {
  switch (event.kind) {
    case "command":
      return `[command] ${event.text}`;
    case "output":
      return event.text;
    case "text":
      return `[model] ${event.text}`;
    case "tool":
      return `[tool] ${event.tool} ${event.text}`;
    case "result":
      return `[result] ${event.text}`;
    case "refused":
      return `[refused] ${event.by === "sandbox" ? "" : `${event.what}: `}${event.text}`;
    case "wait":
      return `[retry] ${event.text}`;
    case "note":
      return `[${event.topic}] ${event.text}`;
    case "gap":
      return "[... lines left out ...]";
    case "usage":
    case "progress":
      return undefined;
  }
}

export function transcriptOf(events: Activity[]): string {
  return events.flatMap((event) => activityText(event) ?? []).join("\n");
}

/** For a terminal's progress and a job's log: all that a program prints, and one line for each move of an agent. */
export function briefLines(event: Activity): string[] {
  if (event.kind === "output") return event.text.split("\n");
  if (event.kind === "command" || event.kind === "note" || event.kind === "gap") return [];
  const text = activityText(event);
  return text === undefined ? [] : [oneLine(text.slice(0, BRIEF_WIDTH))];
}
