// A run whose steps a host agent does. Baton hands them out, checks what comes back, and does the bookkeeping steps.
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError, UserError } from "../../base/errors.js";
import { nextTransition, stubsFor } from "../../engine/decide.js";
import { stepStatus } from "../../engine/outputs.js";
import { effectiveAction } from "../../engine/shape.js";
import { type Instance, lastAttempt, unfinishedIn } from "../../engine/state.js";
import type { CommandWork, ModelWork, Task, Usage } from "../../engine/task.js";
import { cacheKeyOf, frameOf, workOf } from "../../engine/tasks.js";
import type { ReadyAttempt } from "../../engine/transitions.js";
import { githubValuesIn } from "../../workflow/language/github-values.js";
import { stepReferences } from "../../workflow/language/references.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import type { Run } from "../journal/run.js";
import { update, withRunLock } from "../journal/run-lock.js";
import { publish, pull } from "../journal/sharing.js";
import { failureFrom } from "../steps/context.js";
import { Workspace } from "../workspace/workspace.js";
import { drive } from "./drive.js";
import { watchesWorkspace } from "./loop.js";
import type { ExecutorOptions } from "./options.js";
import { needsPreparing, prepare } from "./prepare.js";
import { checked, toResult } from "./results.js";

/** The executor of every step that is handed out. It holds no claim, so a host that vanishes blocks nobody. */
const HOST = "host";
const MODEL_TYPES = ["llm", "agent"];
const HOSTS_TYPES = [...MODEL_TYPES, "terminal", "gate"];

export type HostTask = Task<CommandWork | ModelWork>;

export interface Report {
  output: string;
  /** Why it failed. */
  failure?: string;
  usage: Partial<Pick<Usage, "tokens" | "apiCalls" | "cost">>;
}

function isForHost({ state }: Run, { instance, via }: ReadyAttempt): boolean {
  if (via.kind === "degrade" || stubsFor(state, instance)) return false;
  // Only Baton can fetch from GitHub, so it also runs the command that reads such a value.
  const readsGitHub = githubValuesIn(stepReferences(instance.step)).length > 0;
  return (state.start.modelStepsOnly || readsGitHub ? MODEL_TYPES : HOSTS_TYPES).includes(
    effectiveAction(instance.step, via).type,
  );
}

/** Takes the run as far as it goes without the host, and hands out every step that may start. */
export async function advance(run: Run, options: ExecutorOptions): Promise<void> {
  for (;;) {
    await drive(run, { ...options, owns: (_, act) => !isForHost(run, act) });
    options = { ...options, onClaim: undefined };
    await inWorkspace(run, options, async (workspace) => {
      if (needsPreparing(run, workspace)) await prepare(run, options, workspace);
    });
    if (options.signal?.aborted) return;
    await update(run, () => handOut(run));
    const due = Math.min(...run.scheduler.startable().map(({ notBefore = 0 }) => notBefore));
    if (due === Infinity || handedOut(run).length > 0 || options.signal?.aborted) return;
    await sleep(Math.max(0, due - Date.now()));
  }
}

/** Makes the workspace hold the run's work and lends it, if the host has a step to do. */
function inWorkspace<T>(
  run: Run,
  options: ExecutorOptions,
  use: (workspace: Workspace) => Promise<T>,
): Promise<T | undefined> {
  return withRunLock(run, "writing", async () => {
    await pull(run);
    const hasWork = handedOut(run).length > 0 || readyAttempts(run).some((act) => isForHost(run, act));
    const result = hasWork ? await use(await Workspace.enter(run, options)) : undefined;
    await publish(run);
    return result;
  });
}

/** What may start once the run is settled, found without recording anything. */
function readyAttempts(run: Run): ReadyAttempt[] {
  return unfinishedIn(run.state.root)
    .map((instance) => nextTransition(run, instance))
    .filter((transition): transition is ReadyAttempt => !Array.isArray(transition));
}

