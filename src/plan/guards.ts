// Which approvals a person has surely given whenever a step runs. A set of them is a bigint, with one bit for each.
import type { Step, Workflow } from "../language/model.js";
import { stepsInside } from "../language/tree.js";
import { union } from "./jobs-gates.js";
import { layersOf } from "./order.js";

interface Ending {
  /** The approvals given once the step has succeeded. */
  given: bigint;
  /** Those given in any run that goes on from here, even if the step was skipped. */
  certain: bigint;
  maySkip: boolean;
}

const NO_ENDING: Ending = { given: 0n, certain: 0n, maySkip: true };

/** By path. `bitOf` gives the bit of the `approve` at a path. Where there is doubt, a step counts as not guarded. */
export function guardsOf(workflow: Workflow, bitOf: (path: string) => bigint): Map<string, bigint> {
  const guards = new Map<string, bigint>();

  /** Gives the approvals that are certain once all these steps have ended. */
  function visit(steps: Step[], prefix: string, inherited: bigint): bigint {
    const endings = new Map<string, Ending>();
    for (const step of layersOf(steps).flat()) {
      const path = prefix + step.id;
      const earlier = step.after.map((id) => endings.get(id) ?? NO_ENDING);
      const guard = inherited | guardFrom(step, earlier, prefix, guards);
      guards.set(path, guard);
      const inside = visit(stepsInside(step.action), `${path}/`, guard);
      if (step.standIn) visit([{ ...step.standIn, after: [] }], `${path}/`, guard);

      const mayBeEmpty = step.forEach !== undefined;
      const forgiven = step.onFail === "skip" || step.onTimeout === "skip" || step.standIn || step.degrade;
      const own = step.action.type === "approve" ? bitOf(path) : forgiven ? 0n : inside;
      const given = guard | (mayBeEmpty ? 0n : own);
      const skippedWithOthers = step.runIf === "success" && earlier.some((ending) => ending.maySkip);
      const maySkip = step.when !== undefined || step.runIf === "failure" || skippedWithOthers;
      const certain = union(earlier, (ending) => ending.certain) | (maySkip ? 0n : given);
      endings.set(step.id, { given, certain, maySkip });
    }
    return union([...endings.values()], (ending) => ending.certain);
  }

  visit(workflow.steps, "", 0n);
  return guards;
}

function guardFrom(step: Step, earlier: Ending[], prefix: string, guards: Map<string, bigint>): bigint {
  const certain = union(earlier, (ending) => ending.certain);
  switch (step.runIf) {
    case "success":
      return certain | union(earlier, (ending) => ending.given);
    case "not_failed":
      return certain;
    case "failure":
      // One of them ran and failed, and it may be any.
      return step.after.length === 0 ? 0n : step.after.reduce((all, id) => all & (guards.get(prefix + id) ?? 0n), -1n);
    case "always":
      return 0n;
  }
}
