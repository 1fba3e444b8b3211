// The one way to start, decide, resume and read a run. Everything arrives as an argument, and nothing is printed.
import { type NextCommand, nextCommand, UserError } from "../base/errors.js";
import { holderOf } from "../base/lock.js";
import type { Environment } from "../base/process-spec.js";
import { openRepository } from "../clients/git/repository.js";
import { owesMemory } from "../engine/decide.js";
import type { Request } from "../engine/requests.js";
import { holdsModel } from "../engine/reviewers.js";
import { isOver, openWaits, statusOf } from "../engine/state.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { Json } from "../workflow/language/model.js";
import type { Project } from "../workflow/project/project.js";
import { chooseBackend } from "../workflow/team/choice.js";
import { gatherTeam } from "../workflow/team/team.js";
import { adopt } from "./adopt.js";
import { preflight } from "./backends/preflight.js";
import { createRun, type NewRun, newRunId, usesWorktree } from "./create.js";
import type { ExecutorOptions } from "./executor/options.js";
import { withCheckout } from "./journal/checkout-lock.js";
import { recordRequest, refuseOwnStep, sendRequest } from "./journal/inbox.js";
import { readLocalWorkspace } from "./journal/local-workspace.js";
import type { Run, RunEnvironment } from "./journal/run.js";
import { Held, localExecutors, update, whenFree, withRunLock } from "./journal/run-lock.js";
import { fitsCheckout, placeInCheckout, restoringFiles } from "./reopen.js";
import { requireSandbox } from "./sandbox/availability.js";
import { NOTES } from "./sandbox/open-notes.js";

export { openRun } from "./journal/catalog.js";
export { listRuns } from "./journal/listing.js";

/** `env` is what steps may draw on, secrets included. */
export async function openEnvironment({ root, settings }: Project, env: Environment): Promise<RunEnvironment> {
  return { repo: await openRepository(root), settings, env: { ...env } };
}

/** Whether a run that this clone was working on says that it is running, with nobody there. */
export function isStranded(run: Run): boolean {
  const { state } = run;
  const { folder } = run.journal;
  if (statusOf(state) !== "running" || state.start.driver === "host" || holderOf(folder.lock)) return false;
  return readLocalWorkspace(folder) !== undefined && localExecutors(run).length === state.executors.size;
}

export interface StartRequest extends Omit<NewRun, "team"> {
  allowMissingSkills?: boolean;
}

/** Throws if the run could not start. It writes nothing, so a person can be shown the result and asked. */
export function checkStart(project: Project, environment: RunEnvironment, request: StartRequest): NewRun {
  const { settings, env } = environment;
  const { allowMissingSkills = false, ...spec } = request;
  const { workflow } = spec.loaded;
  bindInputs(workflow, spec.inputs, settings.inputs);
  const team = gatherTeam(project, workflow);
  // The steps of a shared run act in later jobs, each of which checks its own back ends.
  if (!spec.share && usesBackEnds(spec))
    preflight(workflow, team, settings, env, { allowMissingSkills, stubbed: new Set(), chosen: spec.chosen });
  if (!spec.share) requireSandbox(environment, { ...spec, workflow, team });
  return { ...spec, team };
}

function usesBackEnds({ stubs, driver }: Pick<NewRun, "stubs" | "driver">): boolean {
  return !stubs && driver !== "host";
}

export interface Started {
  run: Run;
  /** False when the id was taken: `run` is then the run that has it. */
  created: boolean;
}

/**
 * Makes the run that `checkStart` gave, and calls `then`. A run that acts in the checkout holds it from before its ref
 * is made until `then` returns, so a refusal leaves no run behind. Within `then`, resume it with `hasCheckout`.
 */
export async function startRun<T>(
  environment: RunEnvironment,
  spec: NewRun,
  then: (started: Started) => T | Promise<T>,
  { onQueued }: Pick<ExecutorOptions, "onQueued"> = {},
): Promise<T> {
  const id = spec.id ?? newRunId();
  const proceed = async () => then(await createRun(environment, { ...spec, id }));
  if (spec.share || usesWorktree(spec)) return proceed();
  const hint = "Add --wait to queue behind it, or --worktree to run beside it.";
  return withCheckout(environment, id, proceed, { onQueued, hint });
}

/** Checks, starts and drives a run until it ends or waits. */
export async function runWorkflow(
  project: Project,
  environment: RunEnvironment,
  request: StartRequest,
  executor: ExecutorOptions = {},
): Promise<Run> {
  const proceed = async ({ run, created }: Started) => {
    if (created) await resumeRun(run, { ...executor, hasCheckout: true });
    return run;
  };
  return startRun(environment, checkStart(project, environment, request), proceed, executor);
}

