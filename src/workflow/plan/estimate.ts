// What a run is likely to take. docs/plans.md gives the method; keep the two in step.

import type { Action, Json, LoopAction, ModelAction, Step, Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { isModelAction } from "../language/tree.js";
import { hasRole } from "../step-types/index.js";
import { findBackend, namedBackend } from "../team/choice.js";
import type { Team } from "../team/team.js";
import { Foresight } from "./foresight.js";
import { type History, median } from "./history.js";
import { criticalPath, layersOf } from "./layers.js";

export interface Estimate {
  tokens: number;
  apiCalls: number;
  /** Wall-clock, without waits for people. */
  seconds: number;
  /** USD. `null` when some model's price is unknown. */
  cost: number | null;
}

/** All that is known besides the workflow. */
export interface Knowledge {
  settings: Settings;
  history?: History;
  team?: Team;
  /** The values of the inputs that have one. Without it, any step may run. */
  inputs?: Record<string, Json>;
}

export interface StepEstimate extends Estimate {
  /** The seconds of all its steps, were they to run one at a time. */
  work: number;
  rounds?: number;
  items?: number;
  /** The fewest and the most items to expect, where the length of its list is unknown. */
  itemRange?: [number, number];
  /** It is known not to run. */
  leftOut?: boolean;
  /** For a step that acts: whether past runs gave its figures. */
  measured?: boolean;
}

export interface Forecast {
  total: Estimate;
  /** By path. A step inside a loop or a `for_each` is given for one pass. */
  steps: Map<string, StepEstimate>;
}

/**
 * `limit` has every loop run to its cap, and every retry, fallback and recovery step used. `fewest` and `most` are as
 * `likely`, with each list of unknown length at one end of its range.
 */
export type Outlook = "likely" | "limit" | "fewest" | "most";

/** How many steps act at once unless `--jobs` says otherwise. */
export const STEPS_AT_ONCE = 5;
const USUAL = {
  llm: { tokens: 2000, apiCalls: 1, seconds: 20 },
  agent: { tokens: 20_000, apiCalls: 8, seconds: 120 },
  commandSeconds: 5,
  postSeconds: 2,
  rounds: 2,
  items: 3,
  mostItems: 50,
  bytesInToken: 4,
  inputShare: 0.8,
};
const NOTHING: StepEstimate = { tokens: 0, apiCalls: 0, seconds: 0, cost: 0, work: 0 };

/** One after another. */
function sum(parts: StepEstimate[]): StepEstimate {
  return parts.reduce(
    (total, part) => ({
      tokens: total.tokens + part.tokens,
      apiCalls: total.apiCalls + part.apiCalls,
      seconds: total.seconds + part.seconds,
      cost: total.cost === null || part.cost === null ? null : total.cost + part.cost,
      work: total.work + part.work,
    }),
    NOTHING,
  );
}

function times({ tokens, apiCalls, seconds, cost, work }: StepEstimate, factor: number): StepEstimate {
  if (factor === 0) return NOTHING;
  return {
    tokens: tokens * factor,
    apiCalls: apiCalls * factor,
    seconds: seconds * factor,
    cost: cost === null ? null : cost * factor,
    work: work * factor,
  };
}

function taking(seconds: number): StepEstimate {
  return { ...NOTHING, seconds, work: seconds };
}

/** The back end that a step will use, where the files alone decide it. */
export function plannedBackend(action: ModelAction, { settings, team }: Knowledge) {
  if (action.templates?.backend) return undefined;
  const name = team ? namedBackend(action, team, settings) : (action.backend ?? settings.backend);
  return name === undefined ? undefined : findBackend(name, settings);
}

class Estimator {
  readonly steps = new Map<string, StepEstimate>();

  constructor(
    private readonly known: Knowledge,
    private readonly outlook: Outlook,
  ) {}

  /** Siblings take as long as their critical path, unless there are more of them than can act at once. */
  group(steps: Step[], prefix: string, sight: Foresight): StepEstimate {
    const estimates = new Map(
      layersOf(steps)
        .flat()
        .map((step) => [step, this.step(step, prefix + step.id, sight)]),
    );
    const total = sum([...estimates.values()]);
    const alone = sum([...estimates].flatMap(([step, estimate]) => (step.exclusive ? [estimate] : [])));
    const chain = criticalPath(steps, (step) => (step.exclusive ? 0 : (estimates.get(step)?.seconds ?? 0)));
    return { ...total, seconds: alone.seconds + Math.max(chain.seconds, (total.work - alone.work) / STEPS_AT_ONCE) };
  }

  private step(step: Step, path: string, sight: Foresight): StepEstimate {
    const attempt = this.action(step.action, step, path, sight);
    const once = this.outlook === "limit" ? this.withFailures(attempt, step, path, sight) : attempt;
    const { items, itemRange } = this.itemCount(step, path, sight);
    const leftOut = sight.isLeftOut(step);
    const all = times(once, leftOut || (step.runIf === "failure" && this.outlook !== "limit") ? 0 : (items ?? 1));
    const atOnce = step.exclusive ? 1 : Math.min(step.forEach?.maxParallel ?? STEPS_AT_ONCE, STEPS_AT_ONCE);
    const waves = Math.ceil((items ?? 1) / atOnce);
    const seconds = Math.min(all.seconds, Math.max(once.seconds * waves, all.work / STEPS_AT_ONCE));
    const estimate = {
      ...all,
      seconds,
      items,
      rounds: attempt.rounds,
      ...(leftOut ? { leftOut } : { itemRange, measured: attempt.measured }),
    };
    this.steps.set(path, estimate);
    return estimate;
  }

  private withFailures(attempt: StepEstimate, step: Step, path: string, sight: Foresight): StepEstimate {
    return sum([
      times(attempt, step.retry.maxAttempts),
      ...step.fallbacks.map((fallback) => this.action(fallback, step, `${path}/`, sight)),
      step.standIn ? this.step(step.standIn, `${path}/${step.standIn.id}`, sight) : NOTHING,
    ]);
  }

  private action(action: Action, step: Step, path: string, sight: Foresight): StepEstimate {
    if (hasRole(action, "wait", "compute")) return NOTHING;
    switch (action.type) {
      case "parallel":
        return this.group(action.steps, `${path}/`, sight);
      case "workflow":
        return this.workflow(sight.within(step, action), `${path}/`);
      case "loop": {
        const rounds = this.roundCount(action, path);
        return { ...times(this.group(action.steps, `${path}/`, sight), rounds), rounds };
      }
      default:
        return this.act(action, step, path);
    }
  }

  workflow(sight: Foresight, prefix = ""): StepEstimate {
    const { steps, prepare } = sight.workflow;
    return sum([taking(prepare ? USUAL.commandSeconds : 0), this.group(steps, prefix, sight)]);
  }

  private act(action: Action, { timeout = Number.POSITIVE_INFINITY }: Step, path: string): StepEstimate {
    const samples = this.known.history?.samples.get(path) ?? [];
    const past = (field: keyof Estimate) => median(samples.map((sample) => sample[field]));
    const timed = (usual: number) => ({
      ...taking(past("seconds") ?? Math.min(usual, timeout)),
      measured: samples.length > 0,
    });
    if (!isModelAction(action)) return timed("command" in action ? USUAL.commandSeconds : USUAL.postSeconds);

    const usual = USUAL[action.type];
    const { type, price } = plannedBackend(action, this.known) ?? {};
    const promptTokens = Math.round(Buffer.byteLength(action.prompt?.source ?? "") / USUAL.bytesInToken);
    const tokens = past("tokens") ?? usual.tokens + promptTokens;
    const perMillion = price && price.input * USUAL.inputShare + price.output * (1 - USUAL.inputShare);
    return {
      ...timed(usual.seconds),
      tokens,
      apiCalls: past("apiCalls") ?? (type === "command" ? 1 : usual.apiCalls),
      cost: past("cost") ?? (perMillion === undefined ? null : (tokens * perMillion) / 1e6),
    };
  }

  private roundCount({ maxIterations }: LoopAction, path: string): number {
    if (this.outlook === "limit") return maxIterations;
    return Math.min(maxIterations, median(this.known.history?.rounds.get(path)) ?? USUAL.rounds);
  }

  private itemCount({ forEach }: Step, path: string, sight: Foresight): Pick<StepEstimate, "items" | "itemRange"> {
    const length = forEach && sight.lengthOf(forEach);
    if (!forEach || length !== undefined) return { items: length };
    const { items } = forEach;
    const input = "kind" in items && items.kind === "input" && items.path.length === 0 ? items.name : undefined;
    const preset = sight.workflow.inputs.find(({ name }) => name === input)?.default;
    const past = this.known.history?.items.get(path) ?? [];
    const guess = median(past) ?? (Array.isArray(preset) ? preset.length : USUAL.items);
    const {
      least = Math.min(1, guess),
      most = past.reduce((a, b) => Math.max(a, b), Math.max(USUAL.mostItems, guess)),
    } = sight.boundsOf(forEach);
    const likely = Math.max(least, Math.min(guess, most));
    return { items: { fewest: least, likely, limit: likely, most }[this.outlook], itemRange: [least, most] };
  }
}

/** Without the figures that only the sums need, and without the noise of fractions. */
export function rounded({ tokens, apiCalls, seconds, cost }: Estimate): Estimate {
  return {
    tokens: Math.round(tokens),
    apiCalls: Math.round(apiCalls),
    seconds: Number(seconds.toFixed(1)),
    cost: cost === null ? null : Number(cost.toFixed(4)),
  };
}

export function forecast(workflow: Workflow, known: Knowledge, outlook: Outlook = "likely"): Forecast {
  const estimator = new Estimator(known, outlook);
  const sight = new Foresight(workflow, known.inputs ?? {}, known.settings.inputs);
  return { total: rounded(estimator.workflow(sight)), steps: estimator.steps };
}
