// What people have told a step: feedback, and the model to use. Both hold in its later rounds too.
import type { ModelChoice } from "./events.js";
import { itemsAround } from "./names.js";
import type { Direction, Instance, RunState } from "./state.js";

/** Whether a direction was given for the same items as the step has, or for all of them. */
export function sharesItems({ to }: Direction, { body }: Instance): boolean {
  const own = itemsAround(body);
  return itemsAround(to.body).every((item, depth) => item === (own[depth] ?? item));
}

/** Those given to the step, or to a container around it. Oldest first. */
export function directionsFor({ directions }: RunState, instance: Instance): Direction[] {
  return directions.filter(
    (direction) => `${instance.path}/`.startsWith(`${direction.to.path}/`) && sharesItems(direction, instance),
  );
}

/** The model and back end of the step's latest `redo`, over those that the run was started with. */
export function chosenFor(state: RunState, instance: Instance): ModelChoice | undefined {
  const chosen = directionsFor(state, instance).findLast((direction) => direction.chosen)?.chosen;
  if (chosen?.backend !== undefined) return chosen;
  return chosen?.model === undefined ? state.start.chosen : { ...state.start.chosen, model: chosen.model };
}
