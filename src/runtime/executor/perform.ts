// Does one attempt at one step.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setAwakeTimeout } from "../../base/clock.js";
import { crashPoint } from "../../base/crash-points.js";
import { messageOf, UserError } from "../../base/errors.js";
import { runProcess } from "../../base/spawn.js";
import { spentBudgets } from "../../engine/budget.js";
import { stubsFor } from "../../engine/decide.js";
import type { Failure, Stub } from "../../engine/events.js";
import { effectiveAction } from "../../engine/shape.js";
import type { Attempt, Instance } from "../../engine/state.js";
import type { Outcome, Task, Work } from "../../engine/task.js";
import { cacheKeyOf, frameOf, workOf } from "../../engine/tasks.js";
import { followsWriter } from "../../engine/upstream-writers.js";
import { parseExactJson } from "../../workflow/language/values.js";
import { lacking, toolsetsOf } from "../../workflow/team/team.js";
import { ActivityRecorder } from "../activity/recorder.js";
import { inWorkspace } from "../backends/confine.js";
import { Conversations } from "../journal/conversations.js";
import { findCached } from "../journal/history.js";
import { JournalError } from "../journal/journal.js";
import type { Run } from "../journal/run.js";
import { stepRecords } from "../journal/summary.js";
import { type Attempting, grantsFor, startsPrograms } from "../sandbox/grants.js";
import { sharedVariables } from "../sandbox/variables.js";
import { runCommand } from "../steps/command.js";
import { failure, type StepContext } from "../steps/context.js";
import { mergeReviews } from "../steps/merge-reviews.js";
import { sharedFolders } from "../workspace/carried.js";
import { worktreeVariables } from "../workspace/variables.js";
import { refreshDiff } from "./diff.js";
import { githubValuesFor } from "./github-values.js";
import type { ExecutorOptions } from "./options.js";
import { checked, type Draft } from "./results.js";

export const INTERRUPTED: Failure = { message: "interrupted", retryable: true, cause: "interrupted" };
const OVER_BUDGET: Failure = { message: "stopped because the budget is spent", retryable: true, cause: "interrupted" };

/** Abort `stop` with a Failure to end the attempt early. Only a journal that cannot be written makes this throw. */
export async function perform(
  run: Run,
  options: ExecutorOptions,
  instance: Instance,
  attempt: Attempt,
  stop: AbortController,
  cwd: string,
): Promise<Draft> {
  try {
    const github = await githubValuesFor(run, options.github, instance);
    // In a copy of the workspace, `{{repo}}` is the copy.
    const engine = { state: run.state, world: { ...run.world, workspace: cwd, github } };
    if (attempt.via.kind === "degrade") return await fromCache(run, cacheKeyOf(engine, instance));
    const frame = frameOf(engine, instance, attempt.number);
    const { type } = effectiveAction(instance.step, attempt.via);
    const stubs = stubsFor(run.state, instance);
    const stub = stubs?.[Math.min(attempt.stubIndex, stubs.length - 1)];
    const cacheKey = instance.step.degrade?.kind === "cache" ? cacheKeyOf(engine, instance) : undefined;
    const isModel = type === "llm" || type === "agent";
    if (isModel && !stub && followsWriter(instance)) await refreshDiff(run);
    const work = stub ? undefined : workOf(engine, instance, attempt.via);
    // All that came before is on the disk before a step acts. A command's shell starts meanwhile, and waits for it.
    if (work?.kind !== "command") run.journal.flush();
    const { outcome, kept } = await within(
      run,
      options,
      { ...frame, cwd, work, isStub: !work },
      stop,
      async (context) => (work ? act(run, options, { ...frame, work }, context) : rehearse(stub, isModel, context)),
    );
    const expectation = { frame, type, token: instance.step.passIfOutputContains, cwd, stubbed: !work };
    const gaps = work?.kind === "model" ? lacking(run.pinned.pin.team, work) : [];
    const without = gaps.map(({ kind, name }) => `the ${kind} ${name}`).join(" and ");
    return {
      ...(await checked(outcome, expectation)),
      ...kept,
      cacheKey,
      degraded: without ? `ran without ${without}` : undefined,
    };
  } catch (error) {
    if (error instanceof JournalError) throw error;
    return failureFrom(error);
  }
}

export function failureFrom(error: unknown): Outcome {
  const hint = error instanceof UserError && error.hint ? `. ${error.hint}` : "";
  return failure(messageOf(error) + hint, false);
}

async function act(run: Run, options: ExecutorOptions, task: Task<Work>, context: StepContext): Promise<Outcome> {
  const { work } = task;
  switch (work.kind) {
    case "command":
      return runCommand(work, task.step, context);
    case "merge_reviews":
      return mergeReviews(work);
    case "model": {
      if (run.state.start.stubs) return failure(`a rehearsal calls no model, and ${task.step} has no stub`, false);
      const { modelPerformer } = await import("../steps/model.js");
      const { team } = run.pinned.pin;
      if (options.github && toolsetsOf(team, work).includes("github")) {
        context.toolServers = [(await import("../github-reads/toolset.js")).githubTools(options.github)];
      }
      const { repo, settings } = run.environment;
      return modelPerformer(team, settings, new Conversations(repo, run.id))({ ...task, work }, context);
    }
    case "github": {
      if (!options.github) return failure(`${task.step} would write to GitHub, and has no stub`, false);
      const { performOnGitHub } = await import("../steps/github.js");
      return performOnGitHub({ ...task, work }, context, options.github, run);
    }
  }
}

function rehearse(stub: Stub | undefined, isModel: boolean, context: StepContext): Outcome {
  const { output = "", fail, tokens, files = {} } = stub ?? {};
  for (const [path, text] of Object.entries(files)) {
    const target = inWorkspace(context.cwd, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
  }
  if (isModel || tokens !== undefined) context.spend({ tokens: tokens ?? null, apiCalls: isModel ? 1 : 0, cost: null });
  const exitCode = isModel ? undefined : Number(fail !== undefined);
  return { output, exitCode, error: fail === undefined ? undefined : { message: fail, retryable: true } };
}

async function fromCache(run: Run, key: string): Promise<Draft> {
  const own = stepRecords(run.state).cache.findLast(([candidate]) => candidate === key)?.[1];
  const found = own
    ? { run: run.id, output: run.journal.read(own.output ?? ""), data: own.data && run.journal.read(own.data) }
    : run.state.start.stubs
      ? undefined
      : await findCached(run.environment.repo, run.state.workflow.name, key);
  if (!found) return failure("no earlier run has a good output for these inputs", false);
  return {
    output: found.output,
    data: found.data ? parseExactJson(found.data) : undefined,
    notes: [`the output is from run ${found.run}`],
  };
}

type Kept = Pick<Draft, "brief" | "command" | "activity" | "sandboxed"> & { notes: string[] };

/** Calls `work` with a step context, under the frame's timeout. */
export async function within(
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
      ...(sandbox ? sharedVariables(secrets.visible) : secrets.visible),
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
