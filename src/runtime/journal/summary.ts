// The small files beside a run's events, which lists and estimates read without folding the run.

import { JOURNAL_FORMAT } from "../../clients/git/journal.js";
import { addUsage, incompleteSums, NO_USAGE } from "../../engine/budget.js";
import type { Start, Text, WaitKind } from "../../engine/events.js";
import { failedSteps } from "../../engine/failures.js";
import { labelOf } from "../../engine/names.js";
import {
  chainOf,
  lastAttempt,
  openWaits,
  type RunState,
  type RunStatus,
  secondsOf,
  statusOf,
} from "../../engine/state.js";
import type { Json } from "../../workflow/language/model.js";
import { isPrivate } from "../../workflow/language/tree.js";
import { asText } from "../../workflow/language/values.js";
import type { Sample } from "../../workflow/plan/history.js";

export const LONGEST_INPUT = 200;
const MOST_FAILED = 5;

export interface UsageTotals {
  /** `null` where a model was called and no back end said. */
  tokens: number | null;
  api_calls: number;
  seconds: number;
  cost: number | null;
  /** The sums that lack a part. */
  at_least?: ("tokens" | "cost")[];
}

/** state.json. */
export interface RunSummary {
  format: number;
  run: string;
  workflow: string;
  version?: string;
  status: RunStatus;
  /** ISO times. */
  started: string;
  updated: string;
  by: string;
  trigger: string;
  forked_from?: string;
  /** The commit that the run began on. */
  base: string;
  rehearsal: boolean;
  /** Each as text, cut short. */
  inputs: Record<string, string>;
  usage: UsageTotals;
  waiting: { step: string; kind: WaitKind; deadline?: string; on_timeout?: "skip" }[];
  /** While a step acts: when `usage.seconds` was read. */
  clocked?: string;
  /** The first few steps that made it fail. */
  failed?: string[];
  marks: Record<string, Json>;
  driver: Start["driver"];
  /** Why its workspace cannot travel. */
  withheld?: string;
  /** It stays off a public repository. */
  private?: boolean;
}

/** steps.json. Lists are by step path. */
export interface StepRecords {
  samples: [string, Sample][];
  rounds: [string, number][];
  items: [string, number][];
  /** Good results of steps with `degrade: cache`, by cache key. */
  cache: [string, { output?: Text; data?: Text }][];
}

export const isoTime = (at: number): string => new Date(at).toISOString();

export function usageTotals(state: RunState): UsageTotals {
  const { tokens, apiCalls, cost } = state.usage;
  const incomplete = incompleteSums(state);
  const unknown = apiCalls > 0 ? null : 0;
  return {
    tokens: tokens ?? unknown,
    api_calls: apiCalls,
    seconds: Number(state.seconds.toFixed(3)),
    cost: cost === null ? unknown : Number(cost.toFixed(8)),
    at_least: incomplete.length > 0 ? incomplete : undefined,
  };
}

export function summarise(state: RunState): RunSummary {
  const { start, workflow } = state;
  const inputs = Object.entries(state.root.scope.inputs).map(([name, value]) => [
    name,
    asText(value).slice(0, LONGEST_INPUT),
  ]);
  return {
    format: JOURNAL_FORMAT,
    run: start.run,
    workflow: workflow.name,
    version: workflow.version,
    status: statusOf(state),
    started: isoTime(start.at),
    updated: isoTime(state.updatedAt),
    by: (state.fork ?? start.origin).by.name,
    trigger: state.fork ? "fork" : start.origin.trigger,
    forked_from: state.fork?.from,
    base: start.base.commit,
    rehearsal: start.stubs !== undefined,
    inputs: Object.fromEntries(inputs),
    usage: usageTotals(state),
    waiting: openWaits(state).map(({ instance, wait: { kind, deadline } }) => ({
      step: instance.step.id,
      kind,
      deadline: deadline === undefined ? undefined : isoTime(deadline),
      on_timeout: kind === "user_input" && instance.step.onTimeout === "skip" ? ("skip" as const) : undefined,
    })),
    clocked: state.acting.size > 0 ? isoTime(state.clockedAt) : undefined,
    failed: state.end?.status === "failed" ? failedSteps(state.root).slice(0, MOST_FAILED).map(labelOf) : undefined,
    marks: Object.fromEntries(state.marks),
    driver: start.driver,
    private: isPrivate(workflow) || undefined,
    withheld: state.snapshots.at(-1)?.withheld,
  };
}

export function stepRecords(state: RunState): StepRecords {
  const records: StepRecords = { samples: [], rounds: [], items: [], cache: [] };
  for (const instance of state.instances.values()) {
    const { path, step, end } = instance;
    const last = lastAttempt(instance);
    if (!last || last.inherited || end?.status !== "success") continue;
    if (last.items) records.items.push([path, last.items.length]);
    else if (step.action.type === "loop") records.rounds.push([path, last.bodies.length]);
    else if (last.executor) {
      const usage = chainOf(instance)
        .map((attempt) => attempt.usage)
        .reduce(addUsage, NO_USAGE);
      records.samples.push([path, { ...usage, seconds: secondsOf(instance) }]);
    }
    const { cacheKey, output, data, error } = last.result ?? {};
    if (cacheKey && !error) records.cache.push([cacheKey, { output, data }]);
  }
  return records;
}
