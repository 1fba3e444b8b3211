// Everything that a step's or a workflow's texts read.
import { workflowReferences } from "../step-types/flow.js";
import { actionsOf, descriptorOf } from "../step-types/index.js";
import { conditionReferences } from "./condition-eval.js";
import { GITHUB_VALUES, githubValuesIn } from "./github-values.js";
import type { Permissions, Reference, Step, Workflow } from "./model.js";
import { isModelAction, walk } from "./tree.js";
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

/** What the job's token must allow for Baton to read GitHub for a step. */
export function permissionsToRead(step: Step): Permissions[] {
  const hasToolset = actionsOf(step).some((action) => isModelAction(action) && action.toolsets.includes("github"));
  const values = hasToolset
    ? Object.values(GITHUB_VALUES)
    : githubValuesIn(stepReferences(step)).map((name) => GITHUB_VALUES[name]);
  return values.map(({ permissions }) => permissions);
}