function handOut(run: Run): void {
  const owns = (act: ReadyAttempt) => isForHost(run, act);
  for (const { instance, via } of run.scheduler.admit({ jobs: Infinity, owns, running: handedOut(run) })) {
    const { key, attempts } = instance;
    run.record({ type: "attempted", key, attempt: attempts.length + 1, via, executor: HOST });
    try {
      taskOf(run, instance);
    } catch (error) {
      run.record({ type: "returned", key, attempt: attempts.length, result: toResult(run, failureFrom(error)) });
    }
  }
}

export function handedOut({ state }: Run): Instance[] {
  return state.end
    ? []
    : [...state.acting].flatMap(([key, executor]) => (executor === HOST && state.instances.get(key)) || []);
}

export function taskOf(run: Run, instance: Instance): HostTask {
  const { number = 1, via = { kind: "primary" } } = lastAttempt(instance) ?? {};
  const work = workOf(run, instance, via);
  if (work.kind !== "command" && work.kind !== "model") throw new UserError(`${instance.key} is not for a host to do`);
  const frame = frameOf(run, instance, number);
  const given = work.kind === "command" ? [...work.values, ...Object.values(frame.env)] : [];
  const [secret] = run.secrets.findValues(given.join("\0"));
  if (secret) {
    throw new UserError(
      `its command would hold ${secret.what}, and a host is handed no secret`,
      "Let the command read the variable itself.",
    );
  }
  return { ...frame, work };
}

/** Records a step's result after the same checks that Baton makes of its own. */
export async function report(run: Run, name: string, { output, failure, usage }: Report): Promise<void> {
  const tree = await inWorkspace(run, {}, async (workspace) => {
    // The step's files go into the journal before its result does.
    await workspace.snapshot({ leaving: true });
    return handedOut(run).some(watchesWorkspace) ? workspace.fingerprint() : undefined;
  });
  await update(run, async () => {
    handOut(run);
    const instance = reported(run, name);
    const { key, step } = instance;
    const task = taskOf(run, instance);
    const isModel = task.work.kind === "model";
    const { tokens = null, cost = null, apiCalls = isModel ? 1 : 0 } = usage;
    if (apiCalls > 0 || tokens !== null || cost !== null)
      run.record({ type: "spent", key, usage: { tokens, apiCalls, cost } });
    const error = failure === undefined ? undefined : { message: failure, retryable: true };
    const exitCode = isModel ? undefined : Number(failure !== undefined);
    const { type } = effectiveAction(step, lastAttempt(instance)?.via);
    const draft = await checked(
      { output, error, exitCode },
      { frame: task, type, token: step.passIfOutputContains, cwd: run.workspace },
    );
    const cacheKey = step.degrade?.kind === "cache" ? cacheKeyOf(run, instance) : undefined;
    run.record({ type: "returned", key, attempt: task.attempt, result: toResult(run, { ...draft, cacheKey, tree }) });
  });
}

function reported(run: Run, name: string): Instance {
  const isNamed = ({ key, path, step }: Instance) => name === key || name === path || name === step.id;
  const ready = handedOut(run);
  const keys = (instances: Instance[]) => instances.map(({ key }) => key).join(", ");
  const exact = ready.find(({ key }) => key === name);
  const [only, second] = exact ? [exact] : ready.filter(isNamed);
  if (second) throw new UsageError(`several steps are named ${name}`, `Give one of: ${keys(ready.filter(isNamed))}`);
  if (only) return only;
  const all = [...run.state.instances.values()];
  const known = all.findLast(isNamed);
  const hint = ready.length > 0 ? `Ready now: ${keys(ready)}` : `See what it waits for: baton next ${run.id}`;
  if (!known)
    throw new UserError(
      `run ${run.id} has no step "${name}" that is ready`,
      didYouMean(
        name,
        all.map(({ step }) => step.id),
        hint,
      ),
    );
  const { type } = known.step.action;
  if (type === "approve")
    throw new UserError(
      `${name} is an approval, which only a person gives`,
      `Ask them to run: baton approve ${run.id}`,
    );
  if (type === "user_input")
    throw new UserError(`${name} is a question for a person`, `Pass on their words: baton answer ${run.id} "<text>"`);
  throw new UserError(
    `${name} is not ready: ${run.state.end ? `the run has ended (${run.state.end.status})` : `it is ${stepStatus(known)}`}`,
    hint,
  );
}
