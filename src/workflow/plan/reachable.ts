// The steps that a run's inputs do not rule out.
import { UserError } from "../../base/errors.js";
import { conditionReferences, evaluateCondition } from "../language/condition-eval.js";
import { fitInput } from "../language/inputs.js";
import type { ActionOf, Condition, Json, Reference, Step } from "../language/model.js";
import { stepsInside } from "../language/tree.js";
import { referencesOf, templateValue } from "../language/values.js";

type Known = Map<string, Json>;

const isKnown = (known: Known) => (reference: Reference) =>
  reference.kind === "input" && reference.path.length === 0 && known.has(reference.name);
const valueIn = (known: Known) => (reference: Reference) =>
  reference.kind === "input" ? (known.get(reference.name) ?? null) : null;

/** Leaves out a step whose `when` is false on the inputs alone, and the steps inside it. */
export function reachableSteps(steps: Step[], known: Known): Step[] {
  return steps.flatMap((step) => {
    const { action, when, standIn } = step;
    if (when && isFalse(when, known)) return [];
    const inside = reachableSteps(stepsInside(action), action.type === "workflow" ? passedTo(action, known) : known);
    return [step, ...inside, ...reachableSteps(standIn ? [standIn] : [], known)];
  });
}

function isFalse({ source, expression }: Condition, known: Known): boolean {
  const parts = expression.kind === "all" ? expression.operands : [expression];
  return parts.some((part) => {
    const condition = { source, expression: part };
    try {
      return conditionReferences(condition).every(isKnown(known)) && !evaluateCondition(condition, valueIn(known));
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  });
}

function passedTo({ workflow, with: passed }: ActionOf<"workflow">, known: Known): Known {
  const values = workflow.inputs.flatMap((input) => {
    const template = Object.hasOwn(passed, input.name) ? passed[input.name] : undefined;
    if (!template || !referencesOf(template).every(isKnown(known))) return [];
    const value = templateValue(template, valueIn(known));
    // An empty value takes a default, which baton.yaml may give.
    if (value === null || value === "") return [];
    const fitted = fitInput(input, value);
    return "value" in fitted ? [[input.name, fitted.value] as const] : [];
  });
  return new Map(values);
}
