// Each status has a shape and a word as well as a colour.
import type { BodyView, RunStatus, StepStatus, StepView } from "../model.js";

export type Status = RunStatus | StepStatus;

const SHAPES: Record<Status, string> = {
  success: "M3 8.5l3.5 3.5L13 4.5",
  failed: "M4 4l8 8M12 4l-8 8",
  running: "M8 2.5A5.5 5.5 0 1 1 2.5 8",
  paused: "M5.5 3.5v9M10.5 3.5v9",
  escalated: "M8 3v6M8 12.9v.1",
  aborted: "M4 4h8v8H4z",
  skipped: "M4 8h8",
  pending: "M8 4.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 1 0 0-7",
};

/** `silent` is for where the word stands beside it. */
export function Icon({ status, silent }: { status: Status; silent?: boolean }) {
  return (
    <svg class={`icon is-${status}`} viewBox="0 0 16 16" role="img" aria-label={status} aria-hidden={silent}>
      <path d={SHAPES[status]} />
    </svg>
  );
}

export function Badge({ status, word = status }: { status: Status; word?: string }) {
  return (
    <span class={`badge is-${status}`}>
      <Icon status={status} silent />
      {word}
    </span>
  );
}

/** A round with no verdict stands as its loop does, if it is the loop's latest. */
export function roundStatus({ verdict, key }: BodyView, loop: StepView): StepStatus {
  if (verdict) return verdict.passed ? "success" : "failed";
  return loop.attempts.at(-1)?.bodies?.at(-1)?.key === key ? loop.status : "failed";
}
