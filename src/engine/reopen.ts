// Which steps go back to pending when a failed run is resumed, or an edited workflow adopted.
import { writeJson } from "../base/json.js";
import type { Workflow } from "../workflow/language/model.js";
import { isModelAction, walk } from "../workflow/language/tree.js";
import type { Reopening } from "./events.js";
import { followersIn } from "./shape.js";
import { type Body, type Instance, lastAttempt, type RunState, resultBodies } from "./state.js";

/**
 * Paths of the steps that are new or differ, or that read one of `changedInputs`. A container with a change inside is
 * listed with a closing slash.
 */
export function changedPaths(before: Workflow, after: Workflow, changedInputs: string[] = []): Set<string> {
  const [old, now] = [partsOf(before), partsOf(after)];
  const edited = [...now].filter(([path, part]) => old.get(path) !== part).map(([path]) => path);
  const changed = [...edited, ...readersOf(after, changedInputs)];
  const removed = [...old.keys()].filter((path) => !now.has(path));
  const around = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  return new Set([...changed, ...[...changed, ...removed].flatMap(around)]);
}

/** A model is given every input. The steps of a sub-workflow read inputs of their own. */
function readersOf({ steps }: Workflow, inputs: string[]): string[] {
  if (inputs.length === 0) return [];
  return [...walk(steps)]
    .filter(({ parents }) => parents.every(({ action }) => action.type !== "workflow"))
    .filter(({ step }) => {
      const own = { ...step, standIn: undefined, action: { ...step.action, steps: undefined, workflow: undefined } };
      return isModelAction(step.action) || readsInput(own, inputs);
    })
    .map(({ path }) => path);
}

/** Whether any part of the model refers to one of these inputs. */
export function readsInput(part: unknown, inputs: string[]): boolean {
  if (typeof part !== "object" || part === null) return false;
  if ("kind" in part && part.kind === "input" && "name" in part) return inputs.includes(String(part.name));
  return Object.values(part).some((inner) => readsInput(inner, inputs));
}

/** Each step, less the steps inside it, by path. A sub-workflow's outputs count as a change inside. */
function partsOf({ steps }: Workflow): Map<string, string> {
  const parts = new Map<string, string>();
  for (const { path, step } of walk(steps)) {
    const used = step.action.type === "workflow" ? step.action.workflow : undefined;
    // A sub-workflow's inputs are bound when it starts.
    const inputs = used?.inputs.map((input) => ({ ...input, description: undefined }));
    const action = { ...step.action, steps: undefined, workflow: inputs };
    parts.set(path, writeJson({ ...step, name: undefined, standIn: step.standIn?.id, action }));
    if (used) parts.set(`${path}/`, JSON.stringify(used.outputs));
  }
  return parts;
}

/** What failed or was stopped, what changed, and all that follows those. Finished work inside a container is kept. */
export function reopening(state: RunState, changed = new Set<string>()): Reopening {
  return reopeningOf(state.root, changed) ?? lookAgain(state.root);
}

/** No step runs again, but the body is no longer halted or judged. */
function lookAgain({ key }: Body): Reopening {
  return { again: [], inside: [], bodies: [key] };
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
    const changedInside = changed.has(`${path}/`);
    const inside = (keepsBodies ? resultBodies(instance) : []).flatMap(
      (inner) => reopeningOf(inner, changed) ?? (changedInside ? lookAgain(inner) : []),
    );
    if (changed.has(path) || (!keepsBodies && end && changedInside)) again.add(instance);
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