/** Does the run's steps until it ends or waits, and decides nothing. A host agent's steps are handed out instead. */
export async function resumeRun(run: Run, executor: ExecutorOptions = {}): Promise<void> {
  // A runner has no host agent, whatever the journal says.
  const byHost = run.state.start.driver === "host" && !executor.runner;
  // Loaded on demand, so that reading a run does not pay for the executor.
  if (byHost) await (await import("./executor/hosted.js")).advance(run, executor);
  else await (await import("./executor/drive.js")).drive(run, executor);
}

export interface Decision extends Request {
  /** Replaces an executor elsewhere that may still be at work. */
  takeOver?: boolean;
  /** Approves although the files are not as the steps left them. */
  acceptChanges?: boolean;
  /** Puts the run on its edited workflow first. `inputs` are for those that the edit adds. */
  adopt?: { project: Project; loaded: NewRun["loaded"]; inputs?: Record<string, Json> };
}

export interface DecideOptions {
  /** Goes on with the run in this process. Without it the decision is only recorded. */
  executor?: ExecutorOptions;
  /** Wraps the recording, to add a door's own checks and marks to its transaction. It may be called again. */
  around?(record: () => void): void;
  /** Gets the paths of the steps that an adoption changed. */
  onAdopted?(changed: string[]): void;
  /** Hears of files that were not restored. The executor's own, unless given. */
  onNotice?(text: string): void;
}

/** `handed-over`: another executor has the run, and goes on with the decision. */
export type DecisionOutcome = "driven" | "recorded" | "handed-over";

export function endsRun({ choice }: Pick<Request, "choice">): boolean {
  return choice === "abort" || choice === "reject";
}

/** Approves, revises, rejects, answers, resumes, redoes or aborts. Throws, and records nothing, if the decision does not fit. */
export async function decideRun(run: Run, decision: Decision, options: DecideOptions = {}): Promise<DecisionOutcome> {
  refuseOwnStep(run);
  const { takeOver, acceptChanges = false, adopt: edit, ...request } = decision;
  const { around = (record) => record() } = options;
  const executor = endsRun(request) ? undefined : options.executor;
  const record = () => {
    if (takeOver)
      for (const id of [...run.state.executors.keys()]) run.record({ type: "left", executor: id, lost: true });
    if (sendsBack(request)) return sendBack(run, decision, options);
    if (edit) {
      const changed = adoptWorkflow(run, edit, request.by);
      options.onAdopted?.(changed);
    }
    // Resuming a run that has just succeeded is how a crash at its very end is mended.
    const mendsCrash = executor && request.choice === "resume" && run.state.end?.status === "success";
    const before = run.state.directions.length;
    if (!mendsCrash) recordRequest(run, request);
    const isHeard = run.state.directions.slice(before).some(({ to }) => holdsModel(to.step));
    if (request.choice === "resume" && request.text && !isHeard)
      onNotice?.("No model step was stopped, so none is given the message.");
  };
  const onNotice = options.onNotice ?? executor?.onNotice;
  const recordAndRestore = () => restoringFiles(run, request, () => around(record), onNotice);
  // A run that changed nothing has no note of its workspace once it has succeeded.
  const lacksWorkspace = run.state.end && (edit || sendsBack(request)) && !readLocalWorkspace(run.journal.folder);
  if (executor && lacksWorkspace && (await fitsCheckout(run))) placeInCheckout(run);
  const checkFiles = async () => {
    if (request.choice === "approve" && readLocalWorkspace(run.journal.folder)?.left)
      await (await import("./workspace/approval.js")).checkApproval(run, acceptChanges);
  };
  const recordOnly = async () => {
    await update(run, async () => {
      if (run.journal.folder.list(NOTES).length > 0)
        await (await import("./sandbox/abandoned.js")).closeAbandoned(run, onNotice);
      await checkFiles();
      await recordAndRestore();
    });
    if (owesMemory(run) && run.state.executors.size === 0) {
      const { remember } = await import("./memory/store.js");
      await withRunLock(run, "writing", () => remember(run));
    }
    if (!isOver(run.state) || !readLocalWorkspace(run.journal.folder)?.worktree) return;
    const { restWorkspace } = await import("./workspace/finish.js");
    await withRunLock(run, "writing", () => restWorkspace(run));
  };
  const onClaim = async () => {
    await checkFiles();
    await recordAndRestore();
    checkBackEnds(run);
    await executor?.onClaim?.();
  };
  for (;;) {
    try {
      await (executor ? resumeRun(run, { ...executor, takeOver, onClaim }) : recordOnly());
      return executor ? "driven" : "recorded";
    } catch (error) {
      if (!(error instanceof Held) || edit || sendsBack(request) || !(await mayHandOver(run, request))) throw error;
      if (!error.here) await recordOnly();
      // The process that has the run would record the request without the door's own checks.
      else if (options.around) throw error;
      // The executor may leave before it reads the request.
      else if (!(await sendRequest(run, request))) continue;
      if (endsRun(request)) await whenFree(run);
      await run.reload();
      return endsRun(request) ? "recorded" : "handed-over";
    }
  }
}

