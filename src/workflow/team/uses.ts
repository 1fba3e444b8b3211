import type { ModelAction, Workflow } from "../language/model.js";
import { isModelAction, type Visit, walk } from "../language/tree.js";

export interface ModelUse extends Visit {
  action: ModelAction;
  /** It is one of the step's `fallbacks`, so it may never run. */
  fallback: boolean;
}

/** Every place where a workflow may call a model. */
export function modelUses(workflow: Workflow): ModelUse[] {
  return [...walk(workflow.steps)].flatMap((visit) =>
    [visit.step.action, ...visit.step.fallbacks].flatMap((action, index) =>
      isModelAction(action) ? [{ ...visit, action, fallback: index > 0 }] : [],
    ),
  );
}
