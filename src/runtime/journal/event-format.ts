// Anyone who can push may have written a journal, so each event's shape is checked as it is read.
import { readJson } from "../../base/json.js";
import type { RunEvent } from "../../engine/events.js";
import * as validators from "../../generated/journal-format.js";

type Validator = ((value: unknown) => boolean) & { errors?: { instancePath: string; message: string }[] | null };

const { envelope, ...byType } = validators;

export class UnknownEvent extends Error {}

export function parseEvent(line: string): RunEvent {
  const event = readJson<RunEvent>(line);
  check(envelope, event);
  if (!Object.hasOwn(byType, event.type)) throw new UnknownEvent(JSON.stringify(event.type.slice(0, 40)));
  check(byType[event.type], event);
  return event;
}

function check(fits: Validator, value: unknown): void {
  if (fits(value)) return;
  const [error] = fits.errors ?? [];
  throw new Error(`${error?.instancePath.slice(1) || "it"} ${error?.message}`);
}
