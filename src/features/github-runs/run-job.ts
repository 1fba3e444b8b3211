// `mode: run`: one job of a compiled file, or a whole workflow in one hand-written job.

import { UserError } from "../../base/errors.js";
import { sections } from "../../base/text/markdown.js";
import { cancel } from "../../clients/github/actions.js";
import type { RunEvent } from "../../engine/events.js";
import { adoptWorkflow, resumeRun } from "../../runtime/api.js";
import { recordRequest } from "../../runtime/journal/inbox.js";
import { markOf, openGates, parkedWaits } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { Superseded } from "../../runtime/journal/sharing.js";
import { restoringFiles } from "../../runtime/reopen.js";
import { compiledName } from "../../workflow/compile/wiring.js";
import { BUILTIN } from "../../workflow/language/paths.js";
import { type Job, type Layout, placeJobs } from "../../workflow/plan/jobs.js";
import { layoutDigest } from "../../workflow/plan/jobs-digest.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { Declined, Refused } from "./access.js";
import { ApprovalProof } from "./approval-proof.js";
import { failUnchecked, failUnlessPassed, keepVerdict, postRunStatus } from "./commit-status.js";
import { abort, enterQueue, giveUpTurn, leaveQueue } from "./concurrency.js";
import { checkedCommit, isFromFork, refuseTargetEvent, shownOn } from "./event.js";
import { logEvent, prepareRunner, runnerOptions } from "./executor.js";
import { askAgain, recordApproval, requireAllowedBranch, requireApproval, requireUnchanged, shut } from "./gate.js";
import { digestFor, reviewMarkdown } from "./gate-review.js";
import { orWarn } from "./job.js";
import { readyOutput } from "./job-outputs.js";
import { JobView } from "./job-view.js";
import { markAdopted, markGate, markQueued, markStopped, markTakenUp } from "./marks.js";
import { passGate, recordWaivers } from "./newest.js";
import { findRun, namedRun, needsOf, type ProjectContext } from "./project-context.js";
import { explainInComment } from "./slash.js";
import { dispatchTargetOf, idFromEvent, refusePublic, startFromEvent, type Valid } from "./start.js";
import { announce, report } from "./status.js";
import { commitForSetup } from "./switch.js";
import { findUntrustedFile, isTrustedTeam } from "./trust.js";

/** Nothing is wrong, but the run cannot follow the workflow that it began with. It parks until a person adopts one. */
class Outdated extends UserError {}

export async function runJob(context: ProjectContext): Promise<void> {
  if (!context.inputs.workflow) throw new UserError("`mode: run` needs the `workflow` input");
  const loaded = requireWorkflow(context.project, context.inputs.workflow);
  const run = await openOrStart(context, loaded).catch(async (error: unknown) => {
    if (!(error instanceof Declined)) throw error;
    const message = `Nothing was started: ${error.message}.`;
    if (error instanceof Refused && checkedCommit(context))
      return failUnchecked(context, loaded.workflow.name, message);
    context.log.annotate("notice", message);
    return void (await keepVerdict(context, loaded.workflow.name));
  });
  // After a failure that the job has recorded itself, a workflow of one job needs no `conclude`.
  const spareConclude = () => context.log.setOutput("recorded", "true");
  if (!run) return spareConclude();
  context.log.setOutput("run", run.id);
  const commit = commitForSetup(context, run);
  if (commit) context.log.setOutput("commit", commit);
  context.log.info(`Run ${run.id} of ${loaded.workflow.name}`);
  try {
    await continueRun(context, run, loaded);
    spareConclude();
  } catch (error) {
    if (error instanceof Superseded) throw error;
    const trouble = run.secrets.redact(explainInComment(error));
    await orWarn(
      context,
      "record why the job stopped",
      update(run, () => markStopped(run, trouble)),
    );
    if (run.state.executors.size === 0) await giveUpTurn(context, run);
    await announce(context, run, { isStuck: error instanceof Outdated });
    await report(context, run);
    if (error instanceof Outdated && !shownOn(context)) context.log.annotate("warning", trouble);
    else context.log.fail(trouble);
  }
}

