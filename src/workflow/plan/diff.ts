// What changed between two versions of a workflow, by meaning: spelling, layout, comments and order don't count.
import type { Action, Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { changesBetween, type FieldChange, stepFields, stepsByName, workflowFields } from "./diff-fields.js";
import { type PowerChange, powerChanges } from "./diff-powers.js";

export type { FieldChange, PowerChange };

export interface StepChange {
  /** The id. In a sub-workflow it follows that of the step that uses it: `release/publish`. */
  step: string;
  type: Action["type"];
  /** For a step that was added or removed, all that it sets. */
  fields: FieldChange[];
}

/** Plain JSON. */
export interface WorkflowDiff {
  /** Gains first, and the gravest of them first. */
  powers: PowerChange[];
  /** The workflow's own keys. */
  fields: FieldChange[];
  added: StepChange[];
  removed: StepChange[];
  changed: StepChange[];
}

/** baton.yaml on each side, for the limits that a workflow leaves to it. */
export interface DiffSettings {
  before: Settings;
  after: Settings;
}

/** `before` is undefined for a new workflow. */
export function diffWorkflows(before: Workflow | undefined, after: Workflow, settings?: DiffSettings): WorkflowDiff {
  const [old, current] = [stepsByName(before), stepsByName(after)];
  const steps = [...new Map([...old, ...current])].map(([step, visit]) => ({
    step,
    type: visit.step.action.type,
    fields: changesBetween(stepFields(old.get(step)), stepFields(current.get(step))),
  }));
  const changed = steps.filter(({ step, fields }) => old.has(step) && current.has(step) && fields.length > 0);
  return {
    powers: powerChanges(before, after, changed, settings),
    fields: changesBetween(workflowFields(before), workflowFields(after)),
    added: steps.filter(({ step }) => !old.has(step)),
    removed: steps.filter(({ step }) => !current.has(step)),
    changed,
  };
}

export function isUnchanged(diff: WorkflowDiff): boolean {
  return Object.values(diff).every((changes) => changes.length === 0);
}
