import type { Budget, Step } from "../workflow/language/model.js";
import type { Via } from "./events.js";
import { effectiveAction } from "./shape.js";
import type { Attempt, RunState } from "./state.js";
import type { Usage } from "./task.js";

export const NO_USAGE: Usage = { tokens: null, apiCalls: 0, cost: null };
export const WARNING_SHARE = 0.8;

/** The `resume` flag that raises each budget. */
export const BUDGET_FLAGS = {
  tokens: "--max-tokens",
  seconds: "--max-time",
  apiCalls: "--max-api-calls",
  cost: "--max-cost",
} as const satisfies Record<keyof Budget, string>;

const NOUNS: Record<keyof Budget, string> = {
  tokens: "tokens",
  seconds: "seconds",
  apiCalls: "API calls",
  cost: "USD",
};

export interface Gauge {
  name: keyof Budget;
  used: number;
  limit: number;
}

export function addUsage(a: Usage, b: Usage): Usage {
  const add = (x: number | null, y: number | null) => (x === null ? y : x + (y ?? 0));
  return { tokens: add(a.tokens, b.tokens), apiCalls: a.apiCalls + b.apiCalls, cost: add(a.cost, b.cost) };
}

/** The sums that lack a part: a back end did not report it, or was stopped before it could. */
export function incompleteSums({
  instances,
  usage: total,
}: Pick<RunState, "instances" | "usage">): ("tokens" | "cost")[] {
  const lacks = (name: "tokens" | "cost", step: Step, { usage, result, via }: Attempt) => {
    const cause = result?.error?.cause;
    if (cause === "interrupted" || cause === "timeout") return callsModel(step, via);
    // A request that was refused used no tokens, and so cost nothing.
    return usage.apiCalls > 0 && usage[name] === null && usage.tokens !== 0;
  };
  const all = [...instances.values()];
  return (["tokens", "cost"] as const).filter(
    (name) =>
      total[name] !== null && all.some(({ step, attempts }) => attempts.some((attempt) => lacks(name, step, attempt))),
  );
}

export function callsModel(step: Step, via: Via): boolean {
  const { type } = effectiveAction(step, via);
  return via.kind !== "degrade" && (type === "llm" || type === "agent");
}

export function secondsAt(state: RunState, now: number): number {
  return state.seconds + (state.acting.size > 0 ? Math.max(0, now - state.clockedAt) / 1000 : 0);
}

export function gauges(state: RunState, now: number, budget = state.budget): Gauge[] {
  const { tokens, apiCalls, cost } = state.usage;
  const all: Gauge[] = [
    { name: "tokens", used: tokens ?? 0, limit: budget.tokens },
    { name: "seconds", used: secondsAt(state, now), limit: budget.seconds },
    { name: "apiCalls", used: apiCalls, limit: budget.apiCalls },
  ];
  return budget.cost === undefined ? all : [...all, { name: "cost", used: cost ?? 0, limit: budget.cost }];
}

/** A budget of nothing, such as no API calls, is only spent once something is used. */
export function reaches({ used, limit }: Gauge, share = 1): boolean {
  return used > 0 && used >= limit * share;
}

export function spentBudgets(state: RunState, now: number, budget?: Budget): Gauge[] {
  return gauges(state, now, budget).filter((gauge) => reaches(gauge));
}

export function describeGauge({ name, used, limit }: Gauge): string {
  return `${Number(used.toFixed(name === "cost" ? 4 : 1))} of ${limit} ${NOUNS[name]}`;
}
