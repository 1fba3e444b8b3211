// Anyone who can push may have written a journal, so each event's shape is checked as it is read.
import type { RunEvent } from "../../engine/events.js";
import * as shapes from "../../generated/journal-format.js";

type Validator = ((value: unknown) => boolean) & { errors?: { instancePath: string; message: string }[] | null };

/** Fails to compile if an event has no shape in scripts/generate/journal-format.mjs. */
const SHAPES: Record<RunEvent["type"] | "anyEvent", Validator> = shapes;

export function parseEvent(line: string): RunEvent {
  const event: RunEvent = JSON.parse(line);
  check(SHAPES.anyEvent, event);
  // A later Baton may add events that this one can pass over.
  if (Object.hasOwn(SHAPES, event.type)) check(SHAPES[event.type], event);
  return event;
}

function check(fits: Validator, value: unknown): void {
  if (fits(value)) return;
  const [error] = fits.errors ?? [];
  throw new Error(`${error?.instancePath.slice(1) || "it"} ${error?.message}`);
}
