// Does one attempt at one step.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stubsFor } from "../../engine/decide.js";
import type { Stub } from "../../engine/events.js";
import { effectiveAction } from "../../engine/shape.js";
import type { Attempt, Instance } from "../../engine/state.js";
import type { Outcome, Task, Work } from "../../engine/task.js";
import { cacheKeyOf, frameOf, workOf } from "../../engine/tasks.js";
import { followsWriter } from "../../engine/upstream-writers.js";
import { parseExactJson } from "../../workflow/language/values.js";
import { lacking, toolsetsOf } from "../../workflow/team/team.js";
import { inWorkspace } from "../backends/confine.js";
import { Conversations } from "../journal/conversations.js";
import { findCached } from "../journal/history.js";
import { JournalError } from "../journal/journal.js";
import type { Run } from "../journal/run.js";
import { stepRecords } from "../journal/summary.js";
import { leavesOnApproval } from "../sandbox/grants.js";
import { runCommand } from "../steps/command.js";
import { failure, failureFrom, type StepContext } from "../steps/context.js";
import { mergeReviews } from "../steps/merge-reviews.js";
import { refreshDiff } from "./diff.js";
import { githubValuesFor } from "./github-values.js";
import type { ExecutorOptions } from "./options.js";
import { checked, type Draft } from "./results.js";
import { withStepContext } from "./step-context.js";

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
    if (work && leavesOnApproval(run, { ...frame, cwd, work }, options.runner !== undefined)) {
      const held = await (await import("../sandbox/unseen.js")).holdForUnseenFiles(run);
      if (held) return held;
    }
    // All that came before is on the disk before a step acts. A command's shell starts meanwhile, and waits for it.
    if (work?.kind !== "command") run.journal.flush();
    const { outcome, kept } = await withStepContext(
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
