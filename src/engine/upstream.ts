// Walks from a step to those that came before it.
import { childInstances, type Instance } from "./state.js";

/** The siblings that an instance waits for. */
export function siblingsBefore({ body, step }: Instance): Instance[] {
  return step.after.flatMap((id) => body.instances.get(id) ?? []);
}

/** Every step that these, or the containers around them, waited for at any remove, and the steps inside those. */
export function everythingBefore(instances: Iterable<Instance>): Set<Instance> {
  const later = new Set(instances);
  for (const { body } of later) if (body.owner) later.add(body.owner.instance);
  const found = new Set([...later].flatMap(siblingsBefore));
  for (const instance of found) {
    for (const next of siblingsBefore(instance)) found.add(next);
    for (const next of childInstances(instance)) found.add(next);
  }
  return found;
}
