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
import { requireApprovals } from "./approvers.js";
import { failUnchecked, failUnlessPassed, postRunStatus } from "./commit-status.js";
import { abort, enterQueue, leaveQueue } from "./concurrency.js";
import { checkedCommit, isFromFork, refuseTargetEvent } from "./event.js";
import { logEvent, prepareRunner, runnerOptions } from "./executor.js";
import { askAgain, recordApproval, requireAllowedBranch, requireApproval, requireUnchanged, shut } from "./gate.js";
import { digestFor, reviewMarkdown } from "./gate-review.js";
import { orWarn } from "./job.js";
import { readyOutput } from "./job-outputs.js";
import { JobView } from "./job-view.js";
import { markAdopted, markGate, markQueued, markStopped, markTakenUp } from "./marks.js";
import { passGate, recordWaivers } from "./newest.js";
import { findRun, namedRun, needsOf, type Session } from "./session.js";
import { explainInComment } from "./slash.js";
import { dispatchTargetOf, idFromEvent, refusePublic, startFromEvent, type Valid } from "./start.js";
import { announce, report } from "./status.js";
import { commitForSetup } from "./switch.js";
import { findUntrustedFile, isTrustedTeam } from "./trust.js";

/** Nothing is wrong, but the run cannot follow the workflow that it began with. It parks until a person adopts one. */
class Outdated extends UserError {}

export async function runJob(session: Session): Promise<void> {
  if (!session.inputs.workflow) throw new UserError("`mode: run` needs the `workflow` input");
  const loaded = requireWorkflow(session.project, session.inputs.workflow);
  const run = await openOrStart(session, loaded).catch((error: unknown) => {
    if (!(error instanceof Declined)) throw error;
    const message = `Nothing was started: ${error.message}.`;
    if (error instanceof Refused && checkedCommit(session))
      return failUnchecked(session, loaded.workflow.name, message);
    return void session.log.annotate("notice", message);
  });
  // After a failure that the job has recorded itself, a workflow of one job needs no `conclude`.
  const spareConclude = () => session.log.setOutput("recorded", "true");
  if (!run) return spareConclude();
  session.log.setOutput("run", run.id);
  const commit = commitForSetup(session, run);
  if (commit) session.log.setOutput("commit", commit);
  session.log.info(`Run ${run.id} of ${loaded.workflow.name}`);
  try {
    await continueRun(session, run, loaded);
    spareConclude();
  } catch (error) {
    if (error instanceof Superseded) throw error;
    const trouble = run.secrets.redact(explainInComment(error));
    await orWarn(
      session,
      "record why the job stopped",
      update(run, () => markStopped(run, trouble)),
    );
    if (run.state.executors.size === 0) await leaveQueue(session, run);
    await announce(session, run, { isStuck: error instanceof Outdated });
    await report(session, run);
    if (error instanceof Outdated && !checkedCommit(session)) session.log.annotate("warning", trouble);
    else session.log.fail(trouble);
  }
}

async function openOrStart(session: Session, loaded: Valid): Promise<Run> {
  const { inputs, project } = session;
  const { workflow, entry } = loaded;
  refuseTargetEvent(session);
  // No run goes on for a fork's event either.
  if (isFromFork(session)) return startFromEvent(session, loaded);
  const named = namedRun(session);
  const found = await findRun(session, workflow.name, named ?? idFromEvent(session));
  if (found) {
    await refusePublic(session, workflow);
    return found;
  }
  if (named) throw new UserError(`${workflow.name} has no run "${named}"`, "Leave the run's id out to start one.");
  if (inputs.job !== undefined && !fitsFile(session, placeJobs(workflow, project.settings))) {
    throw new UserError(
      `${compiledName(workflow.name)} no longer matches ${entry}`,
      "Run `baton compile`, and commit the result.",
    );
  }
  return startFromEvent(session, loaded);
}

function fitsFile({ inputs }: Session, layout: Layout): boolean {
  const digest = layoutDigest(layout);
  return (inputs.layout ?? digest) === digest && layout.jobs.some(({ id }) => id === inputs.job);
}

async function continueRun(session: Session, run: Run, loaded: Valid): Promise<void> {
  if (run.state.end?.status === "failed" || markOf(run, "github/pending")?.adopt)
    await update(run, () =>
      restoringFiles(
        run,
        { choice: "resume" },
        () => adoptOrReopen(session, run, loaded),
        (text) => session.log.info(text),
      ),
    );
  const { pinned } = run;
  const view = await viewFor(session, run);
  const gate = view?.job.gate;
  const approval = gate && (await requireApproval(session, run, view, gate));
  if (run.state.end && !gate) return finish(session, run, view);
  if (view?.job.environment && !gate) await requireAllowedBranch(session, run, view.job.environment);

  const ahead = run.state.end ? undefined : await enterQueue(session, run);
  if (ahead) {
    await (ahead === run.id ? update(run) : update(run, () => markQueued(run, ahead)));
    session.log.annotate(
      "notice",
      `Run ${run.id} is queued behind ${ahead === run.id ? "its own earlier Actions run" : `run ${ahead}`}.`,
    );
    await announce(session, run);
    await report(session, run);
    return failUnlessPassed(session, run);
  }
  const wasOver = Boolean(run.state.end) && gate !== undefined;
  const proveApprovals = () => requireApprovals(session, run, view?.layout.gates ?? []);
  if (!run.state.end) await proveApprovals();
  const overtaken = run.state.end ? undefined : await passGate(session, run, gate);
  if (overtaken) await abort(run, overtaken);
  if (run.state.end && !wasOver) return finish(session, run, view);
  const stale = openGates(run).find(({ actions }) => actions !== session.actions.run)?.actions;
  await prepareRunner(session, run, view);
  const onClaim = async () => {
    if (run.pinned !== pinned)
      throw new UserError("the run's workflow was replaced as this job started", askAgain(run));
    // The journal may have moved since it was read.
    await proveApprovals();
    if (view && gate && approval) {
      await requireUnchanged(session, run, view, gate);
      recordApproval(session, run, gate, approval);
    }
    run.scheduler.settle();
    const unpassed = view?.shutGate();
    if (unpassed) throw shut(unpassed, "this Actions run has not passed it", askAgain(run));
    markTakenUp(run, dispatchTargetOf(session, run.state.workflow), session.actions);
    run.listeners.add(onEvent);
    if (!view?.job.upstream.length) await postRunStatus(session, run);
  };
  const onEvent = (event: RunEvent) => logEvent(session, run, event);
  const executor = runnerOptions(session, run, view);
  await resumeRun(run, { ...executor, onClaim });
  run.listeners.delete(onEvent);
  // Its reviewers are about to be asked again here.
  if (stale) await orWarn(session, `cancel Actions run ${stale}`, cancel(session.github, stale));
  if (executor.signal?.aborted) {
    await leaveQueue(session, run);
    await report(session, run);
    return session.log.fail(`The job was cancelled. Run it again to go on with run ${run.id}.`);
  }
  await orWarn(session, "record the gates that were waived", recordWaivers(session, run));
  await finish(session, run, view);
}

