// Everything that a run's steps were given and printed, attempt by attempt.

import { oneLine, printable } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import type { Result, Text } from "../engine/events.js";
import { describeVia } from "../engine/run-log.js";
import type { Body, EngineContext, Instance } from "../engine/state.js";
import type { Usage } from "../engine/task.js";
import { isoTime } from "../runtime/journal/summary.js";

export interface LogEntry {
  step: string;
  key: string;
  path: string;
  attempt: number;
  round?: number;
  via?: string;
  status: "running" | "success" | "failed" | "interrupted";
  started?: string;
  error?: string;
  exit_code?: number;
  brief?: string;
  transcript?: string;
  output?: string;
  stderr?: string;
  notes?: string[];
  usage?: Usage;
}

/** `wanted` picks steps; a container's name picks all inside it. */
export function logEntries(
  engine: EngineContext,
  wanted: (instance: Instance) => boolean,
  withPrepare: boolean,
): LogEntry[] {
  const read = (text: Text | undefined) => (text === undefined ? undefined : engine.world.read(text));
  const ofResult = (result: Result | undefined) =>
    ({
      status: !result
        ? "running"
        : !result.error
          ? "success"
          : result.error.cause === "interrupted"
            ? "interrupted"
            : "failed",
      error: result?.error?.message,
      exit_code: result?.exitCode,
      brief: read(result?.brief),
      transcript: read(result?.transcript),
      output: read(result?.said ?? result?.output),
      stderr: read(result?.stderr),
      notes: result?.notes,
    }) as const;
  const inBody = (body: Body, picked: boolean, round?: number): LogEntry[] =>
    [...body.instances.values()].flatMap((instance) =>
      instance.attempts.flatMap(({ number, via, result, bodies, executor, startedAt, usage }) => {
        const shown = picked || wanted(instance);
        const { key, path, step } = instance;
        const inside = bodies.flatMap((inner) => inBody(inner, shown, inner.iteration ?? round));
        if (!shown || (!executor && result?.output === undefined)) return inside;
        const about = {
          step: step.id,
          key,
          path,
          attempt: number,
          round,
          via: describeVia(instance, via),
          started: isoTime(startedAt),
        };
        return [...inside, { ...about, ...ofResult(result), usage: usage.apiCalls > 0 ? usage : undefined }];
      }),
    );
  const prepared = (withPrepare ? engine.state.prepared : []).map((result, index) => ({
    step: "prepare",
    key: "prepare",
    path: "prepare",
    attempt: index + 1,
    ...ofResult(result),
  }));
  return [...prepared, ...inBody(engine.state.root, false)].sort(
    (a: LogEntry, b: LogEntry) => Date.parse(a.started ?? "0") - Date.parse(b.started ?? "0"),
  );
}

export function logsText(entries: LogEntry[]): string {
  return entries
    .map(({ key, attempt, round, via, status, error, brief, transcript, output, stderr, notes }) => {
      const about = [round && `round ${round}`, attempt > 1 && `attempt ${attempt}`, via, status]
        .filter(Boolean)
        .join(", ");
      const part = (title: string, text: string | undefined) =>
        text && `${style.dim(`-- ${title}`)}\n${printable(text).replace(/\n$/, "")}`;
      return [
        style.bold(oneLine(`== ${key} (${about})`)),
        part("brief", brief),
        part("transcript", transcript),
        brief === undefined ? output && printable(output) : part("answer", output),
        part("stderr", stderr),
        part("notes", notes?.join("\n")),
        part("error", error),
      ]
        .filter(Boolean)
        .join("\n");
    })
    .join("\n\n");
}
