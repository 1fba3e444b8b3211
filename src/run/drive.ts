// Takes a run, does its steps until it ends or waits, and lets it go.
import { hostname } from "node:os";
import type { Executor } from "../engine/events.js";
import { UserError } from "../errors.js";
import { MergeConflict } from "../git/bundles.js";
import { endLeftovers } from "./groups.js";
import { Held, holding, lockCheckout, settling } from "./hold.js";
import { type Host, ownedBy } from "./host.js";
import { JournalError } from "./journal.js";
import { work } from "./loop.js";
import { rescueWork } from "./rescue.js";
import type { Run } from "./run.js";
import { publish, Superseded } from "./sharing.js";
import { Workspace } from "./workspace.js";

/** Afterwards `run.state` says how it went. With no step to do, it makes no claim and leaves the checkout alone. */
export async function drive(run: Run, host: Host): Promise<void> {
  const inCheckout =
    !run.state.start.worktree && run.workspace === run.home.repo.root && !host.runner && !host.hasCheckout;
  const unlock = inCheckout
    ? await lockCheckout(run.home.repo, run.state.workflow.name, run.id, host.onQueued)
    : undefined;
  try {
    await holding(run, "driving", async () => {
      if (!host.runner) await rescueWork(run);
      await settling(run, () => claim(run, host));
      if (run.state.executors.has(run.writer)) await workAndLeave(run, host);
    });
  } finally {
    unlock?.();
  }
}

async function claim(run: Run, host: Host): Promise<void> {
  const executor: Executor = { id: run.writer, host: hostname(), actions: host.runner?.actions };
  for (const other of [...run.state.executors.values()]) {
    if (worksBeside(executor, other)) continue;
    if (!run.state.end && !host.takeOver && !(await host.hasEnded?.(other))) {
      const hint = `If that has stopped for good: baton resume ${run.id} --take-over`;
      throw new Held(`run ${run.id} is claimed by ${describeExecutor(other)}`, hint, false);
    }
    run.record({ type: "left", executor: other.id, lost: true });
  }
  await host.onClaim?.();
  run.settle();
  if (!run.agenda.startable().some(ownedBy(host))) return;
  run.journal.writing(() => run.journal.folder.append("executors", run.writer));
  run.record({ type: "joined", executor });
}

/** The jobs of one attempt at an Actions run each have steps of their own. */
function worksBeside({ actions: ours }: Executor, { actions: theirs }: Executor): boolean {
  if (!ours || !theirs || ours.run !== theirs.run) return false;
  return ours.attempt === theirs.attempt && (ours.job !== theirs.job || ours.index !== theirs.index);
}

function describeExecutor({ host, actions }: Executor): string {
  return actions ? `job ${actions.job} of Actions run ${actions.run} (attempt ${actions.attempt})` : `the host ${host}`;
}

async function workAndLeave(run: Run, host: Host): Promise<void> {
  let workspace: Workspace | undefined;
  let trouble: unknown;
  try {
    workspace = await Workspace.enter(run, host);
    await work(run, host, workspace);
  } catch (error) {
    trouble = error;
  }
  await endLeftovers(run.journal.folder);
  if (trouble instanceof JournalError || trouble instanceof Superseded) throw trouble;
  if (trouble instanceof MergeConflict) run.record({ type: "ended", status: "failed", reason: trouble.message });
  try {
    await handOver(run, host, workspace);
  } catch (error) {
    if (error instanceof JournalError) throw error;
    trouble ??= error;
  }
  const rest = () => run.settle({ interrupted: trouble !== undefined || host.signal?.aborted });
  run.record({ type: "left", executor: run.writer });
  rest();
  await publish(run, rest);
  await workspace?.tidy();
  if (trouble && !(trouble instanceof MergeConflict)) throw trouble;
}

async function handOver(run: Run, host: Host, workspace: Workspace | undefined): Promise<void> {
  const withheld = (await workspace?.snapshot({ leaving: true }))?.withheld;
  if (!withheld) return;
  const reason = `the workspace cannot be handed over: ${withheld}`;
  if (!host.runner) return host.onNotice?.(`The run can only go on in this clone, because ${reason}.`);
  run.record({ type: "ended", status: "failed", reason });
  if (run.state.end?.reason !== reason) throw new UserError(reason);
}
