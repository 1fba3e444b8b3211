// Which approvals a person has surely given whenever a step runs. A set of them is a bigint, with one bit for each.
import type { Step, Workflow } from "../language/model.js";
import { stepsInside } from "../language/tree.js";
import { union } from "./jobs-gates.js";
import { layersOf } from "./layers.js";

interface Ending {
  /** The approvals given when the step starts. */
  guard: bigint;
  /** Those given once it has succeeded. */
  given: bigint;
  /** Those given whenever its siblings go on, even if it was skipped. */
  certain: bigint;
  /** Whether it can be skipped in a run that goes on. */
  maySkip: boolean;
}

interface Scope {
  prefix: string;
  inherited: bigint;
  /** By id, for one file. */
  endings: Map<string, Ending>;
  /** Whether the container may be skipped, which its steps' dependents outside it must reckon with. */
  maySkip: boolean;
}

const UNKNOWN: Ending = { guard: 0n, given: 0n, certain: 0n, maySkip: true };

/** By path. `bitOf` gives the bit of the `approve` at a path. Where there is doubt, a step counts as not guarded. */
export function guardsOf(workflow: Workflow, bitOf: (path: string) => bigint): Map<string, bigint> {
  const guards = new Map<string, bigint>();

  function visit(step: Step, { prefix, inherited, endings, maySkip: inSkippable }: Scope): Ending {
    const path = prefix + step.id;
    const endingsOf = (ids: string[]) => ids.map((id) => endings.get(id) ?? UNKNOWN);
    const dependencies = endingsOf(step.dependsOn);
    const earlier = union(endingsOf(step.after), (ending) => ending.certain);
    const guard = inherited | guardFrom(step, dependencies, earlier);
    guards.set(path, guard);
    const skippedWithOthers = step.runIf === "success" && dependencies.some((ending) => ending.maySkip);
    const maySkip =
      step.when !== undefined || step.runIf === "failure" || step.runIf === "any_success" || skippedWithOthers;

    const scope = { prefix: `${path}/`, inherited: guard, endings, maySkip: maySkip || inSkippable };
    const innerScope = step.action.type === "workflow" ? { ...scope, endings: new Map() } : scope;
    const inside = visitAll(stepsInside(step.action), innerScope);
    if (step.standIn) visit(step.standIn, scope);

    const isForgiven = step.onFail === "skip" || step.onTimeout === "skip" || step.standIn || step.degrade;
    const own = step.action.type === "approve" ? bitOf(path) : isForgiven ? 0n : inside;
    // Each item may be waived.
    const given = guard | (step.forEach ? 0n : own);
    return { guard, given, certain: earlier | (maySkip ? 0n : given), maySkip };
  }

  /** Gives the approvals that are certain once all these siblings have ended. */
  function visitAll(steps: Step[], scope: Scope): bigint {
    const ended = layersOf(steps)
      .flat()
      .map((step) => {
        const ending = visit(step, scope);
        scope.endings.set(step.id, ending);
        return ending;
      });
    for (const ending of ended) ending.maySkip ||= scope.maySkip;
    return union(ended, (ending) => ending.certain);
  }

  visitAll(workflow.steps, { prefix: "", inherited: 0n, endings: new Map(), maySkip: false });
  return guards;
}

function guardFrom({ runIf }: Step, dependencies: Ending[], certain: bigint): bigint {
  switch (runIf) {
    case "success":
      return certain | union(dependencies, (ending) => ending.given);
    case "not_failed":
    case "any_success":
      return certain;
    case "failure":
      // One of them ran and failed, and it may be any.
      return dependencies.length === 0 ? 0n : dependencies.reduce((all, ending) => all & ending.guard, -1n);
    case "always":
      return 0n;
  }
}
