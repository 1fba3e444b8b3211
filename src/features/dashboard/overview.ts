// The list of runs, made from their summaries alone.

import { oneLine } from "../../base/text/plain.js";
import { WAITS } from "../../report/run-text.js";
import { withExpiries } from "../../runtime/journal/expiry.js";
import { type RunFigures, withPruned } from "../../runtime/journal/pruned.js";
import type { RunSummary } from "../../runtime/journal/summary.js";
import { metricsOf } from "../versions/metrics.js";
import type { Overview, RunRow, VersionRow } from "./model.js";

const MOST_LISTED = 1000;
const MOST_RECENT = 20;
const LONGEST_ABOUT = 200;

export const nameOf = ({ workflow, run }: RunSummary): string => `${workflow}/${run}`;

/** Runs that wait for a person, then those under way, then the rest. Each part keeps its order. */
export function byUrgency<Summary extends RunSummary>(runs: Summary[]): Summary[] {
  const rank = ({ status }: RunSummary) =>
    status === "paused" || status === "escalated" ? 0 : status === "running" ? 1 : 2;
  return runs.toSorted((a, b) => rank(a) - rank(b));
}

/** `runs` are newest first. The figures cover all of them, listed or not, and the `pruned` ones. */
export function overviewOf(project: string, recorded: RunSummary[], pruned: RunFigures[]): Overview {
  const runs = recorded.map(withExpiries);
  const listed = new Set(byUrgency(runs).slice(0, MOST_LISTED));
  return {
    project,
    total: runs.length,
    runs: runs.filter((run) => listed.has(run)).map(rowOf),
    versions: versionRows(withPruned(runs, pruned).filter(({ rehearsal }) => !rehearsal)),
  };
}

function rowOf(summary: RunSummary): RunRow {
  const { run, workflow, version, status, by, trigger, rehearsal, usage, inputs, waiting } = summary;
  const given = Object.entries(inputs ?? {}).flatMap(([name, value]) => (value === "" ? [] : `${name}: ${value}`));
  const waits = waiting.map(({ step, kind, deadline }) => ({
    headline: `${step} ${WAITS[kind]}`,
    deadline: deadline === undefined ? undefined : Date.parse(deadline),
  }));
  return {
    name: nameOf(summary),
    id: run,
    workflow,
    version,
    status,
    started: Date.parse(summary.started),
    updated: Date.parse(summary.updated),
    seconds: usage.seconds,
    clockedAt: status === "running" && summary.clocked ? Date.parse(summary.clocked) : undefined,
    failed: summary.failed?.map(oneLine),
    forkOf: summary.forked_from,
    tokens: usage.tokens,
    calls: usage.api_calls,
    cost: usage.cost,
    atLeast: usage.at_least,
    by,
    trigger,
    rehearsal,
    about: oneLine(given.join(" · ")).slice(0, LONGEST_ABOUT),
    waits: status === "paused" && waits.length === 0 ? [{ headline: "The run was interrupted" }] : waits,
  };
}

function versionRows(runs: RunFigures[]): VersionRow[] {
  const groups = new Map<string, [RunFigures, ...RunFigures[]]>();
  for (const run of runs) {
    const key = `${run.workflow}/${run.version ?? ""}`;
    if (!groups.get(key)?.push(run)) groups.set(key, [run]);
  }
  const rows = [...groups.values()].map((group) => ({
    workflow: group[0].workflow,
    version: group[0].version,
    ...metricsOf(group),
    recent: group
      .slice(0, MOST_RECENT)
      .map(({ status }) => status)
      .reverse(),
  }));
  return rows.sort((a, b) => (a.workflow < b.workflow ? -1 : Number(a.workflow > b.workflow)));
}
