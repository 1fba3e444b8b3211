// Everything that a run's steps were given and printed, attempt by attempt.

import { oneLine, printable, printableOutput } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import type { TimedActivity } from "../engine/activity.js";
import type { Result, Text } from "../engine/events.js";
import { labelOf } from "../engine/names.js";
import { describeVia } from "../engine/run-log.js";
import type { Body, Instance } from "../engine/state.js";
import type { Usage } from "../engine/task.js";
import { hasLiveFile } from "../runtime/activity/live-file.js";
import { isUnrecorded, liveActivity, storedActivity } from "../runtime/activity/read.js";
import type { Run } from "../runtime/journal/run.js";
import { isoTime } from "../runtime/journal/summary.js";
import { transcriptOf } from "./activity-text.js";

/** An attempt, before any of its texts is read. */
export interface LoggedAttempt {
  step: string;
  key: string;
  /** `key`, with each item named by its value. */
  label: string;
  path: string;
  attempt: number;
  round?: number;
  via?: string;
  started?: string;
  usage?: Usage;
  result?: Result;
}

export interface LogEntry extends Omit<LoggedAttempt, "result"> {
  status: "running" | "success" | "failed" | "interrupted";
  error?: string;
  exit_code?: number;
  command?: string;
  brief?: string;
  /** `activity` as text. */
  transcript?: string;
  activity?: TimedActivity[];
  output?: string;
  stderr?: string;
  notes?: string[];
}

/** In the order in which they began. `wanted` picks steps; a container's name picks all inside it. */
export function loggedAttempts(run: Run, wanted: (instance: Instance) => boolean, withPrepare: boolean) {
  const inBody = (body: Body, picked: boolean, round?: number): LoggedAttempt[] =>
    [...body.instances.values()].flatMap((instance) =>
      instance.attempts.flatMap(({ number, via, result, bodies, dropped = [], executor, startedAt, usage }) => {
        const shown = picked || wanted(instance);
        const { key, path, step } = instance;
        const inside = [...dropped, ...bodies].flatMap((inner) => inBody(inner, shown, inner.iteration ?? round));
        if (!shown || (!executor && result?.output === undefined)) return inside;
        const about = {
          step: step.id,
          key,
          label: labelOf(instance),
          path,
          attempt: number,
          round,
          via: describeVia(instance, via),
        };
        const spent = usage.apiCalls > 0 ? usage : undefined;
        return [...inside, { ...about, started: isoTime(startedAt), usage: spent, result }];
      }),
    );
  const startOf = ({ started }: LoggedAttempt) => (started ? Date.parse(started) : 0);
  const all = [...(withPrepare ? preparations(run) : []), ...inBody(run.state.root, false)];
  return all.sort((a, b) => startOf(a) - startOf(b));
}

/** The journal says nothing of a `prepare` until it ends, so one under way is known by its live file. */
function preparations({ state, journal }: Run): LoggedAttempt[] {
  const name = { step: "prepare", key: "prepare", label: "prepare", path: "prepare" };
  const next = { ...name, attempt: state.prepared.length + 1 };
  const ended = state.prepared.map((result, index) => ({ ...name, attempt: index + 1, result }));
  return !state.instances.has(name.key) && hasLiveFile(journal.folder, next) ? [...ended, next] : ended;
}

export function statusOfResult(result: Result | undefined): LogEntry["status"] {
  if (!result) return "running";
  return !result.error ? "success" : result.error.cause === "interrupted" ? "interrupted" : "failed";
}

export function logEntry({ world, journal }: Run, { result, ...about }: LoggedAttempt): LogEntry {
  const read = (text: Text | undefined) => (text === undefined ? undefined : world.read(text));
  const isLive = !result || isUnrecorded(result);
  const events = isLive ? liveActivity(journal.folder, about) : storedActivity(result, world.read);
  const printed = (stream: string) =>
    events.flatMap((event) => (event.kind === "output" && event.stream === stream ? event.text : [])).join("\n");
  const command = events.find((event) => event.kind === "command")?.text;
  const isPrinting = isLive && command !== undefined;
  const activity = events.filter(({ kind }) => kind !== "command");
  return {
    ...about,
    status: statusOfResult(result),
    error: result?.error?.message,
    exit_code: result?.exitCode,
    command: read(result?.command) ?? command,
    brief: read(result?.brief),
    transcript: read(result?.transcript) ?? (transcriptOf(activity) || undefined),
    activity: activity.length > 0 ? activity : undefined,
    output: isPrinting ? printed("stdout") : read(result?.said ?? result?.output),
    stderr: isPrinting ? printed("stderr") || undefined : read(result?.stderr),
    notes: result?.notes,
  };
}

export function logHeading({ label, attempt, round, via }: LoggedAttempt, status: string): string {
  const about = [round && `round ${round}`, attempt > 1 && `attempt ${attempt}`, via, status].filter(Boolean);
  return style.bold(oneLine(`== ${label} (${about.join(", ")})`));
}

export function logText(entry: LogEntry): string {
  const { status, error, brief, transcript, activity, output = "", stderr, notes } = entry;
  const part = (title: string, text: string | undefined) =>
    text && `${style.dim(`-- ${title}`)}\n${printableOutput(text).replace(/\n$/, "")}`;
  // Until a command has a result, its activity has both of its streams, in the order in which they came.
  const isPrinting = entry.command !== undefined && activity?.some(({ kind }) => kind === "output");
  const parts = isPrinting
    ? [printable(transcript ?? "")]
    : [
        part("brief", brief),
        part("transcript", transcript),
        brief === undefined ? printableOutput(output) : part("answer", output),
        part("stderr", stderr),
      ];
  return [logHeading(entry, status), ...parts, part("notes", notes?.join("\n")), part("error", error)]
    .filter(Boolean)
    .join("\n");
}
