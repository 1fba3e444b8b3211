// Everything that a step's or a workflow's texts read.
import { workflowReferences } from "../step-types/flow.js";
import { actionsOf, descriptorOf } from "../step-types/index.js";
import { conditionReferences } from "./condition-eval.js";
import type { Reference, Step, Workflow } from "./model.js";
import { walk } from "./tree.js";
import { referencesOf } from "./values.js";

export function allReferences(workflow: Workflow): Reference[] {
  return [...workflowReferences(workflow), ...[...walk(workflow.steps)].flatMap(({ step }) => stepReferences(step))];
}

/** Without those of the steps inside it. */
export function stepReferences(step: Step): Reference[] {
  const { items = [] } = step.forEach ?? {};
  const templates = [
    ...Object.values(step.env),
    ...step.artifacts,
    step.output.path,
    step.degrade?.kind === "value" ? step.degrade.value : undefined,
    ...(Array.isArray(items) ? items.map((item) => ("template" in item ? item.template : undefined)) : []),
  ];
  return [
    ...templates.flatMap(referencesOf),
    ...(Array.isArray(items) ? [] : [items]),
    ...(step.when ? conditionReferences(step.when) : []),
    ...actionsOf(step).flatMap((action) => descriptorOf(action).references(action)),
  ];
}
