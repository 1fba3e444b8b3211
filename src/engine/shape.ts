// How the workflow's steps map onto bodies. `for_each` and stand-ins become containers like any other.
import { conditionReferences } from "../workflow/language/condition-eval.js";
import type { Action, ForEach, ModelAction, Step, Workflow } from "../workflow/language/model.js";
import { isModelAction, stepsInside, type Visit, walk } from "../workflow/language/tree.js";
import type { ModelChoice, Via } from "./events.js";

export type Container =
  | Extract<Action, { type: "parallel" | "loop" | "workflow" }>
  | { type: "each"; forEach: ForEach; steps: Step[] }
  | { type: "stand_in"; steps: Step[] };

export type EffectiveAction = Action | Container;

/** Caches a function of an object that never changes. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { value: Value }>();
  return (key) => {
    const entry = known.get(key) ?? { value: compute(key) };
    known.set(key, entry);
    return entry.value;
  };
}

const judgedPerItem = ({ when }: Step) =>
  when !== undefined && conditionReferences(when).some(({ kind }) => kind === "item");

/** The step that runs for each item: it has the failure policy and the checks. */
const itemSteps = memo((step: Step): Step[] => [
  {
    ...step,
    forEach: undefined,
    dependsOn: [],
    after: [],
    runIf: "success",
    when: judgedPerItem(step) ? step.when : undefined,
  },
]);

const stepsOfShell = new WeakMap<Step, Step[]>();

/** A step as its body holds it. Around a `for_each` that is a shell, which only orders and gathers. */
export const asMember = memo((step: Step): Step => {
  if (!step.forEach) return step;
  const shell: Step = {
    ...step,
    when: judgedPerItem(step) ? undefined : step.when,
    retry: { maxAttempts: 1, delay: 0 },
    onFail: "abort",
    onTimeout: undefined,
    timeout: undefined,
    fallbacks: [],
    standIn: undefined,
    degrade: undefined,
    artifacts: [],
    once: false,
    passIfOutputContains: undefined,
  };
  stepsOfShell.set(shell, itemSteps(step));
  return shell;
});

const standInSteps = memo((standIn: Step): Step[] => [{ ...standIn, after: [], runIf: "success" }]);

/** What an attempt does. */
export function effectiveAction(step: Step, via: Via = { kind: "primary" }): EffectiveAction {
  const { action, forEach, standIn } = step;
  if (forEach) return { type: "each", forEach, steps: stepsOfShell.get(step) ?? [] };
  if (via.kind === "fallback") return step.fallbacks[via.index] ?? action;
  if (via.kind === "stand_in" && standIn) return { type: "stand_in", steps: standInSteps(standIn) };
  if (!isModelAction(action)) return action;
  if (via.kind === "skill") return { ...withChoice(action, via.chosen), skill: via.skill };
  return via.kind === "primary" ? withChoice(withChoice(action, via.chosen), via) : action;
}

/** One back end's model means nothing to another. */
export function withChoice(action: ModelAction, { model, backend }: ModelChoice = {}): ModelAction {
  if (backend !== undefined) return { ...action, backend, model, templates: undefined };
  return model === undefined ? action : { ...action, model };
}

export function isContainer(effective: EffectiveAction): effective is Container {
  return effective.type === "workflow" || "steps" in effective;
}

export function stepsOf(effective: EffectiveAction): Step[] {
  return effective.type === "each" || effective.type === "stand_in" ? effective.steps : stepsInside(effective);
}

/** For each id in a list of steps, the siblings that wait for it. */
export const followersIn = memo((steps: Step[]) => {
  const followers = new Map<string, string[]>(steps.map(({ id }) => [id, []]));
  for (const step of steps) for (const id of new Set(step.after)) followers.get(id)?.push(step.id);
  return followers;
});

/** For each step of one file, the ids from the top down to it. */
export const lineagesIn = memo((workflow: Workflow) => {
  const lineages = new Map<string, string[]>();
  for (const { step, parents } of walk(workflow.steps)) {
    const inSubWorkflow = parents.some(
      (parent, index) => parent.action.type === "workflow" && parent.standIn !== (parents[index + 1] ?? step),
    );
    if (!inSubWorkflow)
      lineages.set(
        step.id,
        [...parents, step].map(({ id }) => id),
      );
  }
  return lineages;
});

/** The ids of one file's `approve` steps. */
export const approvalsIn = memo((workflow: Workflow) => {
  const isOwn = ({ step, path }: Visit) => lineagesIn(workflow).get(step.id)?.join("/") === path;
  const approvals = [...walk(workflow.steps)].filter((visit) => visit.step.action.type === "approve" && isOwn(visit));
  return new Set(approvals.map(({ step }) => step.id));
});

export const holdsApproval = memo(
  (step: Step): boolean => step.action.type === "approve" || stepsInside(step.action).some(holdsApproval),
);
