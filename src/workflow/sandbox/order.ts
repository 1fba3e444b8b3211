// Where each step stands towards the agents that can write. A set of those is a bigint, with one bit for each.
import type { Step, Workflow } from "../language/model.js";
import { stepsInside, walk } from "../language/tree.js";
import { guardsOf } from "../plan/guards.js";
import { union } from "../plan/jobs-gates.js";
import { layersOf } from "../plan/layers.js";
import { actionsOf, isWritingAgent } from "../step-types/index.js";

/** `exposed`: such an agent may have acted, or be acting, and no person has approved its work. */
export type Standing = "before" | "approved" | "exposed";

/** By path. Where there is doubt, a step is exposed. */
export function standingsOf(workflow: Workflow): Map<string, Standing> {
  const visits = [...walk(workflow.steps)];
  const within = new Map<Step, bigint>();
  let all = 0n;
  for (const { step, parents } of visits.filter(({ step }) => actionsOf(step).some(isWritingAgent))) {
    const bit = all + 1n;
    all |= bit;
    for (const holder of [...parents, step]) within.set(holder, (within.get(holder) ?? 0n) | bit);
  }
  const agentsIn = (step: Step) => within.get(step) ?? 0n;

  // The agents that have surely ended when a step starts, and those that surely start after it has ended.
  const [earlier, later] = [new Map<string, bigint>(), new Map<string, bigint>()];
  function visit(
    steps: Step[],
    prefix: string,
    outer: { earlier: bigint; later: bigint; repeats: boolean; overlaps: boolean },
  ) {
    const sorted = layersOf(steps).flat();
    const [ended, following] = [new Map<string, bigint>(), new Map<string, bigint>()];
    for (const step of sorted.toReversed()) {
      const after = (following.get(step.id) ?? 0n) | agentsIn(step);
      for (const id of step.after) following.set(id, (following.get(id) ?? 0n) | after);
    }
    for (const step of sorted) {
      const path = prefix + step.id;
      const before = union(step.after, (id) => ended.get(id) ?? 0n);
      ended.set(step.id, before | agentsIn(step));
      const place = {
        earlier: outer.earlier | (outer.overlaps ? 0n : before),
        later: outer.later | (outer.repeats ? 0n : (following.get(step.id) ?? 0n)),
        // In a second round or item, the agents that come later have already acted.
        repeats: outer.repeats || "maxIterations" in step.action || step.retry.maxAttempts > 1 || !!step.forEach,
        overlaps: outer.overlaps || !!step.forEach,
      };
      earlier.set(path, place.earlier);
      later.set(path, place.later);
      visit(stepsInside(step.action), `${path}/`, place);
      if (step.standIn) visit([{ ...step.standIn, after: [] }], `${path}/`, place);
    }
  }
  visit(workflow.steps, "", { earlier: 0n, later: 0n, repeats: false, overlaps: false });

  const approved = guardsOf(workflow, (path) => earlier.get(path) ?? 0n);
  return new Map(
    visits.map(({ path }): [string, Standing] => {
      const acted = all & ~(later.get(path) ?? 0n);
      if (acted === 0n) return [path, "before"];
      return [path, (acted & ~(approved.get(path) ?? 0n)) === 0n ? "approved" : "exposed"];
    }),
  );
}
