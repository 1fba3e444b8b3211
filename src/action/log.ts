// The runner obeys commands that it finds in the log, so nothing reaches the log but through here.
import * as core from "@actions/core";
import { printable } from "../base/text/plain.js";
import type { JobLog } from "../features/github-runs/job.js";

/** The runner cuts an annotation at 4,096 characters. */
const ANNOTATION_LIMIT = 4000;
const ANNOTATE = { error: core.error, warning: core.warning, notice: core.notice };

/**
 * Breaks both forms of workflow command: `::name::` after any white space at the start of a line, and `##[name]`
 * anywhere. Unlike `::stop-commands::`, this leaves our own annotations working while steps print.
 */
export function inertInLog(text: string): string {
  return printable(text.replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n"))
    .replace(/^([^\p{L}\p{N}:\n]*):(?=[\p{Cf}\p{M}]*:)/gmu, "$1: ")
    .replace(/#[\p{Cf}\p{M}]*#(?=[\p{Cf}\p{M}]*\[)/gu, "## ");
}

export function log(text: string): void {
  core.info(inertInLog(text));
}

export function annotate(level: keyof typeof ANNOTATE, text: string, at?: core.AnnotationProperties): void {
  const message = inertInLog(text);
  const isTooLong = message.length > ANNOTATION_LIMIT;
  if (isTooLong) core.info(message);
  ANNOTATE[level](isTooLong ? `${message.slice(0, ANNOTATION_LIMIT)}…` : message, at);
}

export function fail(text: string): void {
  annotate("error", text, { title: "Baton" });
  process.exitCode = core.ExitCode.Failure;
}

export async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(markdown, true).write();
}

export const jobLog: JobLog = { info: log, annotate, fail, setOutput: core.setOutput, writeSummary };
