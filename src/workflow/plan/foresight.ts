// What a workflow's inputs settle before it runs: which steps are left out, and how long each list is.

import { UserError } from "../../base/errors.js";
import { evaluateCondition } from "../language/condition-eval.js";
import { chosenValue, fitInput } from "../language/inputs.js";
import { itemsOf } from "../language/items.js";
import type { ActionOf, Expression, ForEach, Json, Step, Workflow } from "../language/model.js";
import { stepsInside } from "../language/tree.js";
import { isRecord, own, type Resolve, templateValue } from "../language/values.js";
import { layersOf } from "./layers.js";

/** For one workflow file. An input that is not among `inputs` is not known yet. */
export class Foresight {
  private readonly steps = new Map<string, { step: Step; parent?: Step }>();
  private readonly leftOut = new Map<Step, boolean>();

  constructor(
    readonly workflow: Workflow,
    private readonly inputs: Record<string, Json>,
    private readonly defaults: Record<string, Json>,
    private readonly isUnused = false,
  ) {
    const add = (step: Step, parent?: Step) => {
      this.steps.set(step.id, { step, parent });
      if (step.action.type !== "workflow") for (const child of stepsInside(step.action)) add(child, step);
      if (step.standIn) add(step.standIn, step);
    };
    for (const step of workflow.steps) add(step);
  }

  /** Whether it surely does not run. Ask of a step's dependencies first, or a long chain makes a deep recursion. */
  isLeftOut(step: Step): boolean {
    const known = this.leftOut.get(step);
    if (known !== undefined) return known;
    const { parent } = this.steps.get(step.id) ?? {};
    const dependencies = step.runIf === "success" ? step.dependsOn.flatMap((id) => this.steps.get(id)?.step ?? []) : [];
    const isLeftOut =
      this.isUnused ||
      (step.when !== undefined && this.truthOf(step.when.expression) === false) ||
      [...(parent ? [parent] : []), ...dependencies.filter((other) => !this.fansOut(other))].some((other) =>
        this.isLeftOut(other),
      );
    this.leftOut.set(step, isLeftOut);
    return isLeftOut;
  }

  /** The steps that may run, with those inside them and in the files that they use. */
  reachable(steps = this.workflow.steps): Step[] {
    return layersOf(steps)
      .flat()
      .flatMap((step) => {
        if (this.isLeftOut(step)) return [];
        const { action, standIn } = step;
        const inside =
          action.type === "workflow" ? this.within(step, action).reachable() : this.reachable(stepsInside(action));
        return [step, ...inside, ...this.reachable(standIn ? [standIn] : [])];
      });
  }

  lengthOf(forEach: ForEach): number | undefined {
    return Array.isArray(forEach.items) ? forEach.items.length : ifKnown(() => itemsOf(forEach, this.resolve).length);
  }

  /** The `minItems` and `maxItems` of the schema that a list comes from. */
  boundsOf({ items }: ForEach): { least?: number; most?: number } {
    if (Array.isArray(items) || items.kind !== "step") return {};
    const inside = (outer: Json | undefined, name: string) => (isRecord(outer) ? own(outer, name) : undefined);
    const whole = this.steps.get(items.step)?.step.output.schema;
    const schema = items.path.reduce<Json | undefined>(
      (outer, name) => inside(inside(outer, "properties"), name),
      whole,
    );
    const [least, most] = ["minItems", "maxItems"].map((name) => inside(schema, name));
    return { least: typeof least === "number" ? least : undefined, most: typeof most === "number" ? most : undefined };
  }

  /** For the file that a step uses. */
  within(step: Step, { workflow, with: passed }: ActionOf<"workflow">): Foresight {
    const given = Object.entries(passed).map(([name, template]) => [
      name,
      ifKnown(() => templateValue(template, this.resolve)),
    ]);
    const inputs = knownInputs(workflow, Object.fromEntries(given), this.defaults);
    return new Foresight(workflow, inputs, this.defaults, this.isLeftOut(step));
  }

  /** A `for_each` may succeed with no item run, so what follows it is not skipped with its steps. */
  private fansOut(step: Step | undefined): boolean {
    return step !== undefined && (step.forEach !== undefined || this.fansOut(this.steps.get(step.id)?.parent));
  }

  /** Nothing where it hangs on a value that is not known yet. */
  private truthOf(expression: Expression): boolean | undefined {
    if (expression.kind === "not") {
      const truth = this.truthOf(expression.operand);
      return truth === undefined ? undefined : !truth;
    }
    if (!("operands" in expression)) return ifKnown(() => evaluateCondition({ source: "", expression }, this.resolve));
    const deciding = expression.kind === "any";
    const truths = expression.operands.map((operand) => this.truthOf(operand));
    return truths.includes(deciding) ? deciding : truths.includes(undefined) ? undefined : !deciding;
  }

  private readonly resolve: Resolve = (reference) => {
    const value =
      reference.kind === "input" && reference.path.length === 0 ? own(this.inputs, reference.name) : undefined;
    if (value === undefined) throw new UserError("not known before the run");
    return value;
  };
}

/** The inputs that have a value, given or by default. One that is given as `undefined` has none yet. */
export function knownInputs(
  { inputs }: Workflow,
  given: Record<string, Json | undefined>,
  defaults: Record<string, Json>,
): Record<string, Json> {
  const known = inputs.flatMap((input) => {
    if (Object.hasOwn(given, input.name) && given[input.name] === undefined) return [];
    const value = chosenValue(input, given, defaults);
    if (value === null) return input.required ? [] : [[input.name, null]];
    const fitted = fitInput(input, value);
    return "value" in fitted ? [[input.name, fitted.value]] : [];
  });
  return Object.fromEntries(known);
}

function ifKnown<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
