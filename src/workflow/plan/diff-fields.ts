// A step or a workflow as a flat list of keys in the flat spelling, less those at their defaults.
import { writeJson } from "../../base/json.js";
import type {
  Action,
  Command,
  Condition,
  Json,
  Reference,
  SandboxKeys,
  Step,
  Template,
  Workflow,
} from "../language/model.js";
import { type Visit, walk } from "../language/tree.js";
import { asText, isRecord } from "../language/values.js";
import { MEASURES } from "./budget.js";
import { allowOf, describeAllow, describeTrigger } from "./powers.js";

export interface FieldChange {
  key: string;
  /** Absent where the key is not set. */
  before?: string;
  after?: string;
}

/** `shown` is as it was typed. `meaning` is the same for `{{topic}}` and `{{input.topic}}`. */
type Fields = Map<string, { shown: string; meaning: string }>;
type Value = string | number | boolean | (string | Template)[] | Template | Command | Condition | undefined;
type Values = Record<string, Value>;

const USUAL_TIMEOUT = 1800;

export function changesBetween(before: Fields, after: Fields): FieldChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((key) => before.get(key)?.meaning !== after.get(key)?.meaning)
    .map((key) => ({ key, before: before.get(key)?.shown, after: after.get(key)?.shown }));
}

/** Ids are unique in a file, so a step that moves into a loop is still the same step. */
export function nameOf({ step, parents }: Visit): string {
  const users = parents.filter(({ action }, index) => {
    const inner = parents[index + 1] ?? step;
    return action.type === "workflow" && inner !== parents[index]?.standIn;
  });
  return [...users, step].map(({ id }) => id).join("/");
}

export function stepsByName(workflow: Workflow | undefined): Map<string, Visit> {
  return new Map([...walk(workflow?.steps ?? [])].map((visit) => [nameOf(visit), visit]));
}

function fieldsOf(values: Values): Fields {
  const fields: Fields = new Map();
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined || value === false || (Array.isArray(value) && value.length === 0)) continue;
    if (typeof value === "object" && "source" in value) {
      fields.set(key, { shown: value.source.trimEnd(), meaning: writeJson(meaningOf(value)) });
    } else {
      const items = [value].flat();
      fields.set(key, {
        shown: items.map((item) => (typeof item === "object" ? item.source : item)).join(", "),
        meaning: JSON.stringify(items.map((item) => (typeof item === "object" ? meaningOf(item) : item))),
      });
    }
  }
  return fields;
}

/** A block scalar ends in a newline and the same text in quotes does not, so that is left out. */
function meaningOf(value: Template | Command | Condition): unknown {
  if ("expression" in value) return value.expression;
  if ("script" in value) return [value.script.trimEnd(), value.values];
  const last = value.parts.at(-1);
  return typeof last === "string" ? [...value.parts.slice(0, -1), last.trimEnd()].filter(Boolean) : value.parts;
}

function under(prefix: string, values: Values): Values {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]));
}

function merged(parts: Values[]): Values {
  return Object.fromEntries(parts.flatMap((part) => Object.entries(part)));
}

function unless<T>(usual: T, value: T): T | undefined {
  return value === usual ? undefined : value;
}

/** With the keys of each object in order. */
function json(value: Json | undefined): string | undefined {
  return value === undefined || typeof value === "string" ? value : writeJson(sorted(value));
}

function sorted(value: Json): Json {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, inner]) => [key, sorted(inner)]));
}

export function workflowFields(workflow: Workflow | undefined): Fields {
  if (!workflow) return new Map();
  const { name, description, version, author, resources, notifyOnFailure: notify } = workflow;
  const triggers = workflow.triggers.map((trigger) => describeTrigger(trigger) + describeAllow(allowOf(trigger)));
  return fieldsOf({
    name,
    description: unless("", description),
    version,
    author,
    tags: workflow.tags.toSorted(),
    trigger: triggers.sort(),
    ...under("resources", Object.fromEntries(MEASURES.map(({ key, field }) => [key, resources[field]]))),
    "error_handling.notify": notify?.length === 0 || notify?.toSorted(),
    branch_pattern: workflow.branchPattern,
    workspace: unless("auto", workflow.workspace),
    copy: workflow.copy,
    private: unless(false, workflow.private),
    memory: workflow.memory,
    concurrency: unless("queue", workflow.concurrency),
    ...interfaceValues(workflow),
  });
}

