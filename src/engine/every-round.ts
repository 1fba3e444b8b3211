// One step, across the rounds of the loops around it.
import { writeJson } from "../base/json.js";
import { type Instance, isCurrent, lastAttempt, type StepAttempt, wasLeftOut } from "./state.js";

/** Those that have not been taken back. */
export function attemptsOf(instance: Instance): StepAttempt[] {
  return instance.attempts.slice(instance.standsFrom).map((attempt) => ({ instance, attempt }));
}

/** The same step, for the same item, in each round so far of the loops around it. The instance itself comes last. */
export function inEveryRound(instance: Instance): Instance[] {
  const { body, step } = instance;
  if (!body.owner) return [instance];
  const bodies = inEveryRound(body.owner.instance)
    .flatMap(attemptsOf)
    .flatMap(({ attempt }) => {
      if (!body.item) return attempt.bodies;
      const same = attempt.bodies[body.item.index];
      return same && writeJson(same.item?.value) === writeJson(body.item.value) ? [same] : [];
    });
  return bodies.flatMap(({ instances }) => instances.get(step.id) ?? []);
}

/** For a step that its condition left out, the same step in the latest round that ran it. Else the step itself. */
export function whereItRan(instance: Instance): Instance {
  if (!wasLeftOut(instance)) return instance;
  return inEveryRound(instance).findLast((one) => isCurrent(one.body) && lastAttempt(one)) ?? instance;
}
