// The tree of a run's steps, as the page shows it.

import { oneLine, printable, revealed } from "../../base/text/plain.js";
import type { Result } from "../../engine/events.js";
import { resultOf } from "../../engine/outputs.js";
import { holdsModel } from "../../engine/reviewers.js";
import { describeVia } from "../../engine/run-log.js";
import { effectiveAction, isContainer } from "../../engine/shape.js";
import { type Attempt, type Body, type Instance, lastAttempt, type RunStatus, type Wait } from "../../engine/state.js";
import { shownStatus } from "../../report/run-json.js";
import { isUnrecorded, storedActivity } from "../../runtime/activity/read.js";
import { lastSeen } from "../../runtime/journal/last-seen.js";
import type { Run } from "../../runtime/journal/run.js";
import { asText } from "../../workflow/language/values.js";
import { printableActivity } from "./activity.js";
import { criticalPath } from "./critical-path.js";
import { issuesByRound, issuesOfStep } from "./issues.js";
import type { AttemptView, BodyView, ResultView, StepView } from "./model.js";
import type { Texts } from "./texts.js";

const LONGEST_ITEM = 120;

export function stepViews(run: Run, runStatus: RunStatus, texts: Texts): StepView[] {
  const critical = criticalPath(run.state.root);
  const waits = new Map<string, Wait[]>();
  for (const wait of run.state.waits) waits.set(wait.key, [...(waits.get(wait.key) ?? []), wait]);
  // What a crash or an abort left open stops there, and does not grow with the clock.
  const seenAt = run.state.acting.size > 0 && !run.state.end ? lastSeen(run.journal.folder) : undefined;
  const stoppedAt = runStatus === "running" ? undefined : Math.max(run.state.updatedAt, seenAt ?? 0);

  const stepsIn = (body: Body) => [...body.instances.values()].map(stepView);

  function stepView(instance: Instance): StepView {
    const { key, step, end, attempts } = instance;
    const { action } = step;
    const asked = waits.get(key);
    const caveats = caveatsOf(instance);
    const attemptViews = attempts.map((attempt) => attemptView(instance, attempt));
    const inside = attemptViews.flatMap(({ bodies = [] }) => bodies.flatMap(({ steps }) => steps));
    return {
      key,
      id: step.id,
      name: step.name,
      type: step.forEach ? "for_each" : action.type,
      actor: "agent" in action ? action.agent : action.type === "workflow" ? action.workflow.name : undefined,
      status: shownStatus(instance, runStatus),
      after: [...new Set(step.after)],
      critical: critical.has(instance) || undefined,
      reason: end?.reason && printable(end.reason),
      caveats: caveats.length > 0 ? caveats : undefined,
      source: asked ? undefined : texts.maybe(sourceOf(instance)),
      attempts: attemptViews,
      callsModel: holdsModel(step) || undefined,
      changedFiles: attempts.some(({ result }) => result?.files) || inside.some((one) => one.changedFiles) || undefined,
      waits: asked?.map((wait) => ({
        from: wait.since,
        to: wait.decision?.at ?? end?.at ?? (wait === instance.wait ? run.state.end?.at : wait.since),
        prompt: texts.add(wait.prompt),
      })),
      issues: issuesOfStep(run, instance),
    };
  }

  function attemptView(instance: Instance, attempt: Attempt): AttemptView {
    const { number, via, result, usage } = attempt;
    const effective = effectiveAction(instance.step, via);
    const { tokens, apiCalls: calls, cost } = usage;
    return {
      number,
      status: result ? (result.error ? "failed" : "success") : shownStatus(instance, runStatus),
      via: describeVia(instance, via),
      from: attempt.startedAt,
      to: attempt.endedAt ?? instance.end?.at ?? stoppedAt,
      isUnrecorded: (attempt.executor !== undefined && (!result || isUnrecorded(result))) || undefined,
      inherited: attempt.inherited,
      spent: calls > 0 || tokens ? { tokens, calls, cost } : undefined,
      ...(result && resultView(run, result, texts)),
      bodies: isContainer(effective) && attempt.bodies.length > 0 ? bodyViews(attempt) : undefined,
    };
  }

  function bodyViews({ bodies, dropped = [] }: Attempt): BodyView[] {
    const issues = issuesByRound(
      run,
      bodies.filter(({ iteration }) => iteration !== undefined),
    );
    return [...dropped, ...bodies].map((body) => ({
      key: body.key,
      dropped: body.dropped,
      round: body.iteration,
      item: body.item && oneLine(asText(body.item.value).slice(0, LONGEST_ITEM)),
      verdict: body.verdict && {
        passed: body.verdict.passed,
        reason: printable(body.verdict.reason),
        evidence: body.verdict.evidence,
      },
      issues: issues.get(body),
      steps: stepsIn(body),
    }));
  }

  return stepsIn(run.state.root);
}

export function resultView(run: Run, result: Result, texts: Texts): ResultView {
  // The activity is read only where a note says that there may be something to find.
  const events = result.sandboxed && result.notes ? storedActivity(result, run.world.read) : [];
  const refusals = events.flatMap((event) => (event.kind === "refused" && event.by === "sandbox" ? event.text : []));
  const notes = [
    ...(result.notes ?? []).filter((note) => !refusals.includes(note)),
    ...(result.cut ? ["The output passed 16 MiB, and lost its middle."] : []),
  ];
  return {
    error: result.error && printable(result.error.message),
    exitCode: result.exitCode,
    notes: notes.length > 0 ? notes.map(printable) : undefined,
    sandboxed: result.sandboxed,
    refusals: refusals.length > 0 ? refusals.map(printable) : undefined,
    transcript: texts.maybe(result.transcript),
    activity: result.activity && texts.add(result.activity, printableActivity),
    command: result.command && texts.add(result.command, revealed),
    brief: texts.maybe(result.brief),
    stderr: texts.maybe(result.stderr),
    output: texts.maybe(result.said ?? result.output),
  };
}

function caveatsOf(instance: Instance): string[] {
  const attempt = lastAttempt(instance);
  const degraded = resultOf(instance)?.degraded;
  const forcedBy = instance.end?.forcedBy;
  return [
    attempt && describeVia(instance, attempt.via),
    degraded && `degraded: ${degraded}`,
    forcedBy && `passed by ${forcedBy}`,
  ].flatMap((caveat) => (caveat ? oneLine(caveat) : []));
}

/** An attempt that has ended shows its own command or brief. */
function sourceOf({ step: { action }, attempts }: Instance): string | undefined {
  if (attempts.some(({ result }) => result?.brief ?? result?.command)) return undefined;
  return "prompt" in action ? action.prompt?.source : "command" in action ? action.command.source : undefined;
}
