// Takes a run, does its steps until it ends or waits, and lets it go.
import { hostname } from "node:os";
import { nextCommand, UserError } from "../../base/errors.js";
import { MergeConflict } from "../../clients/git/merges.js";
import { owesMemory } from "../../engine/decide.js";
import type { Executor } from "../../engine/events.js";
import type { ReadyAttempt } from "../../engine/transitions.js";
import type { Visit } from "../../workflow/language/tree.js";
import { withCheckout } from "../journal/checkout-lock.js";
import { endLeftovers } from "../journal/groups.js";
import { JournalError } from "../journal/journal.js";
import { isBorrowed, readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { Held, transactSettled, withRunLock } from "../journal/run-lock.js";
import { publish, Superseded } from "../journal/sharing.js";
import { isSwitchedOff, requireSandbox } from "../sandbox/availability.js";
import { restWorkspace } from "../workspace/finish.js";
import { rescueWork } from "../workspace/rescue.js";
import { Workspace } from "../workspace/workspace.js";
import { doSteps } from "./loop.js";
import { type ExecutorOptions, ownedBy } from "./options.js";

/** Afterwards `run.state` says how it went. With no step to do, it makes no claim and leaves the checkout alone. */
export async function drive(run: Run, options: ExecutorOptions): Promise<void> {
  const proceed = () =>
    withRunLock(run, "driving", async () => {
      if (!options.runner) await rescueWork(run, options.onNotice);
      await transactSettled(run, () => claim(run, options));
      if (run.state.executors.has(run.writer)) await workAndLeave(run, options);
      if (owesMemory(run)) await (await import("../memory/store.js")).remember(run);
      await restWorkspace(run);
    });
  const local = options.runner || options.hasCheckout ? undefined : readLocalWorkspace(run.journal.folder);
  if (!local || !isBorrowed(local, run.state.start)) return proceed();
  const hint = "Add --wait to queue behind it.";
  return withCheckout(run.environment, run.id, proceed, { folder: local.checkout, onQueued: options.onQueued, hint });
}

async function claim(run: Run, options: ExecutorOptions): Promise<void> {
  const executor: Executor = { id: run.writer, host: hostname(), actions: options.runner?.actions };
  for (const other of [...run.state.executors.values()]) {
    if (worksBeside(executor, other)) continue;
    if (!run.state.end && !options.takeOver && !(await options.hasEnded?.(other))) {
      const hint = nextCommand("If that has stopped for good", "resume", run.id, "--take-over");
      throw new Held(`run ${run.id} is claimed by ${describeExecutor(other)}`, hint, false);
    }
    run.record({ type: "left", executor: other.id, lost: true });
  }
  await options.onClaim?.();
  run.scheduler.releaseQuotas();
  run.settle();
  const ready = run.scheduler.startable().filter(ownedBy(options));
  if (ready.length === 0) return;
  checkSandbox(run, options, ready);
  run.journal.writing(() => run.journal.folder.append("executors", run.writer));
  run.record({ type: "joined", executor });
}

/** Here, for all that is left to do. On a runner, for what is ready, since later steps may be another job's. */
function checkSandbox({ environment, state, pinned }: Run, options: ExecutorOptions, ready: ReadyAttempt[]): void {
  const { runner, onNotice } = options;
  const next = new Set(ready.map(({ instance }) => instance.path));
  const isDone = ({ step, parents }: Visit) => state.root.instances.get((parents[0] ?? step).id)?.end !== undefined;
  const willAct = (visit: Visit) => (runner ? next.has(visit.path) : !isDone(visit));
  const { workflow, start } = state;
  if (start.origin.agentBranch && !start.stubs && !isSwitchedOff(environment.env))
    onNotice?.(`An agent wrote the branch ${start.origin.agentBranch}, so commands on it go in the sandbox.`);
  requireSandbox(environment, { ...start, workflow, team: pinned.pin.team, onRunner: runner !== undefined, willAct });
}

/** The jobs of one attempt at an Actions run each have steps of their own. */
function worksBeside({ actions: ours }: Executor, { actions: theirs }: Executor): boolean {
  if (!ours || !theirs || ours.run !== theirs.run) return false;
  return ours.attempt === theirs.attempt && (ours.job !== theirs.job || ours.index !== theirs.index);
}

function describeExecutor({ host, actions }: Executor): string {
  return actions ? `job ${actions.job} of Actions run ${actions.run} (attempt ${actions.attempt})` : `the host ${host}`;
}

async function workAndLeave(run: Run, options: ExecutorOptions): Promise<void> {
  let workspace: Workspace | undefined;
  let trouble: unknown;
  try {
    workspace = await Workspace.enter(run, options);
    options.onStart?.();
    await doSteps(run, options, workspace);
  } catch (error) {
    trouble = error;
  }
  await endLeftovers(run.journal.folder);
  if (trouble instanceof JournalError || trouble instanceof Superseded) throw trouble;
  if (trouble instanceof MergeConflict) run.record({ type: "ended", status: "failed", reason: trouble.message });
  try {
    await handOver(run, options, workspace);
  } catch (error) {
    if (error instanceof JournalError) throw error;
    trouble ??= error;
  }
  const rest = () => run.settle({ interrupted: trouble !== undefined || options.signal?.aborted });
  run.record({ type: "left", executor: run.writer });
  rest();
  await publish(run, rest);
  if (trouble && !(trouble instanceof MergeConflict)) throw trouble;
}

async function handOver(run: Run, options: ExecutorOptions, workspace: Workspace | undefined): Promise<void> {
  const withheld = (await workspace?.snapshot({ leaving: true }))?.withheld;
  if (!withheld) return;
  const reason = `the workspace cannot be handed over: ${withheld}`;
  if (!options.runner) return options.onNotice?.(`The run can only go on in this clone, because ${reason}.`);
  run.record({ type: "ended", status: "failed", reason });
  if (run.state.end?.reason !== reason) throw new UserError(reason);
}