/** A person who runs a failed job again, or dispatches a failed run, means `resume`. */
function adoptOrReopen(session: Session, run: Run, loaded: Valid): void {
  const { actions, actor, eventName, project } = session;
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
    by: { name: session.triggeringActor, via: actions.attempt > 1 ? "re-run" : eventName },
  });
}

/** Checks that the run's own copy of the workflow may run here. A hand-written job has no view: it does every step. */
async function viewFor(session: Session, run: Run): Promise<JobView | undefined> {
  const { inputs, project, sha, ref } = session;
  if (run.state.start.stubs) throw new UserError(`run ${run.id} is a rehearsal, which does not go on in Actions`);
  const untrusted = await findUntrustedFile(session, run.pinned.pin, sha);
  const adoption = `To go on with the workflow as it is now, comment: /baton resume ${run.id} --adopt`;
  if (untrusted?.startsWith(BUILTIN)) throw new Outdated(`${untrusted} has changed since the run began`, adoption);
  if (untrusted) throw new UserError(`the run's copy of ${untrusted} is not in the history of ${ref}`, adoption);
  // A newer Baton's own personas look the same as a forgery, so the run parks and does not fail.
  if (!(await isTrustedTeam(session, run.pinned, sha)))
    throw new Outdated(`the run's personas and skills are neither in the history of ${ref} nor this Baton's`, adoption);
  if (inputs.job === undefined) return undefined;
  const layout = placeJobs(run.state.workflow, project.settings);
  const job = layout.jobs.find(({ id }) => id === inputs.job);
  if (!job || !fitsFile(session, layout))
    throw new Outdated("the run's jobs no longer match the compiled file", adoption);
  const shard = job.spread ? Number(inputs.shard) : undefined;
  if (Number.isNaN(shard)) throw new UserError(`the job ${job.id} needs the \`shard\` input`, "Run `baton compile`.");
  return new JobView(run, layout, job, shard, needsOf(session));
}

/** Says which jobs come next, shows their reviewers the work, and tells everyone how the run stands. */
async function finish(session: Session, run: Run, view: JobView | undefined): Promise<void> {
  run.scheduler.settle();
  // The parts of a matrix overwrite each other's outputs, so only the last to end sets any.
  const ready = view?.matrixGoesOn() ? undefined : view?.ready();
  const review = view && ready && (await offerGates(session, run, view, ready));
  if (ready)
    session.log.setOutput(
      "ready",
      readyOutput(
        ready.map(({ id }) => id),
        session.environment.secrets ?? [],
      ),
    );
  if (!view?.goesOn(ready ?? [])) await leaveQueue(session, run);
  if (run.state.executors.size === 0) await announce(session, run);
  await report(session, run, review);

  const { end, root, instances } = run.state;
  const failed = instances.get(root.halt?.cause ?? "");
  const failedHere = failed && (!view || view.layout.jobOf.get(failed.path) === view.job.id);
  if (end && end.status !== "success")
    session.log.fail(`Run ${run.id} ${end.status === "failed" ? "failed" : "was aborted"}: ${end.reason}`);
  else if (failedHere) session.log.fail(`${failed.step.id} failed: ${failed.end?.reason}`);
  else if (!end && parkedWaits(run).length > 0 && !ready?.length && !view?.goesOn([])) failUnlessPassed(session, run);
}

async function offerGates(session: Session, run: Run, view: JobView, ready: Job[]): Promise<string> {
  const gated = ready.flatMap((job) => (job.gate ? [{ job, gate: job.gate }] : []));
  if (gated.length === 0) return "";
  const shown: string[] = [];
  const reviews: string[] = [];
  for (const { job, gate } of gated) {
    shown.push(await digestFor(run, view, job, gate));
    reviews.push(await reviewMarkdown(session, run, view, job, gate, 1 / gated.length));
  }
  session.log.setOutput("shown", shown.join(" "));
  await update(run, () => {
    for (const { gate } of gated)
      markGate(run, { step: gate.step, environment: gate.environment, actions: session.actions.run });
    if (!view.goesOn(ready)) run.settle({ interrupted: true });
  });
  return sections(...reviews);
}
