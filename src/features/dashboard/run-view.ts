// One run, as the page shows it.

import { printable, revealed } from "../../base/text/plain.js";
import { WARNING_SHARE } from "../../engine/budget.js";
import { type RunState, statusOf } from "../../engine/state.js";
import { warningsOf } from "../../report/run-json.js";
import type { Run } from "../../runtime/journal/run.js";
import { usageTotals } from "../../runtime/journal/summary.js";
import { latestSnapshots } from "../../runtime/workspace/snapshots.js";
import type { Json } from "../../workflow/language/model.js";
import { asText } from "../../workflow/language/values.js";
import { callsOf, linksOf } from "./calls.js";
import type { Change, DecisionView, Gauge, RunView, TextRef } from "./model.js";
import type { Source } from "./source.js";
import { resultView, stepViews } from "./step-view.js";
import type { Texts } from "./texts.js";

/** The steps come first, because the texts that are added last are the last to be left out of a file. */
export function runView(run: Run, texts: Texts, source: Source): RunView {
  const { state } = run;
  const { start, workflow, end } = state;
  const status = source.isStranded(run) ? "paused" : statusOf(state);
  const values = (named: Record<string, Json> = {}) =>
    Object.entries(named).map(([name, value]): [string, TextRef] => [name, texts.add(asText(value))]);
  return {
    steps: stepViews(run, status, texts),
    name: run.journal.name,
    id: run.id,
    workflow: workflow.name,
    version: workflow.version,
    description: workflow.description,
    status,
    reason: end?.reason && printable(end.reason),
    started: start.at,
    updated: state.updatedAt,
    by: start.origin.by.name,
    trigger: start.origin.trigger,
    rehearsal: start.stubs !== undefined,
    base: start.base,
    links: linksOf(run, source.url),
    warnings: warningsOf(run),
    gauges: gaugesOf(state),
    warnAt: WARNING_SHARE,
    clockedAt: status === "running" && state.acting.size > 0 ? state.clockedAt : undefined,
    prepared: state.prepared.map((result) => resultView(result, texts)),
    inputs: values(state.root.scope.inputs),
    outputs: values(end?.outputs),
    decisions: decisionsOf(run, texts),
    changes: changesOf(run, texts),
    calls: callsOf(run, status, texts, source.url),
  };
}

function gaugesOf(state: RunState): Gauge[] {
  const { seconds, tokens, api_calls, cost, at_least } = usageTotals(state);
  return [
    { name: "seconds", used: seconds, limit: state.budget.seconds },
    { name: "tokens", used: tokens, limit: state.budget.tokens, atLeast: at_least?.includes("tokens") },
    { name: "apiCalls", used: api_calls, limit: state.budget.apiCalls },
    { name: "cost", used: cost, limit: state.budget.cost, atLeast: at_least?.includes("cost") },
  ];
}

/** Answers to waits, and all else that a person did to the run. */
function decisionsOf({ state, journal }: Run, texts: Texts): DecisionView[] {
  const answers = state.waits.flatMap(({ key, decision }) => (decision ? { key, ...decision } : []));
  const others = journal.events.flatMap((event) => {
    const { at } = event;
    if (event.type === "budgeted") return { choice: "change the budget", by: event.by, at };
    if (event.type === "reopened") return { choice: event.adopt ? "resume --adopt" : "resume", by: event.by, at };
    if (event.type !== "ended" || !event.by || answers.some(({ choice }) => choice === "reject")) return [];
    return { choice: "abort", by: event.by, at, text: event.reason };
  });
  return [...answers, ...others.map((other) => ({ key: undefined, text: undefined, ...other }))]
    .sort((a, b) => a.at - b.at)
    .map(({ key, choice, by, at, text }) => ({ key, choice, by: by.name, via: by.via, at, text: texts.maybe(text) }));
}

/** A diff is there to be vetted, so characters that would hide in it are spelled out. */
function changesOf(run: Run, texts: Texts): Change[] {
  const vettable = (diff: string) => revealed(diff.replaceAll("\r\n", "\n"));
  return latestSnapshots(run)
    .filter(({ diff, withheld }) => diff || withheld)
    .map(({ job, branch, diff = "", leftBehind, withheld }) => ({
      job,
      branch,
      diff: texts.add(diff, vettable),
      leftBehind,
      withheld,
    }));
}
