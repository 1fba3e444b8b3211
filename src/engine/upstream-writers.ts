// Whether a step is to be shown the run's changes.
import type { Step } from "../workflow/language/model.js";
import { walk } from "../workflow/language/tree.js";
import { actionsOf, descriptorOf } from "../workflow/step-types/index.js";
import type { Instance } from "./state.js";

/** Whether a step that may change files comes before this one: upstream of it or its containers, or a round earlier. */
export function followsWriter({ step, body }: Instance): boolean {
  const earlier = new Set((body.iteration ?? 1) > 1 ? body.instances.keys() : step.after);
  for (const id of earlier) {
    const sibling = body.instances.get(id)?.step;
    if (sibling && mayWrite(sibling)) return true;
    for (const next of sibling?.after ?? []) earlier.add(next);
  }
  return body.owner !== undefined && followsWriter(body.owner.instance);
}

function mayWrite(outer: Step): boolean {
  return [...walk([outer])].some(({ step }) => actionsOf(step).some((action) => descriptorOf(action).writes(action)));
}
