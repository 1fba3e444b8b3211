// What the action tells this feature of the job that it runs in.
import type { context } from "@actions/github";
import { explanationOf } from "../../base/errors.js";
import type { Git } from "../../clients/git/git.js";
import type { GitHub } from "../../clients/github/client.js";
import { GitHubError } from "../../clients/github/errors.js";

export const JOB_INPUTS = [
  "workflow",
  "job",
  "run",
  "inputs",
  "layout",
  "shard",
  "needs",
  "defer",
  "commit",
  "path",
] as const;

export interface JobContext {
  /** As in action.yml; an empty one is absent. */
  inputs: Partial<Record<(typeof JOB_INPUTS)[number], string>>;
  /** For Baton's own bookkeeping. */
  github: GitHub;
  /** For what steps do. It is `github`, unless the job gives two tokens. */
  author: GitHub;
  /** The checkout. */
  root: string;
  /** Git in the checkout, signed in with the token. */
  git: Git;
  eventName: string;
  payload: typeof context.payload;
  actor: string;
  /** Who started this attempt. On a re-run it may differ from `actor`. */
  triggeringActor: string;
  ref: string;
  sha: string;
  /** The Actions run. `file` is the name of its file in .github/workflows. */
  actions: { run: number; attempt: number; job: string; file: string };
  log: JobLog;
}

/** All that a job says: its log, annotations, outputs and summary. Any text is safe to pass. */
export interface JobLog {
  info(text: string): void;
  annotate(level: "error" | "warning" | "notice", text: string): void;
  /** Fails the job, with this as its reason. The caller goes on. */
  fail(text: string): void;
  setOutput(name: string, value: string): void;
  /** `markdown` must be within GitHub's limit for a summary already. */
  writeSummary(markdown: string): Promise<void>;
}

/** For what is worth trying but must not lose a run, such as a comment. */
export async function orWarn<T>({ log }: JobContext, what: string, attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    log.annotate("warning", `Could not ${what}: ${explanationOf(error)}`);
    return undefined;
  }
}

export function isForbidden(error: unknown): boolean {
  return error instanceof GitHubError && error.status === 403;
}

/** Like `orWarn`, for what `conclude` does too, and can do where this job's token may not. Says if it was left to it. */
export async function orDefer(context: JobContext, what: string, attempt: Promise<unknown>): Promise<boolean> {
  const deferring = attempt.then(
    () => false,
    (error: unknown) => {
      if (!context.inputs.defer || !isForbidden(error)) throw error;
      context.log.info(`This job may not ${what}, and leaves that to the conclude job.`);
      context.log.setOutput("deferred", "true");
      return true;
    },
  );
  return (await orWarn(context, what, deferring)) ?? false;
}