/** The keys that also count when a workflow is used by another. */
function interfaceValues({ inputs, outputs, prepare, sandbox }: Workflow): Values {
  return merged([
    { prepare, ...sandboxValues(sandbox) },
    // A slash command's text fills the first input, so its place has a meaning.
    { "inputs.first": inputs.length > 1 ? inputs[0]?.name : undefined },
    ...inputs.map(({ name, type, required, description, options, default: preset }) =>
      under(`inputs.${name}`, { type, required, description, default: json(preset), options: options?.map(asText) }),
    ),
    ...outputs.map(({ name, type, value }) => under(`outputs.${name}`, { type: unless("text", type), value })),
  ]);
}

export function stepFields(visit: Visit | undefined): Fields {
  if (!visit) return new Map();
  const { step, parents } = visit;
  const { placement, output, retry, degrade } = step;
  return fieldsOf({
    ...actionValues(step.action),
    name: step.name,
    [parents.at(-1)?.standIn === step ? "stands_in_for" : "inside"]: parents.at(-1)?.id,
    depends_on: step.dependsOn.toSorted(),
    when: step.when,
    run_if: unless("success", step.runIf),
    ...forEachValues(step),
    ...under("env", step.env),
    secrets: step.secrets.toSorted(),
    ...sandboxValues(step.sandbox),
    ...under("permissions", placement.permissions ?? {}),
    timeout: unless(USUAL_TIMEOUT, step.timeout),
    on_timeout: step.onTimeout,
    ...(retry.maxAttempts > 1 &&
      under("retry", {
        max_attempts: retry.maxAttempts,
        delay: retry.delay,
        backoff: retry.backoff,
        on_timeout: retry.timeoutModel,
      })),
    on_fail: step.onFail === "next_round" ? "retry" : unless("abort", step.onFail),
    ...merged(step.fallbacks.map((fallback, index) => under(`fallbacks.${index + 1}`, actionValues(fallback)))),
    degrade: degrade?.kind === "value" ? degrade.value : degrade?.kind,
    ...under("output", { ...output, type: unless("text", output.type), schema: json(output.schema) }),
    ...under("artifacts", numbered(step.artifacts)),
    once: step.once,
    pass_if_output_contains: step.passIfOutputContains,
    on_output_missing: unless("fail", step.onOutputMissing),
    parallel: step.exclusive && "false",
    notify: step.notify.toSorted(),
    job: placement.job,
    runs_on: [placement.runsOn ?? []].flat(),
    spread: placement.spread,
    ...(placement.environment && { environment: placement.environment }),
  });
}

function sandboxValues({ enabled, network, mounts }: SandboxKeys = {}): Values {
  return { sandbox: enabled?.toString(), network: network?.toSorted(), mounts: mounts?.toSorted() };
}

function numbered(values: Value[]): Values {
  return Object.fromEntries(values.map((value, index) => [index + 1, value]));
}

function forEachValues({ forEach }: Step): Values {
  if (!forEach) return {};
  const { items, maxParallel: max_parallel } = forEach;
  if (!Array.isArray(items)) return { for_each: `{{${referenceName(items)}}}`, max_parallel };
  const values = items.map((item) => ("template" in item ? item.template : json(item.value)));
  return { for_each: items.length === 0 && "[]", ...under("for_each", numbered(values)), max_parallel };
}

function referenceName(reference: Reference): string {
  const { kind } = reference;
  const step = kind === "step" && [...(reference.previous ? ["previous"] : []), reference.step];
  const root = step || (kind === "run" ? [] : kind === "last_run" ? [kind, "outputs"] : [kind]);
  const name = "name" in reference ? reference.name : "field" in reference ? reference.field : [];
  return root.concat(name, "path" in reference ? reference.path : []).join(".");
}

function actionValues(action: Action): Values {
  switch (action.type) {
    case "parallel":
      return { type: action.type };
    case "loop":
      return {
        type: action.type,
        until: action.until,
        max_iterations: action.maxIterations,
        on_max_iterations: unless("escalate", action.onMaxIterations),
        stall_after: action.stallAfter,
        // The last step gives the verdict.
        last_step: action.until && action.steps.at(-1)?.id,
      };
    case "workflow":
      return {
        type: action.type,
        uses: action.uses,
        session: action.session,
        ...under("with", action.with),
        ...interfaceValues(action.workflow),
      };
    case "approve": {
      const { byComment, ...rest } = action;
      return { ...rest, approvers: byComment ? "writers" : action.approvers };
    }
    case "merge_reviews":
      return { type: action.type, from: action.reviewers.toSorted() };
    case "llm":
    case "agent": {
      const { templates, maxTurns, idleTimeout, toolsets, mcp, ...rest } = action;
      const lists = { toolsets: toolsets.toSorted(), mcp: mcp?.toSorted() };
      return { ...rest, ...templates, ...lists, max_turns: maxTurns, idle_timeout: idleTimeout };
    }
    default:
      return { ...action };
  }
}