async function openOrStart(context: ProjectContext, loaded: Valid): Promise<Run> {
  const { inputs, project } = context;
  const { workflow, entry } = loaded;
  refuseTargetEvent(context);
  // No run goes on for a fork's event either.
  if (isFromFork(context)) return startFromEvent(context, loaded);
  const named = namedRun(context);
  const found = await findRun(context, workflow.name, named ?? idFromEvent(context));
  if (found) {
    await refusePublic(context, workflow);
    return found;
  }
  if (named) throw new UserError(`${workflow.name} has no run "${named}"`, "Leave the run's id out to start one.");
  if (inputs.job !== undefined && !fitsFile(context, placeJobs(workflow, project.settings))) {
    throw new UserError(
      `${compiledName(workflow.name)} no longer matches ${entry}`,
      "Run `baton compile`, and commit the result.",
    );
  }
  return startFromEvent(context, loaded);
}

function fitsFile({ inputs }: ProjectContext, layout: Layout): boolean {
  const digest = layoutDigest(layout);
  return (inputs.layout ?? digest) === digest && layout.jobs.some(({ id }) => id === inputs.job);
}

async function continueRun(context: ProjectContext, run: Run, loaded: Valid): Promise<void> {
  if (run.state.end?.status === "failed" || markOf(run, "github/pending")?.adopt)
    await update(run, () =>
      restoringFiles(
        run,
        { choice: "resume" },
        () => adoptOrReopen(context, run, loaded),
        (text) => context.log.info(text),
      ),
    );
  const { pinned } = run;
  const view = await viewFor(context, run);
  const gate = view?.job.gate;
  const approval = gate && (await requireApproval(context, run, view, gate));
  if (run.state.end && !gate) return finish(context, run, view);
  if (view?.job.environment && !gate) await requireAllowedBranch(context, run, view.job.environment);

  const ahead = run.state.end ? undefined : await enterQueue(context, run);
  if (ahead) {
    await (ahead === run.id ? update(run) : update(run, () => markQueued(run, ahead)));
    context.log.annotate(
      "notice",
      `Run ${run.id} is queued behind ${ahead === run.id ? "its own earlier Actions run" : `run ${ahead}`}.`,
    );
    await announce(context, run);
    await report(context, run);
    return failUnlessPassed(context, run);
  }
  const wasOver = Boolean(run.state.end) && gate !== undefined;
  const proof = new ApprovalProof(context, run, view?.layout.gates ?? []);
  const isPassing = !run.state.end && (gate !== undefined || (await proof.faults()).size === 0);
  const overtaken = isPassing ? await passGate(context, run, gate) : undefined;
  if (overtaken) await abort(run, overtaken);
  if (run.state.end && !wasOver) return finish(context, run, view);
  const stale = openGates(run).find(({ actions }) => actions !== context.actions.run)?.actions;
  await prepareRunner(context, run, view);
  const onClaim = async () => {
    if (run.pinned !== pinned)
      throw new UserError("the run's workflow was replaced as this job started", askAgain(run));
    if (view && gate && approval) {
      await requireUnchanged(context, run, view, gate);
      recordApproval(context, run, gate, approval);
    }
    await proof.askAgain();
    const unpassed = view?.shutGate();
    if (unpassed) throw shut(unpassed, "this Actions run has not passed it", askAgain(run));
    markTakenUp(run, dispatchTargetOf(context, run.state.workflow), context.actions);
    run.listeners.add(onEvent);
    if (!view?.job.upstream.length) await postRunStatus(context, run);
  };
  const onEvent = (event: RunEvent) => logEvent(context, run, event);
  const executor = runnerOptions(context, run, view);
  // A decision may also arrive while this job is at work.
  await resumeRun(run, { ...executor, onClaim, beforeSteps: () => proof.askAgain() });
  run.listeners.delete(onEvent);
  // Its reviewers are about to be asked again here.
  if (stale) await orWarn(context, `cancel Actions run ${stale}`, cancel(context.github, stale));
  if (executor.signal?.aborted) {
    await leaveQueue(context, run);
    await report(context, run);
    return context.log.fail(`The job was cancelled. Run it again to go on with run ${run.id}.`);
  }
  await orWarn(context, "record the gates that were waived", recordWaivers(context, run));
  await finish(context, run, view);
}

