// What an attempt is given while it acts: its variables, sandbox, timeout, and the recording of its activity and usage.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setAwakeTimeout } from "../../base/clock.js";
import { crashPoint } from "../../base/crash-points.js";
import { runProcess } from "../../base/spawn.js";
import { spentBudgets } from "../../engine/budget.js";
import type { Failure } from "../../engine/events.js";
import type { Outcome } from "../../engine/task.js";
import { ActivityRecorder } from "../activity/recorder.js";
import { JournalError } from "../journal/journal.js";
import type { Run } from "../journal/run.js";
import { type Attempting, grantsFor, startsPrograms } from "../sandbox/grants.js";
import { sharedVariables } from "../sandbox/variables.js";
import { failureFrom, type StepContext } from "../steps/context.js";
import { sharedFolders } from "../workspace/carried.js";
import { remoteVariables } from "../workspace/remotes.js";
import { worktreeVariables } from "../workspace/variables.js";
import type { ExecutorOptions } from "./options.js";
import type { Draft } from "./results.js";

const OVER_BUDGET: Failure = { message: "stopped because the budget is spent", retryable: true, cause: "interrupted" };

type Kept = Pick<Draft, "brief" | "command" | "activity" | "sandboxed"> & { notes: string[] };

/** Calls `work` with a step context, under the frame's timeout. */
export async function withStepContext(
  run: Run,
  options: ExecutorOptions,
  frame: Attempting,
  stop: AbortController,
  work: (context: StepContext) => Promise<Outcome>,
): Promise<{ outcome: Outcome; kept: Kept }> {
  const { journal, secrets } = run;
  const { key, timeout } = frame;
  journal.writing(() => secrets.remember(frame.secrets));
  const unset = frame.secrets.filter((name) => !secrets.env[name]).map((name) => `the secret ${name} is not set`);
  const kept: Kept = { notes: unset };
  const timedOut: Failure = {
    message: `timed out after ${Number(timeout.toFixed(1))}s`,
    retryable: true,
    cause: "timeout",
  };
  if (timeout <= 0) return { outcome: { output: "", error: timedOut }, kept };
  let scratch: string | undefined;
  const makeScratch = () => (scratch ??= mkdtempSync(join(tmpdir(), "baton-")));
  const note = (text: string) => void kept.notes.push(text);
  const activity = new ActivityRecorder(run, { key, attempt: frame.attempt }, options);
  const { emit } = activity;
  const grants = grantsFor(run, frame, options.runner !== undefined, note);
  const inherited = grants ? sharedVariables(secrets.visible) : secrets.visible;
  const remotes = await remoteVariables(inherited, run.environment.repo, frame.cwd);
  const sandbox =
    grants &&
    new (await import("../sandbox/sandbox.js")).Sandbox(grants, {
      scratch: makeScratch,
      note,
      emit,
      signal: stop.signal,
    });
  if (startsPrograms(frame)) kept.sandboxed = sandbox !== undefined;
  const cancelTimeout = setAwakeTimeout(() => stop.abort(timedOut), timeout * 1000);
  const context: StepContext = {
    run: run.id,
    cwd: frame.cwd,
    checkout: run.environment.repo.root,
    sharedFolders: sharedFolders(run),
    env: {
      ...inherited,
      ...remotes,
      ...worktreeVariables(secrets.visible, run.environment.repo.root, frame.cwd),
      ...Object.fromEntries(frame.secrets.map((name) => [name, secrets.env[name]])),
      ...options.env?.(frame),
      ...frame.env,
      PWD: frame.cwd,
      BATON_CHECKOUT: run.environment.repo.root,
      BATON_RUN: run.id,
      BATON_STEP: frame.step,
      BATON_ITERATION: String(frame.iteration ?? 1),
    },
    credentials: secrets.env,
    signal: stop.signal,
    sandboxed: sandbox !== undefined,
    inside: sandbox,
    scratch: makeScratch,
    async spawn(spec) {
      let onExit: (() => void) | undefined;
      const start = sandbox ? sandbox.spawn.bind(sandbox) : runProcess;
      const onChunk = spec.isShown ? activity.print : undefined;
      const result = await start({ ...spec, onChunk, signal: spec.signal ?? stop.signal }, (group) => {
        journal.flush();
        onExit = journal.writing(() => run.groups.note(group));
        crashPoint("before-step-starts");
        setImmediate(crashPoint, "while-step-runs");
      });
      crashPoint("after-step-acts");
      onExit?.();
      if (spec.isShown) activity.endOutput();
      return result;
    },
    redact: (text) => secrets.redact(text),
    emit,
    spend(usage) {
      run.record({ type: "spent", key, usage });
      emit({ kind: "usage", tokens: usage.tokens, cost: usage.cost });
      if (spentBudgets(run.state, Date.now()).length > 0) stop.abort(OVER_BUDGET);
    },
    costLeft() {
      const { budget, usage } = run.state;
      return budget.cost === undefined ? undefined : Math.max(0, budget.cost - (usage.cost ?? 0));
    },
    attach: (name, text) => {
      kept[name] = text;
    },
    note,
  };
  try {
    const done = await work(context).catch((error: unknown) => {
      if (error instanceof JournalError) throw error;
      return failureFrom(error);
    });
    cancelTimeout();
    const reason: Failure | undefined = stop.signal.reason;
    // An answer that came with the last of the budget is paid for, and kept.
    const stands = !reason || (reason === OVER_BUDGET && (!done.error || run.state.start.stubs));
    const outcome = stands ? done : { ...done, error: reason };
    return { outcome: sandbox ? await sandbox.finish(outcome) : outcome, kept };
  } finally {
    cancelTimeout();
    await sandbox?.stop();
    Object.assign(kept, activity.close());
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
