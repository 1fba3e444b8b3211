// The limits that would see a run through to its end.
import type { Budget } from "../workflow/language/model.js";
import { DEFAULT_SETTINGS } from "../workflow/language/settings.js";
import { forecast, type StepEstimate } from "../workflow/plan/estimate.js";
import { BUDGET_FLAGS, gauges, reaches } from "./budget.js";
import { type Body, type Instance, lastAttempt, type RunState, resultBodies } from "./state.js";

const SPARE = 1.5;
/** The part of an estimate that each budget grows with. */
const GROWS_WITH = { tokens: "tokens", apiCalls: "apiCalls", seconds: "work", cost: "tokens" } as const;

/**
 * Each limit that is spent, or that the remaining steps would pass, raised. Their estimate is scaled by how the steps
 * so far compared with theirs. A spent limit gets at least twice what was used.
 */
export function neededLimits(state: RunState, now: number): Partial<Budget> {
  const { steps } = forecast(state.workflow, { settings: DEFAULT_SETTINGS, inputs: state.root.scope.inputs });
  const raised = gauges(state, now).flatMap((gauge) => {
    const { name, used, limit } = gauge;
    const { done, left } = progressOf(state, steps, GROWS_WITH[name]);
    const rate = done > 0 ? used / done : name === "cost" ? 0 : 1;
    const needed = Math.max(used + SPARE * left * rate, reaches(gauge) ? 2 * used : 0);
    const unit = name === "cost" ? 100 : 1;
    return needed > limit ? [[name, Math.ceil(needed * unit) / unit]] : [];
  });
  return Object.fromEntries(raised);
}

export function raiseFlags(state: RunState, now: number): string {
  const limits = neededLimits(state, now);
  return gauges(state, now)
    .flatMap(({ name }) => (limits[name] === undefined ? [] : `${BUDGET_FLAGS[name]} ${limits[name]}`))
    .join(" ");
}

function progressOf(state: RunState, steps: Map<string, StepEstimate>, field: "tokens" | "apiCalls" | "work") {
  const whole = (path: string) => steps.get(path)?.[field] ?? 0;
  const perItem = (path: string) => whole(path) / (steps.get(path)?.items || 1);
  const sum = <T>(list: Iterable<T>, of: (one: T) => number) => [...list].reduce((total, one) => total + of(one), 0);
  const leftIn = (body: Body): number => sum(body.instances.values(), leftOf);
  function leftOf(instance: Instance): number {
    const { end, path, body } = instance;
    const attempt = lastAttempt(instance);
    if (end) return 0;
    if (!attempt || attempt.executor) return body.item ? perItem(path) : whole(path);
    const unopened = attempt.items ? attempt.items.length - attempt.bodies.length : 0;
    // A loop may need one more round.
    const round = attempt.bodies.at(-1)?.iteration ? perItem(path) / (steps.get(path)?.rounds || 1) : 0;
    return sum(resultBodies(instance), leftIn) + unopened * perItem(path) + round;
  }
  const acted = ({ attempts }: Instance) => attempts.filter(({ executor, inherited }) => executor && !inherited).length;
  return {
    done: sum(state.instances.values(), (instance) => acted(instance) * perItem(instance.path)),
    left: leftIn(state.root),
  };
}