/** A person who runs a failed job again, or dispatches a failed run, means `resume`. */
function adoptOrReopen(context: ProjectContext, run: Run, loaded: Valid): void {
  const { actions, actor, eventName, project } = context;
  const adopter = markOf(run, "github/pending")?.adopt;
  if (adopter) {
    adoptWorkflow(run, { project, loaded }, { name: adopter, via: "comment" });
    markAdopted(run);
  }
  const latest = markOf(run, "github/actions");
  const isNews = latest?.run !== actions.run || latest.attempt !== actions.attempt;
  const isByHand = actions.attempt > 1 || (eventName === "workflow_dispatch" && !actor.endsWith("[bot]"));
  if (run.state.end?.status !== "failed" || !isNews || !isByHand) return;
  recordRequest(run, {
    choice: "resume",
    by: { name: context.triggeringActor, via: actions.attempt > 1 ? "re-run" : eventName },
  });
}

/** Checks that the run's own copy of the workflow may run here. A hand-written job has no view: it does every step. */
async function viewFor(context: ProjectContext, run: Run): Promise<JobView | undefined> {
  const { inputs, project, sha, ref } = context;
  if (run.state.start.stubs) throw new UserError(`run ${run.id} is a rehearsal, which does not go on in Actions`);
  const untrusted = await findUntrustedFile(context, run.pinned.pin, sha);
  const adoption = `To go on with the workflow as it is now, comment: /baton resume ${run.id} --adopt`;
  if (untrusted?.startsWith(BUILTIN)) throw new Outdated(`${untrusted} has changed since the run began`, adoption);
  if (untrusted) throw new UserError(`the run's copy of ${untrusted} is not in the history of ${ref}`, adoption);
  // A newer Baton's own personas look the same as a forgery, so the run parks and does not fail.
  if (!(await isTrustedTeam(context, run.pinned, sha)))
    throw new Outdated(`the run's personas and skills are neither in the history of ${ref} nor this Baton's`, adoption);
  if (inputs.job === undefined) return undefined;
  const layout = placeJobs(run.state.workflow, project.settings);
  const job = layout.jobs.find(({ id }) => id === inputs.job);
  if (!job || !fitsFile(context, layout))
    throw new Outdated("the run's jobs no longer match the compiled file", adoption);
  const shard = job.spread ? Number(inputs.shard) : undefined;
  if (Number.isNaN(shard)) throw new UserError(`the job ${job.id} needs the \`shard\` input`, "Run `baton compile`.");
  return new JobView(run, layout, job, shard, needsOf(context));
}

/** Says which jobs come next, shows their reviewers the work, and tells everyone how the run stands. */
async function finish(context: ProjectContext, run: Run, view: JobView | undefined): Promise<void> {
  run.scheduler.settle();
  // The parts of a matrix overwrite each other's outputs, so only the last to end sets any.
  const ready = view?.matrixGoesOn() ? undefined : view?.ready();
  const review = view && ready && (await offerGates(context, run, view, ready));
  if (ready)
    context.log.setOutput(
      "ready",
      readyOutput(
        ready.map(({ id }) => id),
        context.environment.secrets ?? [],
      ),
    );
  if (!view?.goesOn(ready ?? [])) await leaveQueue(context, run);
  if (run.state.executors.size === 0) await announce(context, run);
  await report(context, run, review);

  const { end, root, instances } = run.state;
  const failed = instances.get(root.halt?.cause ?? "");
  const failedHere = failed && (!view || view.layout.jobOf.get(failed.path) === view.job.id);
  if (end && end.status !== "success")
    context.log.fail(`Run ${run.id} ${end.status === "failed" ? "failed" : "was aborted"}: ${end.reason}`);
  else if (failedHere) context.log.fail(`${failed.step.id} failed: ${failed.end?.reason}`);
  else if (!end && parkedWaits(run).length > 0 && !ready?.length && !view?.goesOn([])) failUnlessPassed(context, run);
}

async function offerGates(context: ProjectContext, run: Run, view: JobView, ready: Job[]): Promise<string> {
  const gated = ready.flatMap((job) => (job.gate ? [{ job, gate: job.gate }] : []));
  if (gated.length === 0) return "";
  const shown: string[] = [];
  const reviews: string[] = [];
  for (const { job, gate } of gated) {
    shown.push(await digestFor(run, view, job, gate));
    reviews.push(await reviewMarkdown(context, run, view, job, gate, 1 / gated.length));
  }
  context.log.setOutput("shown", shown.join(" "));
  await update(run, () => {
    for (const { gate } of gated)
      markGate(run, { step: gate.step, environment: gate.environment, actions: context.actions.run });
    if (!view.goesOn(ready)) run.settle({ interrupted: true });
  });
  return sections(...reviews);
}
