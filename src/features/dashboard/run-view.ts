// One run, as the page shows it.

import { printable } from "../../base/text/plain.js";
import { WARNING_SHARE } from "../../engine/budget.js";
import { type RunState, statusOf } from "../../engine/state.js";
import { warningsOf } from "../../report/run-json.js";
import { hasLiveFile } from "../../runtime/activity/live-file.js";
import { showExpiries } from "../../runtime/journal/expiry.js";
import type { Run } from "../../runtime/journal/run.js";
import { usageTotals } from "../../runtime/journal/summary.js";
import type { Json } from "../../workflow/language/model.js";
import { asText } from "../../workflow/language/values.js";
import { callsOf, linksOf, turnOf } from "./calls.js";
import { decisionsOf } from "./decisions.js";
import type { Gauge, RunView, TextRef } from "./model.js";
import type { Source } from "./source.js";
import { resultView, stepViews } from "./step-view.js";
import type { Texts } from "./texts.js";

/** The steps come first, because the texts that are added last are the last to be left out of a file. */
export function runView(run: Run, texts: Texts, source: Source): RunView {
  const { state } = showExpiries(run);
  const { start, workflow, end, fork } = state;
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
    by: (fork ?? start.origin).by.name,
    trigger: fork ? "fork" : start.origin.trigger,
    turn: turnOf(run),
    fork: fork && { name: `${workflow.name}/${fork.from}`, id: fork.from, step: fork.step },
    rehearsal: start.stubs !== undefined,
    base: start.base,
    links: linksOf(run, source.url),
    warnings: warningsOf(run),
    gauges: gaugesOf(state),
    warnAt: WARNING_SHARE,
    clockedAt: status === "running" && state.acting.size > 0 ? state.clockedAt : undefined,
    prepared: state.prepared.map((result) => resultView(run, result, texts)),
    preparing: status === "running" ? preparingAttempt(run) : undefined,
    inputs: values(state.root.scope.inputs),
    outputs: values(end?.outputs),
    decisions: decisionsOf(run, texts),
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

/** The journal says nothing of a `prepare` until it ends. */
export function preparingAttempt({ state, journal }: Run): number | undefined {
  const attempt = state.prepared.length + 1;
  const isUnderWay = state.executors.size > 0 && hasLiveFile(journal.folder, { key: "prepare", attempt });
  return isUnderWay && !state.acting.has("prepare") ? attempt : undefined;
}
