// `mode: run`: one job of a compiled file, or a whole workflow in one hand-written job.

import * as core from "@actions/core";
import { explanationOf, UserError } from "../base/errors.js";
import { sections } from "../base/text/markdown.js";
import { cancel } from "../clients/github/actions.js";
import type { RunEvent } from "../engine/events.js";
import { adopt } from "../runtime/adopt.js";
import { drive } from "../runtime/executor/drive.js";
import { recordRequest } from "../runtime/journal/inbox.js";
import { markOf, openGates, setGate, setMark } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { update } from "../runtime/journal/run-lock.js";
import { Superseded } from "../runtime/journal/sharing.js";
import { compiledName } from "../workflow/compile/wiring.js";
import { BUILTIN } from "../workflow/language/paths.js";
import { type Job, type Layout, placeJobs } from "../workflow/plan/jobs.js";
import { layoutDigest } from "../workflow/plan/jobs-digest.js";
import { requireWorkflow } from "../workflow/project/workflows.js";
import { gatherTeam } from "../workflow/team/team.js";
import type { ActionContext } from "./context.js";
import { askAgain, recordApproval, requireApproval, requireUnchanged, shut } from "./gate.js";
import { readyOutput } from "./handoff.js";
import { annotate, fail, log, orWarn } from "./log.js";
import { digestFor, reviewMarkdown } from "./review.js";
import { Route } from "./route.js";
import { equip, narrate, runnerOptions } from "./runner-host.js";
import { findRun, namedRun, needsOf, openSession, type Session } from "./session.js";
import { Declined, homeOf, idFromEvent, refuseForks, startFromEvent, type Valid } from "./start.js";
import { announce, report } from "./status.js";
import { findUntrustedFile, knowsTeam } from "./trust.js";
import { endTurn, takeTurn } from "./turn.js";

/** Nothing is wrong, but the run cannot follow the workflow that it began with. It parks until a person adopts one. */
class Outdated extends UserError {}

export async function runMode(context: ActionContext): Promise<void> {
  if (!context.inputs.workflow) throw new UserError("`mode: run` needs the `workflow` input");
  const session = await openSession(context);
  const loaded = requireWorkflow(session.project, context.inputs.workflow);
  const run = await openOrStart(session, loaded).catch((error: unknown) => {
    if (!(error instanceof Declined)) throw error;
    annotate("notice", `Nothing was started: ${error.message}.`);
  });
  if (!run) return;
  core.setOutput("run", run.id);
  log(`Run ${run.id} of ${loaded.workflow.name}`);
  try {
    await carryOn(session, run, loaded);
  } catch (error) {
    if (error instanceof Superseded) throw error;
    const trouble = run.secrets.redact(explanationOf(error));
    await orWarn(
      "record why the job stopped",
      park(run, () => setMark(run, "github/trouble", trouble)),
    );
    if (run.state.executors.size === 0) await endTurn(session, run);
    await announce(session, run, { isStuck: error instanceof Outdated });
    await report(session, run);
    if (error instanceof Outdated) annotate("warning", trouble);
    else fail(trouble);
  }
}

