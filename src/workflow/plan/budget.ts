import { dollars, duration, number } from "../../base/text/amounts.js";
import type { Diagnostic, Place } from "../language/diagnostic.js";
import type { Budget, Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { type Estimate, forecast, type Knowledge } from "./estimate.js";

export interface Measure {
  field: keyof Budget;
  /** Its key under `resources`. */
  key: string;
  label: string;
  show: (amount: number) => string;
}

export const MEASURES: Measure[] = [
  { field: "tokens", key: "max_tokens", label: "tokens", show: number },
  { field: "apiCalls", key: "max_api_calls", label: "API calls", show: number },
  { field: "seconds", key: "max_time", label: "time", show: duration },
  { field: "cost", key: "max_cost", label: "cost", show: dollars },
];

const SPARE = 1.2;

const DEFAULT_BUDGET: Budget = { tokens: 100_000, seconds: 600, apiCalls: 50 };

export function setsNoBudget(workflow: Workflow, settings: Settings): boolean {
  return Object.keys({ ...settings.resources, ...workflow.resources }).length === 0;
}

/** The workflow's `resources` over those of baton.yaml. With none anywhere, there is room for twice the estimate. */
export function budgetOf(workflow: Workflow, known: Knowledge): Budget {
  if (!setsNoBudget(workflow, known.settings)) {
    return { ...DEFAULT_BUDGET, ...known.settings.resources, ...workflow.resources };
  }
  const estimate = forecast(workflow, known).total;
  const roomFor = (field: "tokens" | "seconds" | "apiCalls") =>
    Math.max(DEFAULT_BUDGET[field], Math.ceil(2 * estimate[field]));
  return { tokens: roomFor("tokens"), seconds: roomFor("seconds"), apiCalls: roomFor("apiCalls") };
}

export function exceeded(estimate: Estimate, budget: Budget): Measure[] {
  return MEASURES.filter(({ field }) => (estimate[field] ?? 0) > (budget[field] ?? Number.POSITIVE_INFINITY));
}

/** A whole `resources` block: the workflow's own limits, raised where the estimate would not have 20% to spare. */
export function suggestedResources(estimate: Estimate, budget: Budget, workflow: Workflow): Record<string, number> {
  const entries = MEASURES.flatMap(({ field, key }) => {
    const unit = field === "cost" ? 100 : 1;
    const needed = Math.ceil(Number(((estimate[field] ?? 0) * SPARE * unit).toFixed(6))) / unit;
    const limit = needed > (budget[field] ?? needed) ? needed : workflow.resources[field];
    return limit === undefined ? [] : [[key, limit]];
  });
  return Object.fromEntries(entries);
}

/** One warning, however many limits are too low. `place` is that of `resources`, or of the file's start. */
export function budgetWarnings(workflow: Workflow, known: Knowledge, place: Place): Diagnostic[] {
  if (setsNoBudget(workflow, known.settings)) return [];
  const estimate = forecast(workflow, known).total;
  const budget = budgetOf(workflow, known);
  const over = exceeded(estimate, budget).map(
    ({ field, label, show }) => `${label} ${show(estimate[field] ?? 0)} against ${show(budget[field] ?? 0)}`,
  );
  if (over.length === 0) return [];
  const limits = Object.entries(suggestedResources(estimate, budget, workflow)).map((entry) => entry.join(": "));
  return [
    {
      ...place,
      severity: "warning",
      code: "budget-below-estimate",
      message: `the estimate is over the budget, so a run may pause: ${over.join(", ")}`,
      fix: `For 20% to spare, write resources: {${limits.join(", ")}}`,
    },
  ];
}
