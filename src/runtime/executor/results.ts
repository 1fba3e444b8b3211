// From what a step did to what is recorded: its checks are made, its secrets masked and its long texts filed.

import { existsSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf } from "../../base/errors.js";
import { makeFolder } from "../../base/folders.js";
import { writeJson } from "../../base/json.js";
import type { TimedActivity } from "../../engine/activity.js";
import type { Failure, Result } from "../../engine/events.js";
import type { EffectiveAction } from "../../engine/shape.js";
import type { Outcome } from "../../engine/task.js";
import type { Frame } from "../../engine/tasks.js";
import { tokenFault } from "../../engine/verdict.js";
import { parseExactJson } from "../../workflow/language/values.js";
import { readText } from "../../workflow/project/files.js";
import { toLines } from "../activity/recorder.js";
import type { Run } from "../journal/run.js";
import { readStructured } from "../steps/structured.js";

/** A Result before its texts are stored. */
export type Draft = Omit<Outcome, "error"> &
  Pick<Result, "error" | "notes" | "sandboxed" | "degraded" | "artifacts" | "files" | "tree" | "cacheKey"> & {
    said?: string;
    brief?: string;
    command?: string;
    activity?: TimedActivity[];
  };

export interface Expectation {
  frame: Frame;
  type: EffectiveAction["type"];
  token?: string;
  cwd: string;
  /** A stub makes no files. */
  stubbed?: boolean;
}

export async function checked(outcome: Outcome, expectation: Expectation): Promise<Draft> {
  if (outcome.error) return outcome;
  const { frame, type, token, cwd, stubbed } = expectation;
  const failed = (message: string, cause?: Failure["cause"]): Draft => ({
    ...draft,
    error: { message, retryable: true, cause },
  });
  const file = frame.output.type === "file" ? frame.output.path : undefined;
  const draft: Draft = { ...outcome };
  if (file !== undefined && type === "llm" && !(outcome.output === file && existsSync(resolve(cwd, file)))) {
    try {
      makeFolder(dirname(resolve(cwd, file)));
      writeFileSync(resolve(cwd, file), outcome.output);
    } catch (error) {
      return { ...draft, error: { message: `cannot write ${file}: ${messageOf(error)}`, retryable: false } };
    }
  }
  const missing = stubbed
    ? []
    : [...(file ? [file] : []), ...frame.artifacts].filter((path) => !existsSync(resolve(cwd, path)));
  if (missing.length > 0) return failed(`did not make ${missing.join(", ")}`);
  if (!stubbed && frame.artifacts.length > 0) draft.artifacts = frame.artifacts;

  const isCommand = type === "terminal" || type === "gate";
  if (outcome.data === undefined && (frame.output.type === "json" || frame.output.schema)) {
    const text = file && !stubbed ? readText(resolve(cwd, file)) : outcome.output;
    if (outcome.cut) return failed("its output passed 16 MiB and was cut, so it cannot be read as JSON");
    if (isCommand && !frame.output.schema) {
      if (parseExactJson(text) === undefined) return failed("its output is not JSON");
    } else {
      const read = await readStructured(text, frame.output.schema);
      if ("fault" in read) return failed(read.fault);
      Object.assign(draft, read);
    }
  }
  if (file !== undefined) Object.assign(draft, { said: outcome.output, output: file, cut: false });
  const fault = token === undefined ? undefined : tokenFault(outcome.output, token, isCommand);
  return fault ? failed(fault, "token") : draft;
}

export function toResult({ secrets, journal }: Run, draft: Draft): Result {
  secrets.refresh();
  const keep = (text: string | undefined) => (text === undefined ? undefined : journal.store(secrets.conceal(text)));
  const notes = [...new Set(draft.notes)].map((note) => secrets.redact(note));
  return {
    ...draft,
    output: keep(draft.output),
    said: keep(draft.said),
    data: draft.data === undefined ? undefined : journal.store(writeJson(secrets.conceal(draft.data))),
    artifacts: secrets.redactJson(draft.artifacts),
    cut: draft.cut || undefined,
    stderr: keep(draft.stderr || undefined),
    error: draft.error && { ...draft.error, message: secrets.redact(draft.error.message) },
    feedback: keep(draft.feedback),
    brief: keep(draft.brief),
    command: keep(draft.command),
    // Masked again, for the secrets that have come to light since.
    activity: draft.activity && journal.store(toLines(secrets.redactJson(draft.activity))),
    notes: notes.length > 0 ? notes : undefined,
  };
}