async function openOrStart(session: Session, loaded: Valid): Promise<Run> {
  const { inputs, project } = session;
  const { workflow, entry } = loaded;
  refuseForks(session);
  const named = namedRun(session);
  const found = await findRun(session, workflow.name, named ?? idFromEvent(session));
  if (found) return found;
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

/** Records a change, and that no job is about to go on with the run. */
function park(run: Run, change: () => void): Promise<void> {
  return update(run, () => {
    change();
    setMark(run, "github/pending", undefined);
    run.settle({ interrupted: true });
  });
}

async function carryOn(session: Session, run: Run, loaded: Valid): Promise<void> {
  if (run.state.end?.status === "failed" || markOf(run, "github/pending")?.adopt)
    await update(run, () => revive(session, run, loaded));
  const { pinned } = run;
  const route = await routeFor(session, run);
  const gate = route?.job.gate;
  const approval = gate && (await requireApproval(session, run, gate));
  if (run.state.end && !gate) return finish(session, run, route);

  const ahead = run.state.end ? undefined : await takeTurn(session, run);
  if (ahead) {
    await (ahead === run.id ? update(run) : park(run, () => setMark(run, "github/queued", ahead)));
    annotate(
      "notice",
      `Run ${run.id} is queued behind ${ahead === run.id ? "its own earlier Actions run" : `run ${ahead}`}.`,
    );
    await announce(session, run);
    return report(session, run);
  }
  const stale = openGates(run).find(({ actions }) => actions !== session.actions.run)?.actions;
  await equip(session, run, route);
  const onClaim = async () => {
    if (run.pinned !== pinned)
      throw new UserError("the run's workflow was replaced as this job started", askAgain(run));
    if (route && gate && approval) {
      await requireUnchanged(session, run, route, gate);
      recordApproval(session, run, gate, approval);
    }
    run.scheduler.settle();
    const unpassed = route?.shutGate();
    if (unpassed) throw shut(unpassed, "this Actions run has not passed it", askAgain(run));
    markTakenUp(session, run);
    run.listeners.add(narrator);
  };
  const narrator = (event: RunEvent) => narrate(run, event);
  const host = runnerOptions(session, run, route);
  await drive(run, { ...host, onClaim });
  run.listeners.delete(narrator);
  // Its reviewers are about to be asked again here.
  if (stale) await orWarn(`cancel Actions run ${stale}`, cancel(session.github, stale));
  if (host.signal?.aborted) {
    await endTurn(session, run);
    await report(session, run);
    return fail(`The job was cancelled. Run it again to go on with run ${run.id}.`);
  }
  await finish(session, run, route);
}

/** A person who runs a failed job again, or dispatches a failed run, means `resume`. */
function revive(session: Session, run: Run, loaded: Valid): void {
  const { actions, actor, eventName, project } = session;
  const adopter = markOf(run, "github/pending")?.adopt;
  if (adopter) {
    adopt(run, loaded, gatherTeam(project, loaded.workflow), { name: adopter, via: "comment" });
    setMark(run, "github/pending", {});
  }
  const latest = markOf(run, "github/actions");
  const isNews = latest?.run !== actions.run || latest.attempt !== actions.attempt;
  const isByHand = actions.attempt > 1 || (eventName === "workflow_dispatch" && !actor.endsWith("[bot]"));
  if (run.state.end?.status !== "failed" || !isNews || !isByHand) return;
  const name = process.env.GITHUB_TRIGGERING_ACTOR || actor;
  recordRequest(run, { choice: "resume", by: { name, via: actions.attempt > 1 ? "re-run" : eventName } });
}

/** Checks that the run's own copy of the workflow may run here. A hand-written job has no route: it does every step. */
async function routeFor(session: Session, run: Run): Promise<Route | undefined> {
  const { inputs, project, sha, ref } = session;
  if (run.state.start.stubs) throw new UserError(`run ${run.id} is a rehearsal, which does not go on in Actions`);
  const stranger = await findUntrustedFile(session, run.pinned.pin, sha);
  const adoption = `To go on with the workflow as it is now, comment: /baton resume ${run.id} --adopt`;
  if (stranger?.startsWith(BUILTIN)) throw new Outdated(`${stranger} has changed since the run began`, adoption);
  if (stranger) throw new UserError(`the run's copy of ${stranger} is not in the history of ${ref}`, adoption);
  // A newer Baton's own personas look the same as a forgery, so the run parks and does not fail.
  if (!(await knowsTeam(session, run.pinned, sha)))
    throw new Outdated(`the run's personas and skills are neither in the history of ${ref} nor this Baton's`, adoption);
  if (inputs.job === undefined) return undefined;
  const layout = placeJobs(run.state.workflow, project.settings);
  const job = layout.jobs.find(({ id }) => id === inputs.job);
  if (!job || !fitsFile(session, layout))
    throw new Outdated("the run's jobs no longer match the compiled file", adoption);
  const shard = job.spread ? Number(inputs.shard) : undefined;
  if (Number.isNaN(shard)) throw new UserError(`the job ${job.id} needs the \`shard\` input`, "Run `baton compile`.");
  return new Route(run, layout, job, shard, needsOf(session));
}

function markTakenUp(session: Session, run: Run): void {
  const { actions } = session;
  setMark(run, "github/home", markOf(run, "github/home") ?? homeOf(session, run.state.workflow));
  setMark(run, "github/actions", { run: actions.run, attempt: actions.attempt });
  for (const name of ["github/pending", "github/queued", "github/trouble"] as const) setMark(run, name, undefined);
}

/** Says which jobs come next, shows their reviewers the work, and tells everyone how the run stands. */
async function finish(session: Session, run: Run, route: Route | undefined): Promise<void> {
  run.scheduler.settle();
  // The parts of a matrix overwrite each other's outputs, so only the last to end sets any.
  const ready = route?.matrixGoesOn() ? undefined : route?.ready();
  const review = route && ready && (await offerGates(session, run, route, ready));
  if (ready)
    core.setOutput(
      "ready",
      readyOutput(
        ready.map(({ id }) => id),
        session.environment.secrets ?? [],
      ),
    );
  if (!route?.goesOn(ready ?? [])) await endTurn(session, run);
  if (run.state.executors.size === 0) await announce(session, run);
  await report(session, run, review);

  const { end, root, instances } = run.state;
  const failed = instances.get(root.halt?.cause ?? "");
  const failedHere = failed && (!route || route.layout.jobOf.get(failed.path) === route.job.id);
  if (end && end.status !== "success")
    fail(`Run ${run.id} ${end.status === "failed" ? "failed" : "was aborted"}: ${end.reason}`);
  else if (failedHere) fail(`${failed.step.id} failed: ${failed.end?.reason}`);
}

async function offerGates(session: Session, run: Run, route: Route, ready: Job[]): Promise<string> {
  const gated = ready.flatMap((job) => (job.gate ? [{ job, gate: job.gate }] : []));
  if (gated.length === 0) return "";
  const shown: string[] = [];
  const reviews: string[] = [];
  for (const { job, gate } of gated) {
    shown.push(await digestFor(run, route, job, gate));
    reviews.push(await reviewMarkdown(session, run, route, job, gate, 1 / gated.length));
  }
  core.setOutput("shown", shown.join(" "));
  await update(run, () => {
    for (const { gate } of gated)
      setGate(run, { step: gate.step, environment: gate.environment, actions: session.actions.run });
    if (!route.goesOn(ready)) run.settle({ interrupted: true });
  });
  return sections(...reviews);
}