/** Stops an agent that is at work on this machine. The run's executor continues its conversation with the message. */
export async function steerRun(run: Run, request: Pick<Request, "by" | "text" | "step">): Promise<void> {
  refuseOwnStep(run);
  const isTaken = holderOf(run.journal.folder.lock) && (await sendRequest(run, { ...request, choice: "steer" }));
  await run.reload();
  if (isTaken) return;
  const { state, id } = run;
  const message = '-m "TEXT"';
  const refusal = (hint: NextCommand) => new UserError(`run ${id} is not at work on this machine`, hint);
  if (isOver(state)) throw refusal(nextCommand("Run a step again with the message", "redo", id, "STEP", message));
  if (openWaits(state).some(({ wait }) => wait.choices.includes("revise")))
    throw refusal(nextCommand("Send its work back", "revise", id, message));
  throw refusal(nextCommand("Go on with the message", "resume", id, message));
}

function sendsBack({ choice }: Pick<Request, "choice">): boolean {
  return choice === "revise" || choice === "redo";
}

function sendBack(run: Run, { adopt: edit, ...request }: Decision, { onAdopted }: DecideOptions): void {
  const { settings, env } = run.environment;
  const { backend } = request;
  requireIdle(run);
  if (backend !== undefined && usesBackEnds(run.state.start))
    chooseBackend({ backend }, run.pinned.pin.team, settings, env);
  recordRequest(run, request);
  if (!edit) return;
  const changed = adoptWorkflow(run, edit, request.by);
  onAdopted?.(changed);
}

export type ForkRequest = Pick<Decision, "by" | "text" | "model" | "backend" | "budget" | "adopt"> & { step: string };

/** A `redo` as a new run, which has every earlier result and no approval. It starts no step: call `resumeRun`. */
export async function forkRun(
  original: Run,
  request: ForkRequest,
  options: Pick<DecideOptions, "onAdopted" | "onNotice"> = {},
): Promise<Run> {
  refuseOwnStep(original);
  const decision: Decision = { ...request, choice: "redo" };
  const { createFork } = await import("./fork.js");
  return createFork(original, request, async (fork) => {
    await restoringFiles(fork, decision, () => sendBack(fork, decision, options), options.onNotice);
    checkBackEnds(fork);
  });
}

/** One fork for each request, or none if any is refused. */
export async function forkRuns(
  original: Run,
  requests: ForkRequest[],
  options: Parameters<typeof forkRun>[2],
): Promise<Run[]> {
  const forks: Run[] = [];
  try {
    for (const request of requests) forks.push(await forkRun(original, request, options));
    return forks;
  } catch (error) {
    for (const fork of forks) await (await import("./fork.js")).discardFork(fork);
    throw error;
  }
}

/** Gives the paths of the steps that changed. Call it within a transaction on the run. */
export function adoptWorkflow(run: Run, edit: NonNullable<Decision["adopt"]>, by: Request["by"]): string[] {
  const { project, loaded, inputs } = edit;
  requireIdle(run);
  return adopt(run, loaded, gatherTeam(project, loaded.workflow), by, inputs);
}

/** Steps cannot be reopened under an executor. */
export function requireIdle({ state }: Run): void {
  if (state.executors.size > 0)
    throw new UserError("a job is still at work on the run", "Wait for it to end. If it is gone, add --take-over.");
}

function checkBackEnds({ state, pinned, environment }: Run): void {
  if (!usesBackEnds(state.start)) return;
  const done = [...state.root.instances.values()].filter(({ end }) => end).map(({ step }) => step.id);
  preflight(state.workflow, pinned.pin.team, environment.settings, environment.env, {
    allowMissingSkills: true,
    stubbed: new Set(done),
    chosen: state.start.chosen,
  });
}

/** A decision can be left with the executor that has the run. A bare `resume` would be a second executor. */
async function mayHandOver(run: Run, { choice, budget }: Request): Promise<boolean> {
  if (choice !== "resume" || Object.keys(budget ?? {}).length > 0) return true;
  await run.reload();
  return [...run.state.waiting].some(({ wait }) => wait?.choices.includes(choice) && !wait.decision);
}
