// A workflow as a person wants to see it before it runs.

import type { Action, Budget, Step, Toolset, Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { isModelAction, stepsInside, walk } from "../language/tree.js";
import { type Confinement, confinementsOf } from "../sandbox/policy.js";
import { toolsetCaveat } from "../team/catalog.js";
import { type Team, toolsetsOf } from "../team/team.js";
import { modelUses } from "../team/uses.js";
import { budgetOf, exceeded, suggestedResources } from "./budget.js";
import {
  type Estimate,
  type Forecast,
  forecast,
  type Knowledge,
  plannedBackend,
  rounded,
  STEPS_AT_ONCE,
} from "./estimate.js";
import type { History } from "./history.js";
import { type Job, type Layout, placeJobs } from "./jobs.js";
import { criticalPath, layersOf } from "./layers.js";

export interface PlannedStep {
  step: Step;
  path: string;
  /** How many steps it is inside. */
  depth: number;
  /** Among its siblings, from 0. */
  layer: number;
  estimate: Estimate;
  /** The rounds and items that the estimate counts. */
  rounds?: number;
  items?: number;
  itemRange?: [number, number];
  leftOut?: boolean;
  /** An agent's, less those that its persona leaves out. */
  toolsets: Toolset[];
  /** On this machine. Absent for a step that starts no program and no model. */
  confinement?: Confinement;
}

export interface PlannedGate {
  step: string;
  type: "approve" | "user_input";
  /** Absent where the run parks and asks in a comment. */
  environment?: string;
  when?: string;
}

export interface Plan {
  workflow: Workflow;
  /** Ids of the top-level steps. */
  layers: string[][];
  criticalPath: string[];
  /** By layer, each step before those inside it. */
  steps: PlannedStep[];
  estimate: Estimate;
  /** With each list of unknown length at the two ends of its range. */
  range?: [Estimate, Estimate];
  /** With every loop at its cap, and every retry and fallback used. */
  limit: Estimate;
  /** How many of the steps that act had past runs to go by. */
  basis: { runs: number; measured: number; steps: number };
  budget: Budget;
  /** The `resources` block to write, when the estimate is over the budget. */
  suggestedResources?: Record<string, number>;
  gates: PlannedGate[];
  /** Where over five steps are ready together. */
  batches: { steps: string[]; size: number }[];
  jobs: Job[];
  /** Where a back end cannot hold agents to their toolsets. */
  caveats: { steps: string[]; text: string }[];
}

export function planWorkflow(
  workflow: Workflow,
  settings: Settings,
  history?: History,
  team?: Team,
  inputs?: Knowledge["inputs"],
): Plan {
  const known = { settings, history, team, inputs };
  const likely = forecast(workflow, known);
  const budget = budgetOf(workflow, known);
  const layout = placeJobs(workflow, settings);
  const confinements = confinementsOf(workflow, { settings: settings.sandbox });
  const steps = [...plannedSteps(workflow.steps, [], likely, known)].map((planned) => ({
    ...planned,
    confinement: withBackendHosts(confinements.get(planned.path), planned.step.action, known),
  }));
  const acting = [...likely.steps.values()].filter(({ measured }) => measured !== undefined);
  const measured = acting.filter((estimate) => estimate.measured).length;
  const isOver = exceeded(likely.total, budget).length > 0;
  const ids = (members: Step[]) => members.map(({ id }) => id);
  return {
    workflow,
    layers: layersOf(workflow.steps).map(ids),
    criticalPath: ids(criticalPath(workflow.steps, ({ id }) => likely.steps.get(id)?.seconds ?? 0).steps),
    steps,
    estimate: likely.total,
    range: steps.some(({ itemRange }) => itemRange)
      ? [forecast(workflow, known, "fewest").total, forecast(workflow, known, "most").total]
      : undefined,
    limit: forecast(workflow, known, "limit").total,
    basis: { runs: history?.runs ?? 0, measured, steps: acting.length },
    budget,
    suggestedResources: isOver ? suggestedResources(likely.total, budget, workflow) : undefined,
    gates: gatesOf(workflow, layout),
    batches: batchesOf(steps.filter(({ leftOut }) => !leftOut)),
    jobs: layout.jobs,
    caveats: caveatsOf(workflow, known, confinements),
  };
}

function* plannedSteps(steps: Step[], parents: string[], likely: Forecast, known: Knowledge): Generator<PlannedStep> {
  for (const [layer, members] of layersOf(steps).entries()) {
    for (const step of members) {
      const path = [...parents, step.id].join("/");
      const figures = likely.steps.get(path);
      if (!figures) continue;
      const { rounds, items, itemRange, leftOut } = figures;
      const toolsets = grantedToolsets(step.action, known);
      yield {
        step,
        path,
        depth: parents.length,
        layer,
        estimate: rounded(figures),
        rounds,
        items,
        itemRange,
        leftOut,
        toolsets,
      };
      yield* plannedSteps(stepsInside(step.action), [...parents, step.id], likely, known);
    }
  }
}

function withBackendHosts(confinement: Confinement | undefined, action: Action, known: Knowledge) {
  const hosts = (isModelAction(action) && plannedBackend(action, known)?.network) || [];
  return confinement && { ...confinement, network: [...confinement.network, ...hosts] };
}

function grantedToolsets(action: Action, { team }: Knowledge): Toolset[] {
  if (!isModelAction(action)) return [];
  return team ? toolsetsOf(team, action) : action.toolsets;
}

function caveatsOf(workflow: Workflow, known: Knowledge, confinements: Map<string, Confinement>): Plan["caveats"] {
  const steps = new Map<string, Set<string>>();
  for (const { action, path } of modelUses(workflow)) {
    const backend = action.type === "agent" ? plannedBackend(action, known) : undefined;
    const sandboxed = confinements.get(path)?.sandboxed === true;
    const caveat = backend && toolsetCaveat(backend.type, grantedToolsets(action, known), sandboxed);
    if (caveat) steps.set(caveat, (steps.get(caveat) ?? new Set<string>()).add(path));
  }
  return [...steps].map(([text, paths]) => ({ steps: [...paths], text }));
}

function gatesOf(workflow: Workflow, layout: Layout): PlannedGate[] {
  const environments = new Map(layout.gates.map(({ step, environment }) => [step, environment]));
  return [...walk(workflow.steps)].flatMap(({ step: { action, when }, path }) =>
    action.type === "approve" || action.type === "user_input"
      ? [{ step: path, type: action.type, environment: environments.get(path), when: when?.source }]
      : [],
  );
}

/** A layer of siblings counts each item of a `for_each`, and the widest layer of each container in it. */
function batchesOf(steps: PlannedStep[]): Plan["batches"] {
  const layers = new Map<string, { steps: string[]; size: number }>();
  const widest = new Map<string, number>();
  // Backwards, so that the steps inside a container are counted before it is.
  for (const { step, path, layer, items = 1 } of steps.toReversed()) {
    const parent = path.slice(0, -step.id.length);
    const key = `${parent} ${layer}`;
    const batch = layers.get(key) ?? { steps: [], size: 0 };
    layers.set(key, batch);
    batch.steps.push(path);
    batch.size += items * (widest.get(`${path}/`) ?? 1);
    widest.set(parent, Math.max(widest.get(parent) ?? 0, batch.size));
  }
  const tellsNothingNew = ({ steps: [only, second], size }: Plan["batches"][number]) =>
    !second && widest.get(`${only}/`) === size;
  return [...layers.values()]
    .filter((batch) => batch.size > STEPS_AT_ONCE && !tellsNothingNew(batch))
    .map(({ steps: paths, size }) => ({ steps: paths.reverse(), size }))
    .reverse();
}
