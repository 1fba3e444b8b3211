// Which steps go back to pending: the one operation behind `redo`, `revise`, `--adopt` and resuming a failure.
import { writeJson } from "../base/json.js";
import type { Workflow } from "../workflow/language/model.js";
import { isModelAction, walk } from "../workflow/language/tree.js";
import type { Reopening } from "./events.js";
import { followersIn } from "./shape.js";
import { type Body, type Instance, lastAttempt, outward, type RunState, resultBodies } from "./state.js";
import { everythingBefore } from "./upstream.js";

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

export interface Reasons {
  /** What `changedPaths` gave for an adopted workflow. */
  changed?: Set<string>;
  /** Steps that a person sends back. */
  sentBack?: Instance[];
  /** Those steps, or else the model steps that failed, go on from their last answers and keep their files. */
  continues?: boolean;
}

interface Search extends Required<Omit<Reasons, "sentBack">> {
  sentBack: Set<Instance>;
  /** For each container around such a step, its bodies that hold one. */
  leadsTo: Map<Instance, Set<Body>>;
  /** What came before the steps of a revision. */
  answered: Set<Instance>;
}

/**
 * What was sent back, what changed, what failed or was stopped, and all that follows those. Finished work inside a
 * container is kept.
 */
export function reopening(state: RunState, reasons: Reasons = {}): Reopening {
  const { changed = new Set<string>(), sentBack = [], continues = false } = reasons;
  const leadsTo: Search["leadsTo"] = new Map();
  for (const body of sentBack.flatMap((instance) => [...outward(instance.body)])) {
    if (body.owner) leadsTo.set(body.owner.instance, (leadsTo.get(body.owner.instance) ?? new Set()).add(body));
  }
  // Sending a step back leaves alone a failure elsewhere that a loop or a person is still dealing with.
  const mends = sentBack.length === 0 || (state.end !== undefined && state.end.status !== "success");
  const answered = everythingBefore(continues ? sentBack : []);
  const search = { changed, sentBack: new Set(sentBack), continues, leadsTo, answered };
  return reopeningOf(state.root, search, mends) ?? lookAgain(state.root);
}

/** Whether a step that failed goes on from where it was: a model step that has feedback, or was stopped in mid-work. */
export function goesOn(instance: Instance, hasFeedback: boolean): boolean {
  const { executor, result } = lastAttempt(instance) ?? {};
  const wasStopped = result?.error?.cause === "interrupted" || result?.error?.cause === "timeout";
  return isModelAction(instance.step.action) && executor !== undefined && (hasFeedback || wasStopped);
}

/** No step runs again, but the body is no longer halted or judged. */
function lookAgain({ key }: Body): Reopening {
  return { again: [], inside: [], bodies: [key] };
}

function reopeningOf(body: Body, search: Search, mends: boolean): Reopening | undefined {
  const { changed, sentBack, continues, leadsTo, answered } = search;
  if (!mends && body.owner && !leadsTo.get(body.owner.instance)?.has(body)) return undefined;
  const instances = [...body.instances.values()];
  const again = new Set<Instance>();
  const continued = new Set<Instance>();
  const goingOn = new Map<Instance, Reopening[]>();
  for (const instance of instances) {
    const { end, path } = instance;
    const wasCutShort = end?.status === "failed" || end?.skip === "failure" || end?.skip === "halted";
    const attempt = lastAttempt(instance);
    const holders = leadsTo.get(instance);
    // A revised step may have run only because a gate failed. That would pass now, and the feedback go unheard.
    if (body.halt?.kind === "round" && answered.has(instance) && !holders && !sentBack.has(instance)) continue;
    const keepsBodies =
      holders !== undefined ||
      (attempt?.via.kind === "primary" && !attempt.executor && end?.skip !== "tolerated" && !end?.forcedBy);
    const changedInside = changed.has(`${path}/`);
    // A loop goes back to the round that holds the step.
    const bodies = holders && !attempt?.items ? [...holders] : keepsBodies ? resultBodies(instance) : [];
    const mendsInside = mends || wasCutShort || (holders !== undefined && attempt?.halt !== undefined);
    const inside = bodies.flatMap(
      (inner) => reopeningOf(inner, search, mendsInside) ?? (changedInside ? lookAgain(inner) : []),
    );
    if (sentBack.has(instance) || changed.has(path) || (!keepsBodies && end && changedInside)) again.add(instance);
    else if (inside.length > 0 || (keepsBodies && end?.skip === "halted")) goingOn.set(instance, inside);
    else if (wasCutShort) {
      again.add(instance);
      if (goesOn(instance, continues && sentBack.size === 0)) continued.add(instance);
    }
  }
  const followers = followersIn(instances.map(({ step }) => step));
  const reached = new Set([...again, ...goingOn.keys()]);
  for (const { step } of reached) {
    for (const follower of (followers.get(step.id) ?? []).flatMap((id) => body.instances.get(id) ?? [])) {
      again.add(follower);
      continued.delete(follower);
      goingOn.delete(follower);
      reached.add(follower);
    }
  }
  if (reached.size === 0) return undefined;
  if (continues) for (const instance of again) if (sentBack.has(instance)) continued.add(instance);
  const keys = (all: Iterable<Instance>) => [...all].map(({ key }) => key);
  const parts = [
    { again: keys(again), inside: keys(goingOn.keys()), bodies: [body.key], continued: keys(continued) },
    ...[...goingOn.values()].flat(),
  ];
  return {
    again: parts.flatMap((part) => part.again),
    inside: parts.flatMap((part) => part.inside),
    bodies: parts.flatMap((part) => part.bodies),
    continued: parts.flatMap((part) => part.continued ?? []),
  };
}
