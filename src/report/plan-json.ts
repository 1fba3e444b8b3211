import type { Budget } from "../workflow/language/model.js";
import type { Estimate } from "../workflow/plan/estimate.js";
import type { Plan } from "../workflow/plan/plan.js";
import { type Confinement, REASONS } from "../workflow/sandbox/policy.js";

function figures({ tokens, apiCalls, seconds, cost }: Estimate | Budget) {
  return { tokens, api_calls: apiCalls, seconds, cost: cost ?? null };
}

function sandboxJson({ sandboxed, reason, network, mounts }: Confinement) {
  return { sandboxed, sandbox_reason: REASONS[reason], ...(sandboxed && { network, mounts }) };
}

/** What `plan --json` prints. Its field names are public. */
export function planJson(plan: Plan) {
  return {
    workflow: plan.workflow.name,
    inputs: plan.workflow.inputs.map(({ name, type, required, default: usual, options, description }) => ({
      name,
      type,
      required,
      default: usual ?? null,
      options: options ?? null,
      description: description ?? null,
    })),
    layers: plan.layers,
    critical_path: plan.criticalPath,
    estimate: {
      ...figures(plan.estimate),
      range: plan.range ? { low: figures(plan.range[0]), high: figures(plan.range[1]) } : null,
      all_retries: figures(plan.limit),
      past_runs: plan.basis.runs,
    },
    budget: figures(plan.budget),
    suggested_resources: plan.suggestedResources ?? null,
    steps: plan.steps.map(({ step, path, estimate, toolsets, rounds, items, itemRange, leftOut, confinement }) => ({
      id: step.id,
      path,
      type: step.action.type,
      depends_on: step.dependsOn,
      toolsets,
      ...(confinement && sandboxJson(confinement)),
      left_out: leftOut,
      estimate: { ...figures(estimate), rounds, items, item_range: itemRange },
    })),
    gates: plan.gates,
    batches: plan.batches,
    jobs: plan.jobs.map(({ id, steps, needs, gate, runsOn, spread }) => ({
      id,
      steps,
      needs,
      environment: gate?.environment ?? null,
      runs_on: runsOn,
      spread,
    })),
    toolset_caveats: plan.caveats,
  };
}
