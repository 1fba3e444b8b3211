import type { Action, Command, ModelAction, Step, Workflow } from "./model.js";

/** The steps directly inside an action; for a sub-workflow, those of its file. */
export function stepsInside(action: Action): Step[] {
  if (action.type === "workflow") return action.workflow.steps;
  return action.type === "parallel" || action.type === "loop" ? action.steps : [];
}

function childrenOf(step: Step): Step[] {
  const inside = stepsInside(step.action);
  return step.standIn ? [...inside, step.standIn] : inside;
}

export interface Visit {
  step: Step;
  /** Outermost first. */
  parents: Step[];
  /** Ids from the top, joined by `/`. Unlike an id, it is unique across sub-workflows too. */
  path: string;
}

/** Every step, each before those inside it, sub-workflows and stand-ins included. */
export function* walk(steps: Step[], parents: Step[] = []): Generator<Visit> {
  for (const step of steps) {
    yield { step, parents, path: [...parents, step].map(({ id }) => id).join("/") };
    const children = childrenOf(step);
    if (children.length > 0) yield* walk(children, [...parents, step]);
  }
}

/** A run holds the results of the workflows that it uses, so one private part makes it private. */
export function isPrivate(workflow: Workflow): boolean {
  const isPrivatePart = ({ step: { action } }: Visit) => action.type === "workflow" && action.workflow.private;
  return workflow.private || [...walk(workflow.steps)].some(isPrivatePart);
}

/** The `prepare` commands of the workflows that this one uses. One that quotes a value has none to quote so early. */
export function preparationsOfParts({ steps }: Workflow): Command[] {
  const all = [...walk(steps)].flatMap(
    ({ step: { action } }) => (action.type === "workflow" && action.workflow.prepare) || [],
  );
  return [...new Map(all.filter(({ values }) => values.length === 0).map((one) => [one.source, one])).values()];
}

export function isModelAction(action: Action): action is ModelAction {
  return action.type === "llm" || action.type === "agent";
}

/** The workflows that a run uses share its memory. */
export function hasMemory(workflow: Workflow): boolean {
  const isPartWithMemory = ({ step: { action } }: Visit) => action.type === "workflow" && action.workflow.memory;
  return workflow.memory === true || [...walk(workflow.steps)].some(isPartWithMemory);
}
