// Which steps go back to pending when a failed run is resumed, or an edited workflow adopted.
import type { Step, Workflow } from "../language/model.js";
import { walk } from "../language/tree.js";
import type { Reopening } from "./events.js";
import { followersIn } from "./shape.js";
import { type Body, type Instance, lastAttempt, type RunState, resultBodies } from "./state.js";

/** Paths of the steps that are new or differ. A container with a change inside is listed with a closing slash. */
export function changedPaths(before: Workflow, after: Workflow): Set<string> {
  const ownPart = (step: Step) =>
    JSON.stringify({
      ...step,
      name: undefined,
      standIn: step.standIn?.id,
      action: { ...step.action, steps: undefined, workflow: undefined },
    });
  const known = new Map([...walk(before.steps)].map(({ path, step }) => [path, ownPart(step)]));
  const changed = [...walk(after.steps)].filter(({ path, step }) => known.get(path) !== ownPart(step));
  const around = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  return new Set(changed.flatMap(({ path }) => [path, ...around(path)]));
}

/** What failed or was stopped, what changed, and all that follows those. Finished work inside a container is kept. */
export function reopening(state: RunState, changed = new Set<string>()): Reopening {
  return reopeningOf(state.root, changed) ?? { again: [], inside: [], bodies: [state.root.key] };
}

function reopeningOf(body: Body, changed: Set<string>): Reopening | undefined {
  const instances = [...body.instances.values()];
  const again = new Set<Instance>();
  const goingOn = new Map<Instance, Reopening[]>();
  for (const instance of instances) {
    const { end, path } = instance;
    const wasCutShort = end?.status === "failed" || end?.skip === "failure" || end?.skip === "halted";
    const attempt = lastAttempt(instance);
    const keepsBodies =
      attempt?.via.kind === "primary" && !attempt.executor && end?.skip !== "tolerated" && !end?.forcedBy;
    const inside = keepsBodies ? resultBodies(instance).flatMap((inner) => reopeningOf(inner, changed) ?? []) : [];
    if (changed.has(path) || (!keepsBodies && end && changed.has(`${path}/`))) again.add(instance);
    else if (inside.length > 0 || (keepsBodies && end?.skip === "halted")) goingOn.set(instance, inside);
    else if (wasCutShort) again.add(instance);
  }
  const followers = followersIn(instances.map(({ step }) => step));
  const reached = new Set([...again, ...goingOn.keys()]);
  for (const { step } of reached) {
    for (const follower of (followers.get(step.id) ?? []).flatMap((id) => body.instances.get(id) ?? [])) {
      again.add(follower);
      goingOn.delete(follower);
      reached.add(follower);
    }
  }
  if (reached.size === 0) return undefined;
  const keys = (all: Iterable<Instance>) => [...all].map(({ key }) => key);
  const parts = [
    { again: keys(again), inside: keys(goingOn.keys()), bodies: [body.key] },
    ...[...goingOn.values()].flat(),
  ];
  return {
    again: parts.flatMap((part) => part.again),
    inside: parts.flatMap((part) => part.inside),
    bodies: parts.flatMap((part) => part.bodies),
  };
}
