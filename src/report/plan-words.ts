// The parts of a plan as phrases, for the terminal and for Markdown alike.

import { count, number } from "../base/text/amounts.js";
import type { Step } from "../workflow/language/model.js";
import { hasMemory } from "../workflow/language/tree.js";
import { exceeded, MEASURES } from "../workflow/plan/budget.js";
import { type Estimate, STEPS_AT_ONCE } from "../workflow/plan/estimate.js";
import type { Job } from "../workflow/plan/jobs.js";
import type { Plan, PlannedGate, PlannedStep } from "../workflow/plan/plan.js";
import { REASONS } from "../workflow/sandbox/policy.js";

/** Makes a piece of the workflow's own text safe to show. */
export type Quote = (text: string) => string;

const NAMES_SHOWN = 8;

/** The first few names, and how many more there are. */
export function some(names: string[], quote: Quote, separator = ", "): string {
  const more = names.length > NAMES_SHOWN + 1 ? names.length - NAMES_SHOWN : 0;
  const shown = names.slice(0, names.length - more).map((name) => quote(name));
  return shown.join(separator) + (more > 0 ? ` and ${number(more)} more` : "");
}

function actionWords({ action }: Step, { rounds, toolsets }: PlannedStep, quote: Quote): (string | undefined)[] {
  switch (action.type) {
    case "llm":
    case "agent":
      return [
        action.type === "agent" ? `tools: ${toolsets.join(", ") || "none"}` : undefined,
        action.mcp?.length ? `MCP servers: ${some(action.mcp, quote)}` : undefined,
        action.agent && `as ${quote(action.agent)}`,
        action.skill && `skill ${quote(action.skill)}`,
        action.model && `model ${quote(action.model)}`,
        action.templates?.model && `model ${quote(action.templates.model.source)}`,
        action.templates?.backend && `back end ${quote(action.templates.backend.source)}`,
        action.effort && `${action.effort} effort`,
        action.session && `session ${quote(action.session)}`,
        action.maxTurns ? `at most ${count(action.maxTurns, "turn")}` : undefined,
      ];
    case "loop":
      return [
        `${rounds} of at most ${count(action.maxIterations, "round")}`,
        action.until && `until ${quote(action.until)}`,
      ];
    case "workflow":
      return [`uses ${quote(action.uses)}`];
    case "approve":
      return [
        "waits for a person",
        action.revise?.length ? `revise sends back ${some(action.revise, quote)}` : undefined,
      ];
    case "user_input":
      return ["waits for a person"];
    default:
      return [];
  }
}

/** A command that no agent comes before is not remarked on. */
function sandboxWords({ confinement, toolsets }: PlannedStep, quote: Quote): string | undefined {
  if (!confinement || confinement.reason === "before") return undefined;
  const { sandboxed, reason, network, mounts } = confinement;
  if (!sandboxed) return `not sandboxed (${REASONS[reason].replaceAll("`", "")})`;
  return [
    "sandboxed",
    toolsets.includes("web") && "reaches the public web",
    network.length > 0 && `reaches ${some(network, quote)}`,
    mounts.length > 0 && `reads ${some(mounts, quote)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function stepWords(planned: PlannedStep, quote: Quote): string {
  const { step, items, itemRange, leftOut } = planned;
  return [
    leftOut && "not run with these inputs",
    ...actionWords(step, planned, quote),
    sandboxWords(planned, quote),
    items !== undefined && `for each of ${itemRange ? "about " : ""}${count(items, "item")}`,
    step.when && `when ${quote(step.when.source)}`,
    step.runIf !== "success" && `run_if ${step.runIf}`,
    step.secrets.length > 0 && `secrets ${some(step.secrets, quote)}`,
    step.retry.maxAttempts > 1 && `up to ${step.retry.maxAttempts} tries`,
    step.standIn && `stand-in ${quote(step.standIn.id)}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function gateWords({ type, environment, when }: PlannedGate, quote: Quote): string {
  const where = environment ? `the environment ${quote(environment)}` : "a comment";
  return `${type === "approve" ? "approval" : "answer"}, on GitHub through ${where}${when ? `, when ${quote(when)}` : ""}`;
}

export function jobWords({ steps, needs, gate, spread }: Job, quote: Quote): string {
  return [
    some(steps, quote) || "starts the run",
    needs.length > 0 && `after ${some(needs, quote)}`,
    gate && `environment ${quote(gate.environment)}`,
    spread && `${spread} in a matrix`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** A label, the estimate, the figure with all retries, the budget, and a warning. Unknown and idle rows are left out. */
export function estimateRows({ estimate, range, limit, budget }: Plan): string[][] {
  const over = exceeded(estimate, budget);
  const shown = MEASURES.filter(({ field }) => field !== "cost" || estimate.cost || budget.cost !== undefined);
  return shown.map((measure) => {
    const { field, label, show } = measure;
    const figure = ({ [field]: amount }: Estimate) => (amount === null ? "unknown" : show(amount));
    const [low, high] = range?.map(figure) ?? [];
    const figures = [figure(estimate) + (low === high ? "" : ` (${low} to ${high})`), figure(limit)];
    const allowed = budget[field];
    return [label, ...figures, allowed === undefined ? "none" : show(allowed), over.includes(measure) ? "over" : ""];
  });
}

export function basisWords({ basis: { runs, measured, steps } }: Plan): string {
  if (measured === 0) return "from rules of thumb, with no past run to go by";
  return `from ${count(runs, "past run")}${measured < steps ? `, for ${number(measured)} of ${count(steps, "step")}` : ""}`;
}

export function resourcesBlock(resources: Record<string, number>): string {
  return ["resources:", ...Object.entries(resources).map(([key, limit]) => `  ${key}: ${limit}`)].join("\n");
}

export function noteSentences({ workflow, steps: planned, batches, caveats }: Plan, quote: Quote): string[] {
  const ready = batches.map(
    ({ steps, size }) =>
      `A batch of ${number(size)} steps is ready at once (${some(steps, quote)}); ${STEPS_AT_ONCE} act at a time unless --jobs says otherwise.`,
  );
  const unknown = planned.flatMap(({ path, itemRange }) =>
    itemRange
      ? `The list of ${quote(path)} is not known yet: the range is for ${itemRange.map(number).join(" to ")} items.`
      : [],
  );
  return [
    ...(hasMemory(workflow) ? [`It keeps memory at ${quote(`refs/baton/memory/${workflow.name}`)}.`] : []),
    ...unknown,
    ...ready,
    ...caveats.map(({ steps, text }) => `Toolsets are not fully enforced for ${some(steps, quote)}: ${text}.`),
  ];
}
